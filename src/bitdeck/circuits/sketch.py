"""A good plan, quickly, where trying every circuit would take too long. It need not be the shortest.

It lists the cheapest terms over the signals that are there, and makes each lamp from one of them or from two.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import islice, product

from bitdeck.circuits.gates import Column
from bitdeck.circuits.search import Plan, shortest_plan
from bitdeck.circuits.table import full_column, switch_columns

MOST_TERMS, MOST_PARTNERS, DEAREST = 3000, 800, 14


@cache
def _recipes(gates: frozenset[str]) -> list[Plan]:
    """How these gates make each table of two switches, such as XOR from four NANDs."""
    found = (shortest_plan(switch_columns(2), [each], gates, full_column(2), 5, 10**6) for each in range(16))
    return [plan for plan, _at_least in found if plan]


def _applied(table: Column, a: Column, b: Column, full: Column) -> Column:
    """What a table of two switches gives, with these columns in place of the switches."""
    low = (table & 1) * (full ^ b) | (table >> 1 & 1) * b
    high = (table >> 2 & 1) * (full ^ b) | (table >> 3) * b
    return low ^ (a & (low ^ high))


class _Terms:
    def __init__(self, signals: Sequence[Column], recipes: list[Plan], full: Column) -> None:
        self.signals, self.recipes, self.full = set(signals), recipes, full
        self.plans: dict[Column, Plan] = dict.fromkeys(signals, ())  # the cheapest first

    def _joined(self, recipe: Plan, a: Column, b: Column) -> Plan:
        steps = (*self.plans[a], *self.plans[b], *(_applied(each, a, b, self.full) for each in recipe))
        return tuple(each for each in dict.fromkeys(steps) if each not in self.signals)

    def _partial(self, recipe: Plan, b: Column) -> tuple[Column, Column]:
        low = _applied(recipe[-1], 0, b, self.full)
        return low, low ^ _applied(recipe[-1], self.full, b, self.full)

    def _listed(self) -> Iterator[Column]:
        """Lists ever dearer terms, and gives the column of each."""
        by_cost = [list(self.plans)]
        for cost in range(1, DEAREST + 1):
            by_cost.append([])
            for recipe in self.recipes:
                rest = cost - len(recipe)
                # Each recipe's mirror image is among the recipes, so b can be the cheaper operand.
                for spent in range(rest // 2 + 1):
                    for b in by_cost[spent]:
                        low, heeded = self._partial(recipe, b)
                        for a in by_cost[rest - spent]:
                            if (column := low ^ (a & heeded)) not in self.plans:
                                self.plans[column] = self._joined(recipe, a, b)
                                by_cost[cost].append(column)
                                yield column

    def _pairs(self, wanted: Column) -> Iterator[Plan]:
        for b, recipe in product(islice(self.plans, MOST_PARTNERS), self.recipes):
            low, heeded = self._partial(recipe, b)
            if (needed := wanted ^ low) & ~heeded:
                continue
            fitting = [needed] if heeded == self.full else (a for a in self.plans if a & heeded == needed)
            if (a := next(iter(fitting), None)) in self.plans:
                assert a is not None
                yield self._joined(recipe, a, b)

    def plan_for(self, wanted: Column) -> Plan | None:
        if wanted in self.plans or wanted in islice(self._listed(), MOST_TERMS):
            return self.plans[wanted]
        return min(self._pairs(wanted), key=len, default=None)


def sketched_plan(
    signals: Sequence[Column], wanted: Sequence[Column], gates: Collection[str], full: Column
) -> Plan | None:
    """Lamp by lamp. A later lamp may use what was built for an earlier one."""
    plan: Plan = ()
    for column in wanted:
        more = _Terms([*signals, *plan], _recipes(frozenset(gates)), full).plan_for(column)
        if more is None:
            return None
        plan += more
    return plan
