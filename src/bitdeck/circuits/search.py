"""The fewest gates, by trying every circuit.

A circuit is kept as the columns of its signals, since two signals with the same column are as good as each
other. A plan is the list of the new columns, each of which one gate makes from those before it.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bitdeck.circuits.gates import NOT, Column, input_count, output

Plan = tuple[Column, ...]
# A gate with one input still free, as (low, heeded): given the column x, it gives `low ^ (x & heeded)`.
Partial = tuple[Column, Column]


class Found(NamedTuple):
    plan: Plan | None
    at_least: int  # no plan is shorter; with a plan, this is its length


class _Stock(NamedTuple):
    plan: Plan
    partials: list[Partial]
    offers: list[Column]  # what one more gate can make, less what an earlier branch has tried
    seen: frozenset[Column]  # the signals, and all that was ever on offer
    missing: frozenset[Column]


class _GaveOut(Exception):
    pass


class _Search:
    """Each set of columns is tried once: after taking an offer, only later offers and new ones are open."""

    def __init__(self, gates: Collection[str], full: Column, budget: int) -> None:
        self.gates, self.full, self.budget = sorted(gates), full, budget
        self.partials_of = cache(self._partials_of)

    def _partial(self, low: Column, high: Column) -> Partial:
        return low, low ^ high

    def _partials_of(self, signal: Column) -> list[Partial]:
        full = self.full
        return [
            self._partial(output(gate, full, 0, signal), output(gate, full, full, signal))
            for gate in self.gates
            if gate != NOT
        ]

    def _spend(self, steps: int) -> None:
        self.budget -= steps
        if self.budget < 0:
            raise _GaveOut

    def start(self, signals: Sequence[Column], wanted: Iterable[Column]) -> _Stock:
        # These are the gates that have the new signal at every input.
        alone = [
            self._partial(*(output(gate, self.full, *[each] * input_count(gate)) for each in (0, self.full)))
            for gate in self.gates
        ]
        nothing = _Stock((), alone, [], frozenset(signals), frozenset(wanted) - set(signals))
        return self.grown(nothing, (), [], list(signals))

    def grown(self, stock: _Stock, plan: Plan, offers: list[Column], added: list[Column]) -> _Stock:
        """A wanted column is added as soon as one gate makes it, since it will cost that gate in any case."""
        _plan, partials, _offers, seen, missing = stock
        for signal in added:
            new = {low ^ (signal & heeded) for low, heeded in partials} - seen
            partials, seen = partials + self.partials_of(signal), seen | new
            self._spend(len(partials) + 40)
            if reached := missing & new:
                added += sorted(reached)
                plan, missing, new = (*plan, *sorted(reached)), missing - reached, new - reached
            offers = offers + sorted(new)
        return _Stock(plan, partials, offers, seen, missing)

    def _last_helpers(self, stock: _Stock) -> list[Column]:
        """The last gate that lights no lamp must feed one that does, which leaves few to try."""
        found: list[Column] = []
        for wanted in sorted(stock.missing):
            self._spend(len(stock.partials))
            for low, heeded in [each for each in stock.partials if not (wanted ^ each[0]) & ~each[1]]:
                needed = wanted ^ low
                if heeded != self.full:
                    self._spend(len(stock.offers) // 2)
                    found += [each for each in stock.offers if each & heeded == needed]
                elif needed in stock.seen:
                    found.append(needed)
        return list(dict.fromkeys(found))

    def finish(self, stock: _Stock, helpers: int) -> Plan | None:
        """With at most this many more gates that light no lamp."""
        if not (stock.missing and helpers):
            return None if stock.missing else stock.plan
        offers = self._last_helpers(stock) if helpers == 1 else stock.offers
        for place, offer in enumerate(offers):
            grown = self.grown(stock, (*stock.plan, offer), offers[place + 1 :], [offer])
            if (plan := self.finish(grown, helpers - 1)) is not None:
                return plan
        return None


def shortest_plan(
    signals: Sequence[Column],
    wanted: Collection[Column],
    gates: Collection[str],
    full: Column,
    most: int,
    budget: int,
) -> Found:
    """With at most `most` gates. The budget counts steps of work, so every machine gives the same answer."""
    search, lamps = _Search(gates, full, budget), len(set(wanted) - set(signals))
    count = lamps
    try:
        stock = search.start(signals, wanted)
        while count <= most:
            if (plan := search.finish(stock, count - lamps)) is not None:
                return Found(plan, count)
            count += 1
    except _GaveOut:
        pass
    return Found(None, count)
