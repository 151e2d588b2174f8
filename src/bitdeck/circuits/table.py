"""Truth tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from bitdeck.circuits.gates import Column
from bitdeck.circuits.words import BadCircuit, names_fault

Row = tuple[int, ...]  # a bit for each switch


@cache
def rows_of(switches: int) -> tuple[Row, ...]:
    """Counting up from all zeros, with the first switch as the highest bit."""
    return tuple(product((0, 1), repeat=switches))


def column_of(bits: Sequence[int]) -> Column:
    return sum(bit << place for place, bit in enumerate(bits))


def bit_at(column: Column, row: Row) -> int:
    return column >> rows_of(len(row)).index(row) & 1


def full_column(switches: int) -> Column:
    return (1 << (1 << switches)) - 1


@cache
def switch_columns(switches: int) -> tuple[Column, ...]:
    return tuple(map(column_of, zip(*rows_of(switches), strict=True)))


def spoken(names: Sequence[str], bits: Sequence[object]) -> str:
    """Such as `A = 0, B = 1`."""
    return ", ".join(f"{name}\xa0=\xa0{bit}" for name, bit in zip(names, bits, strict=True))


@dataclass(frozen=True)
class Table:
    switches: tuple[str, ...]
    lamps: tuple[str, ...]
    columns: tuple[Column, ...]  # for each lamp

    def __post_init__(self) -> None:
        if fault := names_fault(self.switches, self.lamps):
            raise BadCircuit(fault)

    @property
    def rows(self) -> tuple[Row, ...]:
        return rows_of(len(self.switches))

    def lit(self, row: Row) -> tuple[int, ...]:
        """A bit for each lamp."""
        return tuple(bit_at(column, row) for column in self.columns)

    def __str__(self) -> str:
        """As a spreadsheet takes it, and as `read_table` reads it back."""
        lines = [self.switches + self.lamps, *(row + self.lit(row) for row in self.rows)]
        return "\n".join("\t".join(map(str, line)) for line in lines)
