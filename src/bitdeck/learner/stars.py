"""The stars that a learner's progress has won on the path."""

from dataclasses import dataclass

from bitdeck import bots
from bitdeck.learner.progress import Progress
from bitdeck.plugin.exercise import LEVELS
from bitdeck.tutor import path
from bitdeck.tutor.tasks import chapter_named, steps_of

PUZZLES_FOR_A_STAR = 3
FLAWLESS_FOR_TWO_STARS = 2 / 3  # of a lesson's steps


@dataclass
class Earned:
    stars: int
    done: int  # toward the first star
    of: int


def lesson_stars(done: set[int], flawless: set[int], length: int) -> int:
    """Steps that the lesson no longer has are left aside."""
    steps = set(range(1, length + 1))
    share = len(flawless & steps) / length
    return 1 + (share >= FLAWLESS_FOR_TWO_STARS) + (share == 1) if steps <= done else 0


def _at_lesson(progress: Progress, stop: path.Stop) -> Earned | None:
    if (done := progress.done.get(stop.name)) is None:
        return None
    length = len(steps_of(chapter_named(stop.game.name, stop.step.name).steps))
    stars = lesson_stars(done, progress.flawless.get(stop.name, set()), length)
    return Earned(max(stars, progress.stars.get(stop.name, 0)), sum(n <= length for n in done), length)


def _at_puzzles(progress: Progress, stop: path.Stop) -> Earned | None:
    if not (done := min(progress.solved.get(stop.name, 0), PUZZLES_FOR_A_STAR)):
        return None
    stars = progress.peaks.get(stop.name, LEVELS[0]) if done == PUZZLES_FOR_A_STAR else 0
    return Earned(stars, done, PUZZLES_FOR_A_STAR)


def _strongest(progress: Progress, game: str) -> int:
    """The place on the game's ladder of the strongest bot that is beaten, from 0. With none, -1."""
    beaten = progress.beaten.get(game, ())
    return max((place for place, level in enumerate(bots.levels_for(game)) if level in beaten), default=-1)


def _at_bots(progress: Progress, stop: path.Stop) -> Earned | None:
    strongest = _strongest(progress, stop.game.name)
    return Earned(max(strongest, 1), 1, 1) if strongest >= 0 else None


def next_bot(progress: Progress, game: str) -> str | None:
    """The one above the strongest that is beaten. None at the top of the ladder."""
    return next(iter(list(bots.levels_for(game))[_strongest(progress, game) + 1 :]), None)


def earned(progress: Progress) -> dict[str, Earned]:
    """By address, for the steps of the path that are begun."""
    ways = {"lesson": _at_lesson, "puzzles": _at_puzzles, "bots": _at_bots}
    return {stop.address: won for stop in path.stops() if (won := ways[stop.step.what](progress, stop))}


def keep_stars(progress: Progress) -> None:
    """Note what the lessons have earned as they are today, so that a longer lesson takes no star away."""
    for stop in path.stops():
        if stop.step.what == "lesson" and (won := _at_lesson(progress, stop)) and won.stars:
            progress.stars[stop.name] = won.stars
