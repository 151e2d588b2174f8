"""Counting a try into a learner's progress. It reads no clock, and knows no store."""

from datetime import date
from typing import NamedTuple

from bitdeck import catalog
from bitdeck.learner.progress import Go, Progress, Result, Skill
from bitdeck.plugin.exercise import LEVELS
from bitdeck.plugin.gate_choice import Gates
from bitdeck.tutor.links import read_link
from bitdeck.tutor.puzzles import Puzzles
from bitdeck.tutor.work import Evidence, Work

RUN_UP, RUN_DOWN = 3, -2  # the runs that change a level
PRACTICE_RUN = 5  # right first tries in a row, with which practice ends
MOST_ANSWERED = 20  # positions in one task


class Try(NamedTuple):
    """An answer, a move or a hint, once it is judged."""

    right: bool  # never for a hint
    evidence: Evidence | None = None
    work: Work | None = None  # as it stands afterwards; None at a table
    task: str | None = None  # the work's link, or its step in a lesson
    hint: bool = False
    shown: bool = False  # the hint gives the solution away
    day: date | None = None  # if the task is that day's puzzle
    practice: str = ""  # the misconception that the task was set for
    late: bool = False  # it was begun after that `day`
    secret: bool = False  # from a tournament, so not to be shown


class Counted(NamedTuple):
    """What a try has added."""

    first_answer: bool = False  # at its position, so it has gone into the diagnosis
    go: Go | None = None  # as it stands now; None at a table, and for a puzzle that was solved before


class FinishedGame(NamedTuple):
    """One that a learner has played alone or against bots, without help."""

    game: str
    beaten: list[str]  # the bots' levels
    best: int | None = None  # the score, if it is a game for one and was won
    daily: tuple[str, Result] | None = None  # if it is a daily deal that was begun on its day


class SetPuzzle(NamedTuple):
    link: str
    level: int
    name: str  # in the learner's goes
    is_repeat: bool


def _note(progress: Progress, task: str, go: Go) -> None:
    progress.goes[task] = go._replace(at=1 + max((each.at for each in progress.goes.values()), default=0))
    progress.forget_old_goes()


def _puzzle_name(game: str, kind: str, position: str) -> str:
    """Kinds may share a position, such as a circuit to read and to build."""
    return f"{game}.{kind}/{position}"


def next_puzzle(progress: Progress, puzzles: Puzzles, game: str, topic: str, gates: Gates = ()) -> SetPuzzle:
    """At the learner's level, and new to them if one can be found. `topic` is a kind or a misconception."""
    kinds = catalog.teaching(game).puzzles
    kind = next((each for each in kinds if each.name == topic), kinds[0])
    level, start = progress.level(game, kind.name), _puzzle_name(game, kind.name, "")
    met = {task.removeprefix(start): go.at for task, go in progress.goes.items()}
    if kind.name == topic:
        link = puzzles.next(kind, level, progress.beliefs_in(game), met, gates)
    else:
        link = puzzles.practice(game, topic, level, met, gates)
    position = read_link(link).fingerprint
    return SetPuzzle(link, level, start + position, position in met)


def set_anew(progress: Progress, puzzle: SetPuzzle) -> None:
    """A puzzle counts once for each time that the tutor sets it, since a kind may have only a few."""
    if puzzle.is_repeat:
        _note(progress, puzzle.name, Go())


def name_of(work: Work) -> str:
    """In the learner's goes, for any task but a lesson's step."""
    return _puzzle_name(work.game, work.puzzle or "", work.linked.fingerprint)


def _go_at(progress: Progress, tried: Try) -> tuple[str, Go]:
    """The task's name, and the go that this try belongs to."""
    work = tried.work
    if work and work.chapter:
        name = f"{work.game}.{work.chapter.name}.{work.step}"
        go = progress.goes.get(name, Go())
        # A lesson's step can always be done again, for more stars.
        return name, Go(answered=go.answered) if go.solved else go
    if not work:
        assert tried.evidence
        position = tried.evidence.position
        return position, progress.goes.get(position, Go())
    name, position = name_of(work), work.linked.fingerprint
    # Formats 1 and 2 named a puzzle by its position alone.
    go = progress.goes.get(name) or progress.goes.get(position, Go())
    # After more than a year, a day's puzzle comes round again.
    return name, Go() if tried.day and go.day not in ("", str(tried.day)) else go


def count(progress: Progress, tried: Try) -> Counted:
    task, go = _go_at(progress, tried)
    work, evidence, first_answer = tried.work, tried.evidence, False
    if evidence and (position := evidence.position) not in go.answered:
        game, first_answer = evidence.game, True
        progress.beliefs[game] = progress.beliefs_in(game).after(evidence.choice, evidence.answer)
        go = go._replace(answered=(*go.answered, position)[-MOST_ANSWERED:])
    before, go = go, go._replace(day="" if tried.late else go.day or str(tried.day or ""))
    counts = work is not None and not go.solved
    if work and counts:
        # The last hint follows the first, which was the slip.
        slips = max(go.slips, 1) if tried.shown else go.slips + (not tried.right)
        go = go._replace(slips=slips, shown=go.shown or tried.shown, solved=tried.right and work.done)
        if work.chapter and go.solved:
            _did_step(progress, f"{work.game}.{work.chapter.name}", work.step, flawless=not go.slips)
        elif work.puzzle:
            _tried_puzzle(progress, tried, work, go, is_first_try=not before.slips)
    if work and work.done and go.day:
        progress.daily_puzzles.setdefault(go.day, go.slips + 1)
    elif work and work.done and tried.late and str(tried.day) not in progress.daily_puzzles:
        progress.caught_up.setdefault(str(tried.day), go.slips + 1)
    _note(progress, task, go)
    return Counted(first_answer, go if counts else None)


def _did_step(progress: Progress, lesson: str, step: int, flawless: bool) -> None:
    progress.done.setdefault(lesson, set()).add(step)
    if flawless:
        progress.flawless.setdefault(lesson, set()).add(step)


def _tried_puzzle(progress: Progress, tried: Try, work: Work, go: Go, is_first_try: bool) -> None:
    kind = f"{work.game}.{work.puzzle}"
    if go.solved:
        own = progress.solved_at.setdefault(progress.origin, {})
        own[kind] = own.get(kind, 0) + 1
    # The first try at a puzzle of several moves lasts until a slip, or until the puzzle is solved.
    if not (is_first_try and (go.solved or go.slips)):
        return
    skill = progress.skills[kind] = _after(progress.skills.get(kind, Skill()), go.solved)
    progress.peaks[kind] = max(skill.level, progress.peaks.get(kind, LEVELS[0]))
    if tried.practice:
        name = f"{work.game}.{tried.practice}"
        progress.practice[name] = progress.practice.get(name, 0) % PRACTICE_RUN + 1 if go.solved else 0


def _after(skill: Skill, right: bool) -> Skill:
    run = max(skill.run, 0) + 1 if right else min(skill.run, 0) - 1
    if RUN_DOWN < run < RUN_UP:
        return Skill(skill.level, run)
    return Skill(min(max(skill.level + (1 if right else -1), LEVELS[0]), LEVELS[-1]))


def count_game(progress: Progress, finished: FinishedGame) -> None:
    game = finished.game
    if finished.beaten:
        progress.beaten.setdefault(game, set()).update(finished.beaten)
    if finished.best is not None:
        progress.best[game] = min(finished.best, progress.best.get(game, finished.best))
    if finished.daily:
        progress.daily_deals.setdefault(game, {}).setdefault(*finished.daily)
