"""Reading a truth table as it is pasted from a spreadsheet, or typed."""

import re
from typing import NamedTuple

from bitdeck.circuits.table import Row, Table, column_of, rows_of, spoken
from bitdeck.circuits.term_reader import read_terms
from bitdeck.circuits.words import MOST_LAMPS, BadCircuit, free_name, names_fault, tidied
from bitdeck.text import _, quoted

LONGEST_TEXT = 10_000

_SURE_BITS = {
    **dict.fromkeys(["0", "0.0", "false", "falsch", "falso"], 0),
    **dict.fromkeys(["1", "1.0", "true", "wahr", "vero"], 1),
}
# These may be names too, as in `Ein Aus Motor`.
_BITS = {
    **_SURE_BITS,
    **dict.fromkeys(["f", "off", "aus", "spento", "no", "nein"], 0),
    **dict.fromkeys(["t", "w", "v", "on", "an", "ein", "acceso", "yes", "ja", "sì"], 1),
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
        """Most of it is bits."""
        bits = [each for each in self.words if not each.strip("01") or each.lower() in _SURE_BITS]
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


def _is_numbered(body: list[_Line]) -> bool:
    """Whether the first column only counts the rows."""
    numbers = ["".join(line.words[:1]).rstrip(".") for line in body]
    return len(body) > 2 and any(numbers == [str(start + n) for n in range(len(body))] for start in (0, 1))


def _lamp_names(heads: list[str], switches: tuple[str, ...]) -> tuple[str, ...]:
    """A column that is headed by its term, such as `A ∧ B`, would give the answer away."""
    names: list[str] = []
    for head in heads:
        try:
            terms = read_terms(head.replace("_", " "), switches)
        except BadCircuit:
            names.append(head)
        else:
            unnamed = head if isinstance(terms.terms[0], str) else free_name([*switches, *heads, *names])
            names.append(terms.lamps[0] if "=" in head else unnamed)
    return tuple(names)


def read_table(typed: str) -> Table:
    """A row of names, then the rows in any order. With 2ⁿ rows, the first n columns are the switches."""
    lines = _lines(typed)
    if not (first := _first_row(lines)):
        raise BadCircuit(
            _("A table begins with a row of names, such as “A B Y”. Its rows of 0 and 1 follow.")
        )
    head, body = lines[first - 1], lines[first:]
    if is_numbered := _is_numbered(body):
        body = [line._replace(text=" ".join(line.words[1:])) for line in body]
    # Spaces part the names unless the cells already match the rows, as in `Door open;Key;Alarm`.
    readings = [head.cells, *([head.cells[1:], head.words[1:]] if is_numbered else [])]
    widths = {len(line.values) for line in body}
    names = next((each for each in readings if len(each) in widths), head.words)
    rows = [(line.number, _bits(line, len(names))) for line in body]
    count = _switch_count(len({bits for _number, bits in rows}), len(names))
    switches = tuple(names[:count])
    lamps = _lamp_names(names[count:], switches)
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
