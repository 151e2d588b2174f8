"""What is printed around the cards: cut marks, the ruler, and the duplex test. All in millimetres."""

from dataclasses import dataclass

from bitdeck.draw import palette
from bitdeck.draw.svg import Svg, at, dot, line, svg, text
from bitdeck.text import _

# Most printers cannot reach the outermost 5 mm; the cut marks need a little more.
LEAST_MARGIN = 7.5
RULER = 100
TEST_AT, TEST_REACH = (70, 90), 8


@dataclass(frozen=True)
class Grid:
    """Cards edge to edge in the middle of the paper, so that one cut serves two."""

    paper: tuple[float, float]
    card: tuple[float, float]

    def count(self, axis: int) -> int:
        return int((self.paper[axis] - 2 * LEAST_MARGIN) // self.card[axis])

    def cuts(self, axis: int) -> list[float]:
        margin = (self.paper[axis] - self.count(axis) * self.card[axis]) / 2
        return [margin + self.card[axis] * place for place in range(self.count(axis) + 1)]

    def corners(self) -> list[tuple[float, float]]:
        return [(x, y) for y in self.cuts(1)[:-1] for x in self.cuts(0)[:-1]]


def behind(paper: tuple[float, float], point: tuple[float, float], flip: str) -> tuple[float, float]:
    """Where a point of the front is on the back page."""
    return (paper[0] - point[0], point[1]) if flip == "long" else (point[0], paper[1] - point[1])


def _small(x: float, y: float, words: object, size: float = 2.4) -> str:
    return text(x, y, words, size, font_weight=400)


def _ruler() -> str:
    ticks = "".join(f"M{x - RULER / 2} 0v{-2 if x % 10 == 0 else -1}" for x in range(0, RULER + 1, 5))
    words = _("This line must be 10 cm long. If not, print at 100%, without “fit to page”.")
    return line(f"M{-RULER / 2} 0h{RULER}{ticks}", palette.INK, 0.2, stroke_linecap="butt") + _small(
        0, 1.7, words
    )


def around(grid: Grid, caption: str) -> Svg:
    xs, ys = grid.cuts(0), grid.cuts(1)
    marks = "".join(f"M{x:g} {ys[0] - 0.5:g}v-2.5M{x:g} {ys[-1] + 0.5:g}v2.5" for x in xs)
    marks += "".join(f"M{xs[0] - 0.5:g} {y:g}h-2.5M{xs[-1] + 0.5:g} {y:g}h2.5" for y in ys)
    (width, height), label = grid.paper, _small(0, 0, caption, 2.8)
    # The ruler and the caption go into the wider margins.
    if ys[0] > xs[0]:
        notes = at(width / 2, ys[-1] + 6.5, _ruler()) + at(width / 2, ys[0] - 6, label)
    else:
        notes = at(xs[0] - 5.2, height / 2, _ruler(), angle=90) + at(xs[-1] + 6, height / 2, label, angle=90)
    return svg((0, 0, width, height), line(marks, palette.INK, 0.15), notes)


def duplex_test(paper: tuple[float, float], flip: str, offset: tuple[float, float]) -> tuple[Svg, Svg]:
    """A cross on the front, and behind it a scale on which the offsets can be read against the light."""
    steps = [
        _("Print this page and the next on the two sides of one sheet."),
        _("Hold the sheet against the light, and look at the side with the scale."),
        _("Where the cross falls on the scale, read the two offsets, and enter them."),
        _("The backs line up when the cross is in the small ring."),
        _("If the cross is far from the scale, choose the other edge to flip on."),
    ]
    heading = text(paper[0] / 2, 125, _("Duplex test page"), 7)
    advice = [_small(paper[0] / 2, 138 + 7 * place, step, 4) for place, step in enumerate(steps)]
    cross = at(*TEST_AT, line("M-30 0H30M0 -30V30", palette.INK, 0.35))
    reach = TEST_REACH
    lines = {
        step: "".join(f"M{n} {-reach}V{reach}M{-reach} {n}H{reach}" for n in range(-reach, reach + 1, step))
        for step in (1, 4)
    }
    numbers = [
        _small(n, -reach - 2, n, 2.2) + _small(-reach - 2.5, n, n, 2.2) for n in range(-reach, reach + 1, 4)
    ]
    scale = at(
        *behind(paper, TEST_AT, flip),
        line(lines[1], palette.INK, 0.05) + line(lines[4], palette.INK, 0.15),
        *numbers,
        dot(*offset, 0.7, "none", stroke=palette.RED, stroke_width=0.3),
        _small(0, -reach - 6, _("right, in mm"), 3),
        at(-reach - 7, 0, _small(0, 0, _("down, in mm"), 3), angle=-90),
    )
    return svg((0, 0, *paper), cross, heading, *advice), svg((0, 0, *paper), scale)
