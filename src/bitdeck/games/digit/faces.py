"""Digit's cards and sticks."""

from functools import cache

from bitdeck.draw import cards, palette
from bitdeck.draw.svg import at, box, dot, line, text
from bitdeck.games.digit.figures import FIGURES, Figure, size


def strokes(figure: Figure, unit: float, colour: str, width: float) -> str:
    """The sticks as lines with a gap at every joint, so that they can be counted."""
    gap = 0.2 * unit
    path = "".join(
        f"M{x * unit + gap * (way == 'h'):g} {y * unit + gap * (way == 'v'):g}{way}{unit - 2 * gap:g}"
        for way, x, y in figure
    )
    return line(path, colour, width)


def centred(figure: Figure, unit: float, colour: str) -> str:
    width, height = size(figure)
    grid = [
        dot(x * unit, y * unit, unit / 22, palette.FAINT) for x in range(width + 1) for y in range(height + 1)
    ]
    return at(-width * unit / 2, -height * unit / 2, *grid, strokes(figure, unit, colour, unit / 4))


@cache
def face(card: int) -> str:
    """Wooden sticks on a tinted panel."""
    figure = FIGURES[card]
    width, height = size(figure)
    # The height is that between the two corner numbers.
    unit = min(20, 50 / max(width, 1), 54 / max(height, 1))
    panel = box(56, 81, 3, palette.WOOD, fill_opacity=0.2, stroke=palette.BARK, stroke_width=0.5)
    numbers = text(-21.5, -35, card, 7, palette.BARK) + text(21.5, 35, card, 7, palette.BARK)
    return cards.blank() + panel + numbers + centred(figure, unit, palette.BARK)
