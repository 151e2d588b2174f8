"""Where a circuit's cards lie. Signals run upward through rows: the switches, then the cards, then the lamps.

A signal that is needed further up passes each row between in a lane of its own, so no wire runs under a card.
Everything stands on a grid of columns, one wire wide.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from bitdeck.circuits.circuit import OPEN, Signal

COLUMNS = 32  # the widest that a row may be, so that its labels can be read on a phone
CARD_COLUMNS = 6  # from one card to the next
SWEEPS = 4
STRAIGHT = 8  # how much harder a lane insists on its column than a card does


class Wiring(NamedTuple):
    """All that the places depend on. A switch or a lamp is as many columns wide as its name needs."""

    switches: tuple[tuple[Signal, int], ...]
    cards: tuple[tuple[Signal, tuple[Signal, ...]], ...]  # with their inputs, each after those that feed it
    lamps: tuple[tuple[Signal, int], ...]  # by what feeds them


class Thing:
    """A switch, a card, a lane or a lamp, in its row."""

    def __init__(self, signal: Signal, width: int, inputs: Sequence["Thing | None"] = ()) -> None:
        self.signal, self.width, self.inputs = signal, width, inputs  # an open input is None
        self.below = [each for each in inputs if each]
        self.above: list[Thing] = []
        self.column = 0
        for each in self.below:
            each.above.append(self)

    @property
    def is_lane(self) -> bool:
        return self.width == 1

    @property
    def pins(self) -> list[int]:
        """The column of each input. No gate minds their order, so each takes the side of its wire."""
        if len(self.inputs) != 2:
            return [self.column] * len(self.inputs)
        first, second = (each.column if each else self.column for each in self.inputs)
        side = 1 if first > second else -1
        return [self.column + side, self.column - side]


Rows = list[list[Thing]]


def _rows(wiring: Wiring) -> Rows:
    """Each card lies as low as it can. From a full row, those with the least still to feed move up."""
    waiting, lit = dict(wiring.cards), {signal for signal, _width in wiring.lamps}
    climb = dict.fromkeys(waiting, 0)
    for number, inputs in reversed(wiring.cards):
        climb |= {each: max(climb[each], climb[number] + 1) for each in inputs if each in climb}
    rows = [[Thing(signal, width) for signal, width in wiring.switches]]
    while waiting:
        below = {each.signal: each for each in rows[-1]}
        ready = [number for number, inputs in waiting.items() if set(inputs) <= {OPEN, *below}]
        ready.sort(key=lambda number: (-climb[number], int(number)))
        while True:
            needed = lit.union(*(inputs for number, inputs in waiting.items() if number not in ready))
            passing = [signal for signal in below if signal in needed]
            if CARD_COLUMNS * len(ready) + len(passing) <= COLUMNS - 3:
                break
            ready.pop()
        cards = [
            Thing(number, CARD_COLUMNS, [below.get(each) for each in waiting.pop(number)])
            for number in sorted(ready, key=int)
        ]
        rows.append(cards + [Thing(signal, 1, [below[signal]]) for signal in passing])
    below = {each.signal: each for each in rows[-1]}
    return [*rows, [Thing(signal, width, [below.get(signal)]) for signal, width in wiring.lamps]]


def _number(row: Sequence[Thing]) -> None:
    """While the rows are being ordered, a thing's column is just its rank."""
    for rank, thing in enumerate(row):
        thing.column = rank


def _crossings(left: Iterable[Thing], right: Sequence[Thing]) -> int:
    return sum(one.column > other.column for one in left for other in right)


def _untangle(row: list[Thing]) -> None:
    """Neighbours change places while that saves crossings."""
    for _round in row:
        before = list(row)
        for place in range(len(row) - 1):
            a, b = row[place : place + 2]
            swapped = _crossings(b.below, a.below) + _crossings(b.above, a.above)
            if swapped < _crossings(a.below, b.below) + _crossings(a.above, b.above):
                row[place : place + 2] = b, a
        if row == before:
            break
    _number(row)


def _middle(things: Sequence[Thing], otherwise: float) -> float:
    return sum(each.column for each in things) / len(things) if things else otherwise


def _order(rows: Rows) -> None:
    """Sorts each row by its neighbours, upward and downward in turn, and keeps the least tangled order.

    The switches and the lamps stay in the order of the truth table.
    """
    tried = []
    for row in rows:
        _number(row)
    for sweep in range(SWEEPS):
        for row in rows[-2:0:-1] if sweep % 2 else rows[1:-1]:
            row.sort(key=lambda each: _middle(each.above if sweep % 2 else each.below, each.column))
            _number(row)
        for row in rows[1:-1]:
            _untangle(row)
        crossings = sum(_crossings(a.below, b.below) for row in rows for a, b in combinations(row, 2))
        tried.append((crossings, [list(row) for row in rows]))
    rows[:] = min(tried, key=lambda each: each[0])[1]


def _settle(row: Sequence[Thing], wishes: Mapping[Thing, float]) -> None:
    """Puts each thing as near to its wish as the others allow. Those that jostle move as one block."""
    offsets = [0, *accumulate((a.width + b.width) // 2 for a, b in pairwise(row))]
    blocks: list[tuple[float, int, int]] = []  # where it would have the row begin, its weight, and its things
    for thing, offset in zip(row, offsets, strict=True):
        start, weight, count = wishes[thing] - offset, STRAIGHT if thing.is_lane else 1, 1
        while blocks and blocks[-1][0] > start:
            other, other_weight, other_count = blocks.pop()
            start = (start * weight + other * other_weight) / (weight + other_weight)
            weight, count = weight + other_weight, count + other_count
        blocks.append((start, weight, count))
    first, last = row[0].width // 2, COLUMNS - offsets[-1] - row[-1].width // 2
    starts = (
        max(first, min(last, round(start))) for start, _weight, count in blocks for _thing in range(count)
    )
    for thing, begin, offset in zip(row, starts, offsets, strict=True):
        thing.column = begin + offset


def _straightened(thing: Thing) -> float:
    """The column that lets a wire into it run straight, if one is near."""
    if len(thing.inputs) == 1:
        return _middle(thing.below, thing.column)
    shifts = [each.column - pin for each, pin in zip(thing.inputs, thing.pins, strict=True) if each]
    near = [shift for shift in shifts if abs(shift) <= 1]
    return thing.column + (near[0] if len(set(near)) == 1 else 0)


def placed(wiring: Wiring) -> Rows:
    rows = _rows(wiring)
    _order(rows)
    _settle(rows[0], dict.fromkeys(rows[0], COLUMNS / 2))
    for row in rows[1:]:
        _settle(row, {each: _middle(each.below, COLUMNS / 2) for each in row})
    for row in rows[1:]:
        _settle(row, {each: _straightened(each) for each in row})
    return rows
