"""Reading a truth table as it is pasted from a spreadsheet, or typed."""

import re
from typing import NamedTuple

from bitdeck.circuits.table import Row, Table, column_of, rows_of, spoken
from bitdeck.circuits.words import MOST_LAMPS, BadCircuit, names_fault, tidied
from bitdeck.text import _, quoted

LONGEST_TEXT = 10_000

_BITS = {
    **dict.fromkeys(["0", "0.0", "false", "falsch", "falso", "f"], 0),
    **dict.fromkeys(["1", "1.0", "true", "wahr", "vero", "t", "w", "v"], 1),
}
_BETWEEN_CELLS = re.compile(r"[\t;,|│]")
_QUOTES = re.compile(r"[\"“”„]")


class _Line(NamedTuple):
    number: int
    text: str

    @property
    def cells(self) -> list[str]:
        """A cell of several words is made one name."""
        cells = _BETWEEN_CELLS.split(_QUOTES.sub("", self.text))
        return ["_".join(cell.split()) for cell in cells if cell.strip()]

    @property
    def words(self) -> list[str]:
        return _BETWEEN_CELLS.sub(" ", _QUOTES.sub("", self.text)).split()

    @property
    def values(self) -> list[str]:
        """Bits may be written without a space between them, as in `011 1`."""
        return [each for word in self.words for each in ([word] if word.strip("01") else word)]

    @property
    def is_row(self) -> bool:
        """Most of it is bits. Single letters do not count, since `T` and `F` are names too."""
        bits = [
            each for each in self.words if not each.strip("01") or (len(each) > 1 and each.lower() in _BITS)
        ]
        return 2 * len(bits) > len(self.words)


def _lines(typed: str) -> list[_Line]:
    """Without those that are empty or only a ruled line."""
    if len(typed) > LONGEST_TEXT:
        raise BadCircuit(_("This text is too long. It may have {most} characters.", most=LONGEST_TEXT))
    lines = (_Line(*each) for each in enumerate(tidied(typed).splitlines(), start=1))
    return [line for line in lines if any(map(str.isalnum, line.text))]


def _first_row(lines: list[_Line]) -> int | None:
    """Its place among the lines. The names stand right above it, and anything above them is a title."""
    plain = (place for place, line in enumerate(lines) if line.is_row)
    lettered = (
        place
        for place, line in enumerate(lines)
        if place and len(line.values) > 1 and all(each.lower() in _BITS for each in line.values)
    )
    return next(plain, next(lettered, None))


def is_table(typed: str) -> bool:
    """Whether a text is meant as a table, rather than as terms."""
    return _first_row(_lines(typed)) is not None


def _bits(line: _Line, width: int) -> tuple[int, ...]:
    for value in line.values:
        if value.lower() not in _BITS:
            raise BadCircuit(
                _("Line {line}: {text} is neither 0 nor 1.", line=line.number, text=quoted(value))
            )
    if len(line.values) != width:
        raise BadCircuit(
            _(
                "Line {line} needs a 0 or 1 under each name. Names: {names}; values: {values}.",
                line=line.number,
                names=width,
                values=len(line.values),
            )
        )
    return tuple(_BITS[value.lower()] for value in line.values)


def _switch_count(rows: int, columns: int) -> int:
    """With 2ⁿ rows it is n. Otherwise it is the nearest, so that the row at fault can be named."""
    counts = range(columns - 1, 0, -1)
    return min(
        counts, key=lambda count: (abs(2**count - rows), columns - count > MOST_LAMPS), default=columns
    )


def read_table(typed: str) -> Table:
    """A row of names, then the rows in any order. With 2ⁿ rows, the first n columns are the switches."""
    lines = _lines(typed)
    if not (first := _first_row(lines)):
        raise BadCircuit(
            _("A table begins with a row of names, such as “A B Y”. Its rows of 0 and 1 follow.")
        )
    head, body = lines[first - 1], lines[first:]
    # Spaces part the names unless the cells already match the rows, as in `Door open;Key;Alarm`.
    names = head.cells if any(len(head.cells) == len(line.values) for line in body) else head.words
    rows = [(line.number, _bits(line, len(names))) for line in body]
    count = _switch_count(len({bits for _number, bits in rows}), len(names))
    switches, lamps = tuple(names[:count]), tuple(names[count:])
    if fault := names_fault(switches, lamps):
        raise BadCircuit(fault)
    found: dict[Row, tuple[int, tuple[int, ...]]] = {}
    for number, bits in rows:
        earlier, lit = found.setdefault(bits[:count], (number, bits[count:]))
        if lit != bits[count:]:
            facts = {"first": earlier, "second": number, "row": spoken(switches, bits[:count])}
            raise BadCircuit(
                _("Lines {first} and {second} contradict each other. Both are for {row}.", **facts)
            )
    for row in rows_of(count):
        if row not in found:
            raise BadCircuit(_("The row {row} is missing.", row=spoken(switches, row)))
    columns = zip(*(found[row][1] for row in rows_of(count)), strict=True)
    return Table(switches, lamps, tuple(map(column_of, columns)))
