"""The steps on counting and adding on the path."""

from bitdeck.course.numbers import art
from bitdeck.draw import palette, parts
from bitdeck.draw.svg import Svg, at, box, dot, line, text
from bitdeck.plugin.path import Stage, Step, emblem, held
from bitdeck.text import later


def _count() -> Svg:
    dots = (dot(x, 23, 10, palette.AMBER) for x in (-25, 0, 25))
    return emblem(box(92, 84, 8, palette.PAPER), text(0, -16, "1 2 3", 31), *dots)


def _written(*rows: str) -> Svg:
    """Right-aligned, with a line above the last."""
    lines = (text(28, y, row, 26, text_anchor="end") for y, row in zip((-29, -4, 29), rows, strict=True))
    return emblem(box(80, 94, 8, palette.PAPER), line("M-30 12H30", palette.INK, 3), *lines)


def _convert() -> Svg:
    return emblem(
        box(88, 84, 8, palette.PAPER), text(0, -18, "6 =", 30), text(0, 18, "110", 32, palette.GREEN)
    )


def _machine() -> Svg:
    wires = line("M-24 -18H24M-24 -18V26M24 -18V26", palette.BRIGHT[1], 4)
    halves = (
        at(x, -18, art.adder_box(), scale=0.8) + at(x, 28, parts.bulb(bit), scale=0.7)
        for x, bit in ((-24, 1), (24, 0))
    )
    return emblem(wires, *halves)


STEPS = (
    Step(
        "lesson",
        "count",
        _count,
        Stage.COUNTING,
        order=-1,
        start=later("Yes. Count with dots (for young children)"),
    ),
    Step("lesson", "cards", lambda: emblem(held(art.card(5))), Stage.COUNTING, order=-1),
    Step("puzzles", "convert", _convert, Stage.COUNTING, order=1),
    Step("lesson", "adding", lambda: _written("1", "+ 1", "10"), Stage.ADDING),
    Step("puzzles", "add", lambda: _written("101", "+ 11", "?"), Stage.ADDING),
    Step("lesson", "adder", _machine, Stage.ADDING, order=2),
)
