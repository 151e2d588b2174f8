"""A circuit's places and wires, in the drawing's units. The switches are at 0, and up is negative."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from bitdeck.circuits.circuit import Circuit, Signal
from bitdeck.draw.placing import CARD_COLUMNS, COLUMNS, Thing, Wiring, placed
from bitdeck.draw.routing import Leg, routed

COLUMN, TRACK = 14, 12  # between wires that run side by side
CARD = 64  # its width and its height
SWITCH_RADIUS, LAMP_RADIUS = 20, 22
ABOVE_CARD, BELOW_CARD = 28, 14  # to the nearest track
STUB = 16  # the length of an open input, or of an output that feeds nothing
NAME_SIZES = (20, 17, 15)
NAME_GAP = 7  # between two names
# In ems, of the letters that are much wider or narrower than most.
WIDTHS = dict.fromkeys("mwMW", 1.05) | dict.fromkeys("frt", 0.5) | dict.fromkeys("iljI-", 0.4)

Point = tuple[float, float]


class Wire(NamedTuple):
    runs: list[list[Point]]  # each turns only at right angles
    joints: list[Point]


class Label(NamedTuple):
    """A switch's or a lamp's name."""

    lines: list[str]
    size: int

    @property
    def width(self) -> float:
        return self.size * max(map(ems, self.lines))

    @property
    def height(self) -> float:
        return self.size * (1.15 * len(self.lines) - 0.15)


class Layout(NamedTuple):
    places: dict[Signal, Point]  # of the switches and the cards
    levels: dict[Signal, int]  # their rows, from 0
    pins: dict[Signal, list[float]]  # how far to the right each input of a card is
    lamps: list[Point]
    wires: dict[Signal, Wire]
    labels: dict[str, Label]  # by name


def ems(word: str) -> float:
    """A word's width in bold type, guessed on the wide side, since the reader's device chooses the font."""

    def width(letter: str) -> float:
        if east_asian_width(letter) == "W":
            return WIDTHS["W"]
        return WIDTHS.get(letter, 0.78 if letter.isupper() else 0.66)

    return sum(map(width, word))


def _labels(names: Sequence[str]) -> dict[str, Label]:
    """All in one size. A name that is too wide even in the smallest is broken into lines of equal length."""
    widest = max(map(ems, names))
    size = next(
        (each for each in NAME_SIZES if each * widest + NAME_GAP <= CARD_COLUMNS * COLUMN), NAME_SIZES[-1]
    )
    room = COLUMN * 2 * (COLUMNS // 2 // len(names)) - NAME_GAP

    def broken(name: str, length: int) -> Label:
        pieces = [name[start : start + length] for start in range(0, len(name), length)]
        return Label([piece + "-" for piece in pieces[:-1]] + pieces[-1:], size)

    return {
        name: next(
            label
            for lines in range(1, len(name) + 1)
            if (label := broken(name, -(-len(name) // lines))).width <= room
        )
        for name in names
    }


def _add_leg(wire: Wire, leg: Leg, bottom: float, track: float, top: float) -> None:
    """At each end of its track the wire turns a corner if it can. Wherever it forks there is a joint."""
    uprights: list[Point] = [(COLUMN * leg.start, bottom), *((COLUMN * end, top) for end in leg.ends)]
    if not leg.track:
        wire.runs.append(uprights)
        return

    def corner(x: float) -> list[Point]:
        here = [each for each in uprights if each[0] == x]
        return [uprights.pop(uprights.index(here[0]))] if len(here) == 1 else []

    left, right = COLUMN * leg.left, COLUMN * leg.right
    wire.runs.append([*corner(left), (left, track), (right, track), *corner(right)])
    wire.runs.extend([(x, track), (x, y)] for x, y in uprights)
    wire.joints.extend(dict.fromkeys((x, track) for x, _y in uprights))


def _add_legs(
    wires: dict[Signal, Wire], legs: Sequence[Leg], bottom: float, first_track: float, top: float
) -> None:
    def track(leg: Leg) -> float:
        return first_track - TRACK * (leg.track - 1)

    halfway = {leg.before: track(leg.before) - TRACK / 2 for leg in legs if leg.before}
    for leg in legs:
        start = halfway[leg.before] if leg.before else bottom
        _add_leg(wires[leg.signal], leg, start, track(leg), halfway.get(leg, top))


@lru_cache(256)
def _laid_out(wiring: Wiring) -> Layout:
    rows = placed(wiring)
    plan = Layout({}, {}, {}, [], defaultdict(lambda: Wire([], [])), {})

    def put(thing: Thing, level: int, y: float, radius: float) -> None:
        x, wire = COLUMN * thing.column, plan.wires[thing.signal]
        if thing.is_lane:
            wire.runs.append([(x, y + radius), (x, y - radius)])
            return
        plan.places[thing.signal], plan.levels[thing.signal] = (x, y), level
        plan.pins[thing.signal] = [COLUMN * pin for pin in thing.pins]
        if not thing.above:
            wire.runs.append([(x, y - radius), (x, y - radius - STUB / 2)])

    for switch in rows[0]:
        put(switch, 0, 0, SWITCH_RADIUS)
    bottom: float = -SWITCH_RADIUS
    for level, row in enumerate(rows[1:], start=1):
        legs = routed(rows[level - 1], row)
        tracks, is_open = (
            max((leg.track for leg in legs), default=0),
            any(None in each.inputs for each in row),
        )
        first_track = bottom - ABOVE_CARD
        top = first_track - TRACK * (tracks - 1) - BELOW_CARD - (STUB + TRACK * (not tracks)) * is_open
        _add_legs(plan.wires, legs, bottom, first_track, top)
        for thing in row:
            if row is rows[-1]:
                plan.lamps.append((COLUMN * thing.column, top - LAMP_RADIUS))
            else:
                put(thing, level, top - CARD / 2, CARD / 2)
        bottom = top - CARD
    return plan._replace(wires=dict(plan.wires))


def layout(circuit: Circuit) -> Layout:
    """It depends on the wiring and the names alone, so a swapped gate or a flipped switch moves nothing."""
    labels = _labels(circuit.switches) | _labels(circuit.lamp_names)

    def columns(names: Sequence[str]) -> int:
        widest = max(labels[name].width for name in names) + NAME_GAP
        return max(CARD_COLUMNS, 2 * ceil(widest / COLUMN / 2))

    wiring = Wiring(
        tuple((signal, columns(circuit.switches)) for signal in circuit.letters),
        tuple((number, card.inputs) for number, card in circuit.in_order.items()),
        tuple((lamp.signal, columns(circuit.lamp_names)) for lamp in circuit.lamps),
    )
    return _laid_out(wiring)._replace(labels=labels)
