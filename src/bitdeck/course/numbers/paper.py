"""Exercises on converting and adding."""

from dataclasses import replace
from random import Random

from bitdeck.carte_binarie.cards import OPERATORS
from bitdeck.circuits import wirings
from bitdeck.circuits.circuit import Circuit
from bitdeck.course import circuit_paper as paper
from bitdeck.course.numbers import art
from bitdeck.course.numbers.art import COLUMN, bit_of
from bitdeck.course.numbers.by_level import WIDTHS, summands, to_convert
from bitdeck.draw import palette
from bitdeck.draw.svg import at, box, dot, line, svg, text
from bitdeck.plugin.exercise import Exercise, Generator, Picture
from bitdeck.text import _, later

BLANK = box(52, 56, 6, palette.PAPER, stroke=palette.INK, stroke_width=2)
RING = dot(0, 0, 17, palette.PAPER, stroke=palette.INK, stroke_width=1.5)

# An adder's terms are always the same, so two versions of a sheet differ in what they call its bits.
BIT_NAMES = "ABC", "PQR", "UVW", "XYZ"


def _to_fill(number: int, width: int) -> Picture:
    cells = [at(-56 * place, 0, BLANK, text(0, -44, 2**place, 22)) for place in range(width)]
    left = -56 * width - 66
    return Picture(svg((left, -60, 50 - left, 92), text(left + 46, 0, f"{number} =", 36), *cells), 11)


def to_binary(rng: Random, level: int) -> Exercise:
    numbers: dict[int, None] = {}
    while len(numbers) < (2 if level == 3 else 3):
        numbers[to_convert(rng, level)] = None
    written = [f"{number:0{WIDTHS[level]}b}" for number in numbers]
    return Exercise(
        _("Write each number in bits."),
        [[_to_fill(number, WIDTHS[level]) for number in numbers]],
        ", ".join(f"{number} = {bits}" for number, bits in zip(numbers, written, strict=True)),
        {"numbers": list(numbers), "width": WIDTHS[level]},
        tuple(written),
        boxed=False,
    )


def _sum(a: int, b: int) -> str:
    return f"{a:b} + {b:b} = {a + b:b} ({a} + {b} = {a + b})"


def add_numbers(rng: Random, level: int) -> Exercise:
    pairs: dict[tuple[int, int], None] = {}
    while len(pairs) < 3:
        pairs[summands(rng, level)] = None
    width = 3 if level == 1 else 4
    below, between = dict.fromkeys(range(width + 1), BLANK), dict.fromkeys(range(1, width + 1), RING)
    area = (-COLUMN * width - 40, -28, COLUMN * width + 130, 250)
    return Exercise(
        _("Add the numbers. Note the carries in the circles."),
        [[Picture(svg(area, art.column_sum(a, b, width, below, between)), 25) for a, b in pairs]],
        "; ".join(_sum(a, b) for a, b in pairs),
        {"pairs": list(pairs)},
        tuple(f"{a + b:b}" for a, b in pairs),
        boxed=False,
        effort=sum(sum(art.carries(a, b, width)) for a, b in pairs),
    )


def _adder(adder: Circuit, opening: str, rng: Random, level: int) -> Exercise:
    """First its table, then its gates too, then its terms. No level gives the next away."""
    rows = rng.sample(adder.rows, len(adder.rows) // (2 if level == 3 else 1))
    if level == 3:
        names = BIT_NAMES[adder.rows.index(rows[0]) % len(BIT_NAMES)]
        adder = replace(adder, switches=tuple(names[: len(adder.switches)]))
    columns = {
        lamp.name: paper.digits([adder.lit(row)[place] for row in rows])
        for place, lamp in enumerate(adder.lamps)
    }
    pictures, key, solution = [paper.table_of(adder, rows)], [paper.columns_key(columns)], [*columns.values()]
    task = _("Fill in the carry and the sum.")
    if level == 2:
        task += " " + _("Then write a gate in each slot. Use: {gates}.", gates=", ".join(OPERATORS))
        right = adder.equivalents(OPERATORS)
        pictures.insert(0, paper.picture(adder.empty))
        key.append(paper.slots_key(right))
        solution += [" ".join(each.gates) for each in right]
    if level == 3:
        task = _("Write a term for the carry and one for the sum. Test them on these rows.")
        terms = [adder.term(place) for place in range(len(columns))]
        key += [f"{name} = {term}" for name, term in zip(columns, terms, strict=True)]
        key.append(_("Every term with the same truth table is right."))
        solution += terms
    given = {
        "rows": rows,
        "wires": ["".join(card.inputs) for card in adder.cards] if level == 2 else None,
        "names": adder.switches if level == 3 else None,
    }
    question = _(opening, **dict(zip("abc", adder.switches, strict=False))) + f" {task}"
    return Exercise(question, pictures, ". ".join(key), given, tuple(solution), boxed=level == 3)


def half_adder(rng: Random, level: int) -> Exercise:
    return _adder(wirings.half_adder(), later("A half adder adds the bits {a} and {b}."), rng, level)


def full_adder(rng: Random, level: int) -> Exercise:
    return _adder(wirings.full_adder(), later("A full adder adds the bits {a}, {b} and {c}."), rng, level)


def ripple_adder(rng: Random, level: int) -> Exercise:
    a, b = summands(rng, level)
    drawn = [line("".join(art.adder_wires(place)), palette.INK, 2) for place in range(4)]
    for place in range(4):
        bits = (at(0, y, art.cell(bit_of(number, place), 40, 46)) for y, number in ((0, a), (84, b)))
        drawn.append(at(-COLUMN * place, 0, *bits, at(0, 190, art.adder_box(), at(-36, 0, RING, scale=0.8))))
    drawn += [at(-COLUMN * place, 272, BLANK) for place in range(5)]
    carried = "".join(map(str, art.carries(a, b, 4)[:0:-1]))
    return Exercise(
        _(
            "Each + is a full adder. Write the carries in the circles, and the sum in the boxes. "
            "Which number is it?"
        ),
        [[Picture(svg((-4 * COLUMN - 30, -28, 4 * COLUMN + 60, 332), *drawn), 46)]],
        _("Carries, from the left: {carries}.", carries=", ".join(carried)) + f" {_sum(a, b)}",
        {"a": a, "b": b},
        (carried, f"{a + b:05b}"),
        effort=carried.count("1"),
    )


EXERCISES: dict[Generator, str] = {
    to_binary: later("Write binary numbers"),
    add_numbers: later("Add two numbers"),
    half_adder: later("The half adder"),
    full_adder: later("The full adder"),
    ripple_adder: later("The adding machine"),
}
