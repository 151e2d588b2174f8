"""Terms, and the table and the circuit that they stand for. `term_reader.py` reads them."""

from dataclasses import dataclass
from typing import NamedTuple

from bitdeck.circuits.circuit import LETTERS, Card, Circuit, Lamp, Signal
from bitdeck.circuits.gates import Column, output, spelled
from bitdeck.circuits.table import Table, full_column, switch_columns


class Gated(NamedTuple):
    gate: str
    operands: tuple["Term", ...]

    def __str__(self) -> str:
        return spelled(self.gate, *map(str, self.operands))


Term = Gated | str  # a switch's name is a term too


@dataclass(frozen=True)
class Terms:
    """A term for each lamp."""

    switches: tuple[str, ...]
    lamps: tuple[str, ...]
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        """With brackets wherever one gate feeds another."""
        return "\n".join(f"{lamp} = {term}" for lamp, term in zip(self.lamps, self.terms, strict=True))

    @property
    def table(self) -> Table:
        count = len(self.switches)

        def column(term: Term) -> Column:
            if isinstance(term, str):
                return switch_columns(count)[self.switches.index(term)]
            return output(term.gate, full_column(count), *map(column, term.operands))

        return Table(self.switches, self.lamps, tuple(map(column, self.terms)))

    def circuit(self) -> Circuit:
        """Gate for gate, but a part that comes twice is built once. Raises BadCircuit if there is no room."""
        numbers: dict[Card, Signal] = {}

        def signal(term: Term) -> Signal:
            if isinstance(term, str):
                return LETTERS[self.switches.index(term)]
            card = Card(term.gate, tuple(map(signal, term.operands)))
            twin = Card(card.gate, card.inputs[::-1])
            return numbers.get(twin) or numbers.setdefault(card, str(len(numbers) + 1))

        lamps = tuple(map(Lamp, self.lamps, map(signal, self.terms)))
        return Circuit(self.switches, tuple(numbers), lamps)
