"""A circuit: switches, wired through gate cards to lamps. It may be half built."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import product
from typing import NamedTuple

from bitdeck.circuits.gates import EMPTY, NOT, Column, input_count, output, spelled
from bitdeck.circuits.table import Row, Table, bit_at, full_column, rows_of, switch_columns
from bitdeck.circuits.words import BadCircuit, names_fault
from bitdeck.core.gates import Gate
from bitdeck.text import _, quoted

# A signal is called by where it starts: A to D for the switches, whatever their names, or a card's number.
Signal = str
LETTERS = "ABCD"
OPEN = "0"  # in place of a signal, at an input or a lamp that has no wire yet
MOST_CARDS = 14
# A signal that feeds two inputs doubles a term, so fourteen cards could make one of 16,000 names.
LONGEST_OPERAND = 400

_KNOWN_GATES = {*Gate, NOT, EMPTY}
_SLOT = "SLOT"  # EMPTY in the text form, since a question mark would end a link's path
_TEXT = re.compile(r"([^~]{1,100})~([^~]{0,400})~([^~]{1,100})")


class Card(NamedTuple):
    gate: str
    inputs: tuple[Signal, ...]


class Lamp(NamedTuple):
    name: str
    signal: Signal = OPEN


@dataclass(frozen=True)
class Circuit:
    """Making one that has a loop, or is past a limit, raises BadCircuit."""

    switches: tuple[str, ...]  # their names
    cards: tuple[Card, ...]  # in the order in which they were laid; a later one may feed an earlier one
    lamps: tuple[Lamp, ...]

    def __post_init__(self) -> None:
        if fault := names_fault(self.switches, self.lamp_names) or self._wiring_fault():
            raise BadCircuit(fault)

    def _wiring_fault(self) -> str | None:
        if len(self.cards) > MOST_CARDS:
            return _("A circuit has room for {most} gates.", most=MOST_CARDS)
        for gate, inputs in self.cards:
            if gate not in _KNOWN_GATES or len(inputs) not in (
                (1, 2) if gate == EMPTY else (input_count(gate),)
            ):
                return _("{text} is no gate card.", text=quoted(" ".join([gate, *inputs])))
        wired = {each for card in self.cards for each in card.inputs} | {lamp.signal for lamp in self.lamps}
        if unknown := wired - {OPEN, *self.letters, *self.numbered}:
            return _("There is no signal {name}.", name=quoted(min(unknown)))
        try:
            self.in_order  # noqa: B018
        except CycleError:
            return _("That would be a loop: a gate cannot be fed by its own output.")
        return None

    @classmethod
    def read(cls, text: str) -> "Circuit":
        """The opposite of `str`."""
        if not (found := _TEXT.fullmatch(text.strip())):
            raise BadCircuit(_("{text} is no circuit.", text=quoted(text)))
        cards = [each.upper().replace(_SLOT, EMPTY).split(".") for each in found[2].split("-") if each]
        lamps = [each.partition(".") for each in found[3].split("-")]
        return cls(
            tuple(found[1].split(".")),
            tuple(Card(gate, tuple(inputs)) for gate, *inputs in cards),
            tuple(Lamp(name, signal.upper()) for name, _dot, signal in lamps),
        )

    def __str__(self) -> str:
        """Such as `Door.Key~NOT.B-AND.A.1~Alarm.2`. In a link, only letters beyond ASCII need quoting."""
        cards = "-".join(".".join([gate.replace(EMPTY, _SLOT), *inputs]) for gate, inputs in self.cards)
        return "~".join([".".join(self.switches), cards, "-".join(map(".".join, self.lamps))])

    @classmethod
    def bare(cls, table: Table) -> "Circuit":
        """The table's switches and lamps, with nothing between them."""
        return cls(table.switches, (), tuple(map(Lamp, table.lamps)))

    @property
    def letters(self) -> tuple[Signal, ...]:
        """The signals of its switches."""
        return tuple(LETTERS[: len(self.switches)])

    @property
    def lamp_names(self) -> tuple[str, ...]:
        return tuple(lamp.name for lamp in self.lamps)

    @property
    def gates(self) -> tuple[str, ...]:
        return tuple(card.gate for card in self.cards)

    @property
    def rows(self) -> tuple[Row, ...]:
        return rows_of(len(self.switches))

    @cached_property
    def numbered(self) -> dict[Signal, Card]:
        return {str(number): card for number, card in enumerate(self.cards, start=1)}

    @cached_property
    def in_order(self) -> dict[Signal, Card]:
        """Each card after those that feed it."""
        order = TopologicalSorter({number: card.inputs for number, card in self.numbered.items()})
        return {each: self.numbered[each] for each in order.static_order() if each in self.numbered}

    def feeding(self, signals: Iterable[Signal]) -> set[Signal]:
        """These signals, and all that they are made from."""
        found = set(signals)
        for number, card in reversed(self.in_order.items()):
            if number in found:
                found.update(card.inputs)
        return found - {OPEN}

    @cached_property
    def columns(self) -> dict[Signal, Column]:
        """An empty slot puts out nothing, nor does a card with an open input, nor any behind those."""
        found = dict(zip(self.letters, switch_columns(len(self.switches)), strict=True))
        for number, (gate, inputs) in self.in_order.items():
            if gate != EMPTY and all(each in found for each in inputs):
                found[number] = output(
                    gate, full_column(len(self.switches)), *(found[each] for each in inputs)
                )
        return found

    def signals(self, row: Row) -> dict[Signal, int]:
        return {signal: bit_at(column, row) for signal, column in self.columns.items()}

    @property
    def is_complete(self) -> bool:
        """Whether a value reaches every lamp. Cards may be left over."""
        return all(lamp.signal in self.columns for lamp in self.lamps)

    @cached_property
    def table(self) -> Table:
        """Only a complete circuit has one."""
        return Table(self.switches, self.lamp_names, tuple(self.columns[lamp.signal] for lamp in self.lamps))

    def lit(self, row: Row) -> tuple[int, ...]:
        return self.table.lit(row)

    def differs_at(self, wanted: Table) -> Row | None:
        """The first row in which a lamp has another value than in the table, or none at all."""
        if not self.is_complete:
            return self.rows[0]
        return next((row for row in self.rows if self.lit(row) != wanted.lit(row)), None)

    def makes(self, wanted: Table) -> bool:
        return tuple(self.columns.get(lamp.signal) for lamp in self.lamps) == wanted.columns

    @property
    def terms(self) -> dict[Signal, str]:
        """Of each signal. An open input is written as `?`, and an operand too long to read as `…`."""
        found = {OPEN: "?", **dict(zip(self.letters, self.switches, strict=True))}
        for number, (gate, inputs) in self.in_order.items():
            operands = (found[each] if len(found[each]) <= LONGEST_OPERAND else "…" for each in inputs)
            found[number] = spelled(gate, *operands)
        return found

    def term(self, lamp: int = 0) -> str:
        return self.terms[self.lamps[lamp].signal]

    def workings(self, row: Row) -> list[str]:
        """Gate by gate, as in `1 AND 0 = 0`."""
        values = {signal: str(bit) for signal, bit in self.signals(row).items()}
        return [
            f"{spelled(gate, *(values[each] for each in inputs))} = {values[number]}"
            for number, (gate, inputs) in self.in_order.items()
            if number in values
        ]

    def holding(self, gates: str | Iterable[str]) -> "Circuit":
        """The same wiring with other gates, as in `AND ? OR`."""
        named = gates.split() if isinstance(gates, str) else gates
        cards = (Card(gate, card.inputs) for gate, card in zip(named, self.cards, strict=True))
        return replace(self, cards=tuple(cards))

    @property
    def empty(self) -> "Circuit":
        """Its wiring, with an empty slot for each card."""
        return self.holding([EMPTY] * len(self.cards))

    def fillings(self, gates: Sequence[str]) -> Iterator["Circuit"]:
        """Every way to put these gates, of two inputs each, into its wiring."""
        return map(self.holding, product(gates, repeat=len(self.cards)))

    def equivalents(self, gates: Sequence[str]) -> list["Circuit"]:
        """The fillings that have its truth table."""
        return [each for each in self.fillings(gates) if each.makes(self.table)]
