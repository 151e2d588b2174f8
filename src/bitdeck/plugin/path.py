"""Where lessons, puzzles and bots lie on the path."""

from collections.abc import Callable
from enum import Enum
from typing import Literal, NamedTuple

from bitdeck.draw.svg import Svg, at, svg
from bitdeck.text import later


class Stage(Enum):
    """The course's stages in the order of learning, with their titles."""

    COUNTING = later("Counting in bits")
    GATES = later("Logic gates")
    CIRCUITS = later("Tables, terms and circuits")
    ADDING = later("How a computer adds")


class Step(NamedTuple):
    what: Literal["lesson", "puzzles", "bots"]
    name: str = ""  # of the chapter, or of the kind of puzzle
    picture: Callable[[], Svg] | None = None  # an `emblem`; by default the game's cover, or the bots' faces
    stage: Stage | None = None  # by default the game's own, under its title
    order: int = 0  # where several games share a stage, the lowest comes first
    start: str = ""  # the answer to "Are bits new to you?" that leads here; marked with `later`


def emblem(*parts: str) -> Svg:
    """A step's picture: drawn on felt, within 60 of the origin, and shown about 80 pixels wide."""
    return svg((-60, -60, 120, 120), *parts)


def held(*faces: str) -> str:
    """One to three cards, to fit an `emblem`."""
    scale = (1.1, 0.9, 0.75)[len(faces) - 1]
    places = [index - (len(faces) - 1) / 2 for index in range(len(faces))]
    return "".join(
        at(52 * scale * place, 4 * abs(place), face, scale=scale, angle=14 * place)
        for place, face in zip(places, faces, strict=True)
    )
