"""Tables for paper."""

from collections.abc import Sequence

from bitdeck.core.gates import INPUTS, Gate
from bitdeck.draw import palette
from bitdeck.draw.svg import Svg, line, svg, text

WIDTH = 180


def score_table(columns: Sequence[str], rows: Sequence[str], height: float) -> Svg:
    """A grid with a heading for each column, a label for each row, and a heavy line above the last."""
    left, step = 34, height / (len(rows) + 1)
    column = (WIDTH - left) / len(columns)
    across = "".join(f"M0 {step * row:g}H{WIDTH}" for row in range(1, len(rows) + 2))
    down = "".join(f"M{left + column * place:g} 0V{height:g}" for place in range(len(columns)))
    headings = [
        text(left + column * (place + 0.5), step / 2, words, 3.8) for place, words in enumerate(columns)
    ]
    labels = [text(left / 2, step * (row + 1.5), words, 3.8) for row, words in enumerate(rows)]
    heavy = line(f"M0 {step:g}H{WIDTH}M0 {height - step:g}H{WIDTH}", palette.INK, 0.6)
    return svg((0, 0, WIDTH, height + 1), line(across + down, palette.INK, 0.15), heavy, *headings, *labels)


def truth_rows(gates: Sequence[Gate], width: float, step: float) -> str:
    """The gates' truth tables side by side, from the origin to the right and down."""
    column = width / (len(gates) + 1.2)
    xs = [0.3 * column, 0.9 * column, *(column * (place + 1.7) for place in range(len(gates)))]
    rows: list[Sequence[object]] = [
        ["A", "B", *gates],
        *([a, b, *(gate(a, b) for gate in gates)] for a, b in INPUTS),
    ]
    cells = [
        text(x, step * (n + 0.5), cell, 0.55 * step if n == 0 else 0.7 * step)
        for n, row in enumerate(rows)
        for x, cell in zip(xs, row, strict=True)
    ]
    return line(f"M0 {step:g}H{width:g}M{1.2 * column:g} 0V{5 * step:g}", palette.INK, step / 16) + "".join(
        cells
    )


def truth_table(gates: Sequence[Gate]) -> Svg:
    width = 11.5 * (len(gates) + 1.2)
    return svg((0, 0, width, 32), truth_rows(gates, width, 6.4))
