"""Exercises from easy to hard, in several versions, and their key."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from string import ascii_uppercase
from typing import Any

from bitdeck.course.logic.own.exercise import OwnExercise
from bitdeck.course.logic.own.paper import level_of, on_paper
from bitdeck.plugin.exercise import Exercise, Generator
from bitdeck.plugin.game import Game
from bitdeck.plugin.sheet import Sheet
from bitdeck.printing.document import Document, Page
from bitdeck.printing.options import PAPERS, WorksheetOptions
from bitdeck.text import _


def versions(
    game: Game[Any], seed: str, sheet: Sheet | None = None
) -> Iterator[tuple[str, list[tuple[int, Exercise]]]]:
    """Versions A, B and so on, each as its exercises with their levels."""
    wanted = (sheet or Sheet.read(game, {})).exercises(game)
    rng, asked = Random(f"{game.name}/{seed}"), set()

    def fresh(generate: Generator, level: int) -> Exercise:
        # Few tries, because an easy kind may run out of new questions.
        for _try in range(10):
            if str((made := generate(rng, level)).given) not in asked:
                break
        asked.add(str(made.given))
        return made

    for letter in ascii_uppercase:
        yield letter, [(level, fresh(generate, level)) for level, generate in wanted]


def task_on(document: Document, exercise: Exercise) -> dict[str, Any]:
    return {
        "question": exercise.question,
        "prompt": _("Answer") if exercise.boxed else None,
        "groups": list(map(document.pictures, exercise.pictures)),
        "title": exercise.title,
        "room": exercise.room,
    }


def key_on(document: Document, letter: str, exercises: Iterable[Exercise]) -> dict[str, Any]:
    answers = [{"text": each.answer, "pictures": document.pictures(each.key_pictures)} for each in exercises]
    return {"heading": _("Version {letter}", letter=letter), "answers": answers}


def sheet_page(document: Document, version: str, tasks: list[dict[str, Any]], footer: str) -> Page:
    return {
        "kind": "worksheet",
        "title": document.title,
        "version": version,
        "name": _("Name"),
        "date": _("Date"),
        "exercises": tasks,
        "footer": f"{footer} · " + _("Version {letter}", letter=version),
    }


def worksheet(
    game: Game[Any],
    how: WorksheetOptions,
    seed: str,
    title: str = "",
    sheet: Sheet | None = None,
    own: Sequence[OwnExercise] = (),
) -> Document:
    """A teacher's `own` exercises come last."""
    usual = _("Worksheet") if sheet and not sheet.tasks else _("{game}: worksheet", game=game.title)
    document = Document(title or usual, PAPERS[how.paper], how.ink)
    footer, keys = f"Bitdeck · {game.title} · " + _("Sheet number {seed}", seed=seed), []
    for place, (version, drawn) in enumerate(islice(versions(game, seed, sheet), how.versions)):
        made = [*drawn, *((level_of(each), on_paper(each, place)) for each in own)]
        tasks = [task_on(document, each) | {"level": level} for level, each in made]
        document.pages.append(sheet_page(document, version, tasks, footer))
        keys.append(key_on(document, version, (each for _level, each in made)))
    document.pages.append(
        {"kind": "key", "title": _("Answer key"), "note": document.title, "versions": keys, "footer": footer}
    )
    wanted = {"worksheet": "exercises" in how.parts, "key": "key" in how.parts}
    document.pages = [page for page in document.pages if wanted[page["kind"]]]
    return document
