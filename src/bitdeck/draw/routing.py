"""The wires from one row of a circuit to the next.

A wire rises to a track, runs along it, and rises into each input that it feeds. Two wires share a track only
where they are apart, and cross only at right angles.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from bitdeck.circuits.circuit import Signal
from bitdeck.draw.placing import Thing


@dataclass(eq=False)
class Leg:
    """A signal's way from one column below to its columns above."""

    signal: Signal
    start: int
    ends: list[int]
    track: int = 0  # counted from 1 at the bottom; a leg that runs straight up needs none
    before: "Leg | None" = None  # the first leg of a detour, which ends where this one starts

    @property
    def left(self) -> int:
        return min(self.start, *self.ends)

    @property
    def right(self) -> int:
        return max(self.start, *self.ends)


def _crossings(lower: Leg, upper: Leg) -> int:
    left, right = upper.left, upper.right
    return sum(left <= end <= right for end in lower.ends) + (lower.left <= upper.start <= lower.right)


def _free_columns(legs: Sequence[Leg], near: int) -> Iterator[int]:
    taken = {column for leg in legs for column in (leg.start, *leg.ends)}
    return (near + step for far in count() for step in (far, -far) if near + step not in taken)


def _detour(stuck: Leg, legs: list[Leg]) -> Leg:
    """Two wires that change places cannot both go first, so one steps aside to a free column."""
    aside = next(_free_columns(legs, (stuck.left + stuck.right) // 2))
    stuck.before, stuck.start = Leg(stuck.signal, stuck.start, [aside]), aside
    legs.append(stuck.before)
    return stuck.before


def routed(below: Sequence[Thing], above: Sequence[Thing]) -> list[Leg]:
    """The legs between two rows, each with its track."""
    ends: dict[Thing, list[int]] = {each: [] for each in below}
    for thing in above:
        for source, pin in zip(thing.inputs, thing.pins, strict=True):
            if source:
                ends[source].append(pin)
    legs = [Leg(thing.signal, thing.column, sorted(columns)) for thing, columns in ends.items() if columns]
    waiting = [leg for leg in legs if leg.left < leg.right]
    saved = {(a, b): _crossings(a, b) - _crossings(b, a) for a in waiting for b in waiting}
    while waiting:
        # A wire must have left its column before another rises in it.
        ready = [
            leg
            for leg in waiting
            if not any(other is not leg and other.start in leg.ends for other in waiting)
        ]
        if ready:
            leg = min(ready, key=lambda each: sum(saved[each, other] for other in waiting))
            waiting.remove(leg)
        else:
            blocking = next(a for a in waiting if any(a is not b and a.start in b.ends for b in waiting))
            leg = _detour(blocking, legs)
        left, right = leg.left, leg.right
        leg.track = 1 + max(
            (each.track for each in legs if each.left <= right and left <= each.right), default=0
        )
    return legs
