"""A test on paper: versions A and B with marks for each task, and a key that is a file of its own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import combinations
from random import Random
from typing import NamedTuple

from bitdeck.course.logic.own.exercise import OwnExercise
from bitdeck.course.logic.own.paper import level_of, on_paper
from bitdeck.plugin.exercise import Exercise, Generator
from bitdeck.printing.document import Document
from bitdeck.printing.options import PAPERS, ExamOptions
from bitdeck.printing.worksheet import key_on, sheet_page, task_on
from bitdeck.text import _

Pair = tuple[Exercise, Exercise]
TRIES = 12


class Task(NamedTuple):
    """A place in the test. A server sends it to another process, so `make` cannot be a lambda."""

    level: int
    make: Generator


def marks_at(level: int) -> int:
    return level + 1


def tasks_from(sheets: Iterable[Sequence[tuple[int, Generator]]], count: int) -> list[Task]:
    """So many tasks from each worksheet's exercises, spread evenly over its levels and its kinds."""
    tasks = []
    # Each sheet begins one kind further on, since neighbouring lessons often share their kinds.
    for first, exercises in enumerate(sheets):
        levels, kinds = (list(dict.fromkeys(each)) for each in zip(*exercises, strict=True))
        for place in range(count):
            level = levels[(2 * place + 1) * len(levels) // (2 * count)]
            tasks.append(Task(level, kinds[(first + place * len(kinds) // count) % len(kinds)]))
    return tasks


def _size(exercise: Exercise) -> int:
    """How many gates, bits and numbers it is about. This is the same in every language."""
    return len(re.findall(r"\w+", f"{exercise.given} {exercise.solution}"))


def _answers(exercise: Exercise) -> set[str]:
    """Each term also without its letters, since it is little harder to copy if only those differ."""
    terms = (each for each in exercise.solution if " " in each)
    return {*exercise.solution, *(re.sub(r"\b[A-Z]\b", "_", each) for each in terms)}


def _flaws(pair: Pair, asked: set[str]) -> tuple[bool, int, int, int]:
    """The worst first.

    A neighbour's answer fits, a question comes again, one version has more to do, part of an answer fits.
    """
    a, b = pair
    again = sum(str(each.given) in asked for each in pair)
    uneven = abs(_size(a) - _size(b)) + abs((a.effort or 0) - (b.effort or 0)) + (a.effort == 0)
    return a.solution == b.solution, again, uneven, len(_answers(a) & _answers(b))


def pairs(tasks: Iterable[Task], number: str) -> Iterator[Pair]:
    """Each task's exercises for A and B. A maker with little to choose from gives the best that it has."""
    rng, asked = Random(f"test/{number}"), set[str]()
    for level, make in tasks:
        made = [make(rng, level)]
        for _try in range(TRIES):
            made.append(make(rng, level))
            best = min(combinations(made, 2), key=lambda pair: _flaws(pair, asked))
            if not any(_flaws(best, asked)):
                break
        asked |= {str(each.given) for each in best}
        yield best


def exam(
    tasks: Sequence[Task], how: ExamOptions, number: str, title: str = "", own: Sequence[OwnExercise] = ()
) -> Document:
    """A teacher's `own` exercises come last."""
    document = Document(title or _("Test"), PAPERS[how.paper], how.ink)
    made = [*pairs(tasks, number), *((on_paper(each, 0), on_paper(each, 1)) for each in own)]
    versions = dict(zip("AB", zip(*made, strict=True), strict=True))
    # This tells which key belongs to which sheets. It is made from the questions, so it betrays nothing.
    label = sha256(str([each.given for pair in made for each in pair]).encode()).hexdigest()[:4].upper()
    footer = "Bitdeck · " + _("Test {label}", label=label)
    marks = list(map(marks_at, [*(task.level for task in tasks), *map(level_of, own)]))
    total = {"words": _("Total marks"), "marks": sum(marks), "head": _("Marks")}
    if how.part == "key":
        keys = [key_on(document, letter, version) for letter, version in versions.items()]
        secret = _("Test number {number}. Keep it secret: it gives this key.", number=number)
        page = {"kind": "key", "title": _("Answer key"), "note": f"{document.title} · {secret}"}
        document.pages.append(page | {"versions": keys, "marks": marks, "total": total, "footer": footer})
    else:
        for letter, version in versions.items():
            asked = [
                task_on(document, each) | {"marks": most} for each, most in zip(version, marks, strict=True)
            ]
            document.pages.append(sheet_page(document, letter, asked, footer) | {"total": total})
    return document
