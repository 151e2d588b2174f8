"""What a teacher types as an exercise's subject: terms, or a truth table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from bitdeck.circuits.gates import NOT
from bitdeck.circuits.table import Table
from bitdeck.circuits.table_reader import is_table, read_table
from bitdeck.circuits.term_reader import read_terms
from bitdeck.circuits.terms import Term, Terms
from bitdeck.circuits.words import tidied

Source = Terms | Table
# A gate, and one that needs no brackets as its first operand or as its second.
_BARE = {("AND", "AND"), ("OR", "OR"), ("XOR", "XOR"), ("OR", "AND")}, {("OR", "AND")}


def read_source(typed: str) -> Source:
    return read_table(typed) if is_table(typed) else read_terms(typed)


def table_of(source: Source) -> Table:
    return source if isinstance(source, Table) else source.table


def _plain(term: Term, named: Callable[[str], str]) -> str:
    if isinstance(term, str):
        return term

    def operand(place: int, each: Term) -> str:
        is_bare = isinstance(each, str) or each.gate == NOT or (term.gate, each.gate) in _BARE[place]
        return _plain(each, named) if is_bare else f"({_plain(each, named)})"

    *first, last = (operand(*each) for each in enumerate(term.operands))
    return " ".join([*first, named(term.gate), last])


def as_text(source: Source, named: Callable[[str], str] = str) -> str:
    """The same text however it was typed. With every bracket, a long chain would be too deep to read back."""
    if isinstance(source, Table):
        return str(source)
    lines = zip(source.lamps, source.terms, strict=True)
    return "\n".join(f"{lamp} = {_plain(term, named)}" for lamp, term in lines)


def flipped(table: Table, row: int, lamp: int) -> Table:
    """With one cell turned over. A cell that it does not have changes nothing."""
    bit = 1 << row if row < len(table.rows) else 0
    columns = (column ^ bit if place == lamp else column for place, column in enumerate(table.columns))
    return replace(table, columns=tuple(columns))


def _names(typed: str) -> Sequence[str]:
    return tidied(typed).replace(",", " ").replace(";", " ").split()


def renamed(table: Table, switches: str, lamps: str) -> Table:
    """The cells stay, unless the number of switches changes."""
    inputs, outputs = tuple(_names(switches)), tuple(_names(lamps))
    kept = table.columns[: len(outputs)] if len(inputs) == len(table.switches) else ()
    return Table(inputs, outputs, tuple(column or 0 for _lamp, column in zip_longest(outputs, kept)))
