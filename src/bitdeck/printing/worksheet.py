"""Exercises from easy to hard, in several versions, and their key."""

from random import Random
from string import ascii_uppercase
from typing import Any

from bitdeck.core.exercise import LEVELS, Exercise
from bitdeck.core.game import Game
from bitdeck.printing.document import Document
from bitdeck.printing.options import PAPERS, WorksheetOptions
from bitdeck.text import _


def exercises(game: Game[Any], seed: str, version: str) -> list[tuple[int, Exercise]]:
    """Every kind at every level. A version is the same in any language, however many others are printed."""
    rng = Random(f"{game.name}/{seed}/{version}")
    return [(level, generate(rng, level)) for level in LEVELS for generate in game.exercises]


def worksheet(game: Game[Any], how: WorksheetOptions, seed: str, title: str = "") -> Document:
    document = Document(title or _("{game}: worksheet", game=game.title), PAPERS[how.paper], how.ink)
    footer, keys = f"Bitdeck · {game.title} · " + _("Sheet number {seed}", seed=seed), []
    for version in ascii_uppercase[: how.versions]:
        made, heading = exercises(game, seed, version), _("Version {letter}", letter=version)
        tasks = [
            {
                "level": level,
                "question": each.question,
                "prompt": _("Answer"),
                "groups": list(map(document.pictures, each.pictures)),
            }
            for level, each in made
        ]
        page = {"kind": "worksheet", "title": document.title, "version": version, "exercises": tasks}
        document.pages.append(
            page | {"name": _("Name"), "date": _("Date"), "footer": f"{footer} · {heading}"}
        )
        keys.append({"heading": heading, "answers": [each.answer for _level, each in made]})
    document.pages.append(
        {"kind": "key", "title": _("Answer key"), "note": document.title, "versions": keys, "footer": footer}
    )
    return document
