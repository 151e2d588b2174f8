"""A circuit for a table with the fewest gates, and the way on from a half-built one."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations_with_replacement

from bitdeck.circuits.circuit import MOST_CARDS, OPEN, Circuit, Signal
from bitdeck.circuits.edits import Connect, Edit, Feed, Lay, Remove, Swap
from bitdeck.circuits.gates import GATES, Column, input_count, output
from bitdeck.circuits.reach import why_impossible
from bitdeck.circuits.search import Plan, shortest_plan
from bitdeck.circuits.sketch import sketched_plan
from bitdeck.circuits.table import Table, full_column, switch_columns
from bitdeck.circuits.words import BadCircuit

BUDGET = 3_000_000  # steps of the search
HINT_BUDGET = BUDGET // 10

_Recipe = tuple[str, tuple[Column, ...]]  # a gate, and the columns at its inputs


@dataclass(frozen=True)
class Fewest:
    circuit: Circuit | None  # the smallest that was found; None if none was found that fits on the bench
    at_least: int  # proven: no circuit has fewer gates

    @property
    def count(self) -> int | None:
        """The fewest gates that can do it, or None where that is not proven."""
        return self.at_least if self.circuit and len(self.circuit.cards) == self.at_least else None


def edited(circuit: Circuit, edits: list[Edit]) -> Circuit:
    return reduce(lambda before, edit: edit.on(before), edits, circuit)


def _recipes(
    signals: list[Column], plan: Plan, table: Table, gates: Collection[str]
) -> dict[Column, _Recipe]:
    """The gate behind each column of the plan that a lamp needs."""
    full, found = full_column(len(table.switches)), {}
    for place, column in enumerate(plan):
        found[column] = next(
            (gate, inputs)
            for gate in sorted(gates, key=lambda each: (input_count(each), GATES.index(each)))
            for inputs in combinations_with_replacement([*signals, *plan[:place]], input_count(gate))
            if output(gate, full, *inputs) == column
        )
    needed = set(table.columns)
    for column in reversed(plan):
        if column in needed:
            needed.update(found[column][1])
    return {column: recipe for column, recipe in found.items() if column in needed}


def _laying(circuit: Circuit, gate: str, inputs: list[Signal]) -> tuple[list[Edit], Signal]:
    """Finishes a card that is waiting for just these inputs, or else lays a new one."""
    for number, card in circuit.numbered.items():
        if card.gate == gate and OPEN in card.inputs:
            for order in (inputs, inputs[::-1]):
                if all(old in (OPEN, new) for old, new in zip(card.inputs, order, strict=True)):
                    return [
                        Feed(number, at, new) for at, new in enumerate(order) if card.inputs[at] == OPEN
                    ], number
    return [Lay(gate, tuple(inputs))], str(len(circuit.cards) + 1)


def _carried_out(
    circuit: Circuit, usable: Mapping[Column, Signal], plan: Plan, table: Table, gates: Collection[str]
) -> list[Edit] | None:
    """The plan as edits. Cards that it does not use are taken away only to make room; None if that fails."""
    recipes = _recipes(list(usable), plan, table, gates)
    used = {*table.columns, *(each for _gate, inputs in recipes.values() for each in inputs)}
    kept = circuit.feeding(usable[each] for each in used if each in usable)
    # A card comes before those that feed it, so taking one away opens no input.
    spare = [number for number in reversed(circuit.in_order) if number not in kept]
    excess = max(0, len(circuit.cards) + len(recipes) - MOST_CARDS)
    if excess > len(spare):
        return None
    gone = sorted(spare[:excess], key=int, reverse=True)
    edits: list[Edit] = [Remove(number) for number in gone]
    left = [*circuit.letters, *(number for number in circuit.numbered if number not in gone)]
    circuit = edited(circuit, edits)
    moved = dict(zip(left, [*circuit.letters, *circuit.numbered], strict=True))
    signals = {column: moved[signal] for column, signal in usable.items() if signal in moved}
    for column, (gate, inputs) in recipes.items():
        more, signals[column] = _laying(circuit, gate, [signals[each] for each in inputs])
        circuit, edits = edited(circuit, more), edits + more
    return edits + [
        Connect(name, signals[column])
        for (name, signal), column in zip(circuit.lamps, table.columns, strict=True)
        if circuit.columns.get(signal) != column
    ]


def _usable(circuit: Circuit, within: Collection[Column] | None = None) -> dict[Column, Signal]:
    """The first signal with each column. With `within`, only cards built wholly of those columns count."""
    found: dict[Column, Signal] = {}
    for signal, column in circuit.columns.items():
        card = circuit.numbered.get(signal)
        if within is None or not card or (column in within and set(card.inputs) <= set(found.values())):
            found.setdefault(column, signal)
    return found


@lru_cache(256)
def _fewest(table: Table, gates: frozenset[str], known: Circuit | None, budget: int) -> Fewest:
    bare, full = Circuit.bare(table), full_column(len(table.switches))
    switches = switch_columns(len(table.switches))

    def built(plan: Plan | None) -> Circuit | None:
        edits = plan is not None and _carried_out(bare, _usable(bare), plan, table, gates)
        return edited(bare, edits) if edits else None

    plans = [
        sketched_plan(switches, order, gates, full)
        for order in dict.fromkeys([table.columns, table.columns[::-1]])
    ]
    if known and known.makes(table) and set(known.gates) <= gates:
        plans.append(tuple(each for each in _usable(known) if each not in switches))
    best = min(filter(None, map(built, plans)), key=lambda each: len(each.cards), default=None)
    most = len(best.cards) - 1 if best else MOST_CARDS
    plan, at_least = shortest_plan(switches, table.columns, gates, full, most, budget)
    return Fewest(built(plan) or best, at_least)


def fewest(
    table: Table, gates: Collection[str] = GATES, known: Circuit | None = None, budget: int = BUDGET
) -> Fewest:
    """Raises BadCircuit, with the reason, if the gates cannot make the table.

    A circuit that is `known`, such as that of the teacher's term, is taken where nothing smaller is found.
    """
    if reason := why_impossible(table, gates):
        raise BadCircuit(reason)
    return _fewest(table, frozenset(gates), known, budget)


def _single_edits(circuit: Circuit, gates: Collection[str]) -> Iterator[Edit]:
    """Those that touch what feeds a lamp."""
    feeding = circuit.feeding(lamp.signal for lamp in circuit.lamps)
    cards = {number: card for number, card in circuit.numbered.items() if number in feeding}
    yield from (Swap(number, gate) for number in cards for gate in GATES if gate in gates)
    for number, card in cards.items():
        yield from (Feed(number, at, signal) for at in range(len(card.inputs)) for signal in circuit.columns)


def _way_to(circuit: Circuit, model: Circuit, gates: Collection[str]) -> list[Edit] | None:
    shared = _usable(circuit, set(model.columns.values()))
    rest = tuple(each for each in _usable(model) if each not in shared)
    return _carried_out(circuit, shared, rest, model.table, gates)


def way_along(circuit: Circuit, model: Circuit, gates: Collection[str] = GATES) -> list[Edit] | None:
    """The edits that finish the model, however short another way is. None if a card is no part of it."""
    way = _way_to(circuit, model, gates) if set(model.gates) <= set(gates) else None
    done = edited(circuit, way or [])
    return way if done.feeding(lamp.signal for lamp in done.lamps) >= done.numbered.keys() else None


def way_on(
    circuit: Circuit, table: Table, gates: Collection[str] = GATES, known: Circuit | None = None
) -> list[Edit] | None:
    """Few edits that make the circuit right, in order. They build on its cards, where those help.

    None if no right circuit is found that fits on the bench. `known` is as for `fewest`.
    """
    if circuit.makes(table):
        return []
    for edit in _single_edits(circuit, gates):
        with suppress(BadCircuit):
            if edit.on(circuit).makes(table):
                return [edit]
    model, full = fewest(table, gates, known).circuit, full_column(len(table.switches))
    usable, ways = _usable(circuit), [_way_to(circuit, model, gates)] if model else []
    plan = shortest_plan(list(usable), table.columns, gates, full, MOST_CARDS, HINT_BUDGET).plan
    if plan is None:
        plan = sketched_plan(list(usable), table.columns, gates, full)
    if plan is not None:
        ways.append(_carried_out(circuit, usable, plan, table, gates))
    return min(filter(None, ways), key=len, default=None)
