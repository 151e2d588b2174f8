"""Finding a lesson's step, a puzzle or a bare position by its name or its link."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations

from bitdeck import catalog
from bitdeck.core.errors import BadOption, UnknownName
from bitdeck.draw.memo import remembered
from bitdeck.packing import BadLink
from bitdeck.plugin.gate_choice import FIRST_GATES, Gates, narrowed, takes_gates
from bitdeck.plugin.teaching import BenchKind, BenchTask, Chapter, Kind, PuzzleKind, Setup, Task, require
from bitdeck.text import _, quoted
from bitdeck.tutor.links import AtBench, read_link
from bitdeck.tutor.work import BenchWork, TableWork, Work


def versions_of(game: str, chapter: Chapter) -> dict[Gates, Chapter]:
    """By choice of gates. Each is a lesson of its own, named like `first_and_or`."""
    others = [gate for gate in catalog.game(game).gates if gate not in FIRST_GATES]
    sizes = range(len(others) if takes_gates(chapter.steps) else 0)
    choices = [(*FIRST_GATES, *more) for size in sizes for more in combinations(others, size)]
    return {(): chapter} | {
        gates: chapter._replace(
            name="_".join([chapter.name, *gates]).lower(), steps=narrowed(chapter.steps, gates)
        )
        for gates in choices
    }


def chapter_named(game: str, name: str, gates: Gates = ()) -> Chapter:
    """A lesson that has its own gates, such as one on XOR, is the same for every choice."""
    for chapter in catalog.teaching(game).chapters:
        if chapter.name != name.lower().partition("_")[0]:
            continue
        versions = versions_of(game, chapter)
        if gates and len(versions) > 1:
            if gates not in versions:
                raise BadOption(_("This lesson needs the gates AND and OR."))
            return versions[gates]
        if found := next((each for each in versions.values() if each.name == name.lower()), None):
            return found
    raise UnknownName(_("There is no lesson {name}.", name=quoted(name)))


@remembered(64)
def steps_of(lesson: Callable[[], Sequence[Task | BenchTask]]) -> Sequence[Task | BenchTask]:
    return lesson()


def kind_named(game: str, name: str) -> Kind:
    for kind in catalog.teaching(game).puzzles:
        if kind.name == name.lower():
            return kind
    raise UnknownName(_("There are no puzzles called {name}.", name=quoted(name)))


def work_on(reference: str, made: Sequence[str] = ()) -> Work:
    """A reference is a link, or a lesson's step such as `binary.bits.3`."""
    step = re.fullmatch(r"(\w+)\.(\w+)\.([0-9]{1,3})", reference)
    return (_lesson(*step.groups()) if step else _linked(reference)).resumed(made)


def _lesson(name: str, lesson: str, number: str) -> Work:
    game, chapter = catalog.game(name).name, chapter_named(name, lesson)
    steps = steps_of(chapter.steps)
    step = min(max(int(number), 1), len(steps))
    if isinstance(task := steps[step - 1], Task):
        return TableWork(game, task, task.view, chapter=chapter, step=step, steps=len(steps))
    return BenchWork.begun(game, task, f"{chapter.name}.{step}", chapter=chapter, step=step, steps=len(steps))


def _linked(link: str) -> Work:
    linked = read_link(link)
    try:
        if isinstance(linked, AtBench):
            game, name, words = linked
            for unlisted in catalog.course_under(game).unlisted:
                if unlisted.name == name:
                    return BenchWork.begun(game, unlisted.task(words), words, unlisted=unlisted)
            if isinstance(kind := kind_named(game, name), BenchKind):
                return BenchWork.begun(game, kind.task(words), words, puzzle=kind.name)
            raise BadLink
        view, puzzle, move = linked
        if puzzle is None:
            return TableWork(view.game, Task(view, None), view)
        require(view.my_turn)
        if isinstance(kind := kind_named(view.game, puzzle), PuzzleKind):
            return TableWork(view.game, kind.task(Setup(view, move)), view, move, puzzle=kind.name)
        raise BadLink
    except (ValueError, LookupError) as error:
        raise BadLink from error
