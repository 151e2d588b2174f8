"""A circuit, for the screen and for paper. As in a pyramid of cards, signals run upward."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bitdeck.circuits.circuit import OPEN, Circuit, Signal
from bitdeck.circuits.gates import EMPTY
from bitdeck.draw import cards, palette, parts, symbols
from bitdeck.draw.circuit_layout import (
    CARD,
    LAMP_RADIUS,
    STUB,
    SWITCH_RADIUS,
    Label,
    Layout,
    Point,
    Wire,
    layout,
)
from bitdeck.draw.svg import Svg, at, box, dot, group, line, svg, text
from bitdeck.text import _
from bitdeck.text.gate_names import gate_name

DELAY = 140  # milliseconds that a signal takes for a level
BEND = 6  # the radius of a wire's corner
TOUCH = 84  # the side of the area in which a switch, a card or a lamp is tapped
LEGIBLE = 0.74  # pixels for a unit, at which the smallest label is 11 pixels high

Signals = Mapping[Signal, int]  # what is missing is not shown
Area = tuple[float, float, float, float]


class Tap(NamedTuple):
    """Makes a part of the drawing a button: its name for a screen reader, and marks such as `data_put`."""

    label: str
    marks: Mapping[str, str]


class Taps(NamedTuple):
    """The parts that can be tapped."""

    switches: bool = False  # each makes the move `flip A`, by its signal
    cards: Mapping[Signal, Tap] = {}
    signals: Mapping[Signal, Tap] = {}  # anywhere along the wire, or on the knob where it starts
    inputs: Mapping[tuple[Signal, int], Tap] = {}  # by card, and counted from 0
    lamps: Mapping[str, Tap] = {}  # by name


UNTAPPABLE = Taps()


def _tappable(tap: Tap | None, size: tuple[float, float], *drawn: str) -> str:
    return parts.control(*drawn, size=size, label=tap.label, **tap.marks) if tap else "".join(drawn)


def _toward(corner: Point, other: Point) -> str:
    x, y = (start + max(-BEND, min(BEND, end - start)) for start, end in zip(corner, other, strict=True))
    return f"{x:g} {y:g}"


def _path(wire: Wire) -> str:
    def pieces(run: Sequence[Point]) -> Iterator[str]:
        yield "M{:g} {:g}".format(*run[0])
        for before, corner, after in zip(run, run[1:], run[2:], strict=False):
            yield f"L{_toward(corner, before)}Q{corner[0]:g} {corner[1]:g} {_toward(corner, after)}"
        yield "L{:g} {:g}".format(*run[-1])

    return "".join(piece for run in wire.runs for piece in pieces(run))


def _wire(path: str, joints: Sequence[Point], colour: str, width: float) -> str:
    return line(path, colour, width) + "".join(dot(x, y, width + 1.5, colour) for x, y in joints)


def _face(gate: str) -> str:
    name = gate_name(gate)
    return at(0, -7, symbols.symbol(gate, symbols.style())) + text(0, 21, name, 15 if name.isalpha() else 17)


def tile(gate: str, edge: str = palette.OUTLINE) -> str:
    return box(CARD, CARD, 7, palette.PAPER, stroke=edge, stroke_width=1.5) + _face(gate)


def card(gate: str) -> Svg:
    return cards.alone(cards.blank() + at(0, -2, _face(gate), scale=1.1))


def _gap(colour: str, fill: str) -> str:
    return box(CARD, CARD, 7, fill, stroke=colour, stroke_width=2, stroke_dasharray="6 6")


def _slot(number: Signal, gate: str, tap: Tap | None) -> str:
    if not tap:
        back = box(CARD, CARD, 7, palette.NAVY, stroke=palette.PAPER, stroke_width=2)
        return back + text(0, 2, "?", 30, palette.SKY) if gate == EMPTY else tile(gate)
    face = _gap(palette.AMBER, parts.DARK) if gate == EMPTY else tile(gate)
    tag = dot(-28, -28, 11, palette.AMBER) + text(-28, -28, number, 16)
    return _tappable(tap, (TOUCH, TOUCH), face, tag)


def _switch(signal: Signal, name: str, value: int | None, before: int | None, works: bool) -> str:
    if value is None:
        return line(f"M0 0V{-SWITCH_RADIUS}", parts.DEAD, 4) + dot(0, 0, 8, parts.DEAD)
    if not works:
        return parts.fixed_bit(value, 15)
    lever = parts.toggle(value, value if before is None else before)
    return parts.switch(lever, size=(TOUCH, TOUCH), name=signal, label=name, value=value)


def _name(label: Label, top: float, colour: str) -> str:
    lines = enumerate(label.lines)
    return "".join(
        text(0, top + label.size * (1.15 * place + 0.5), each, label.size, colour) for place, each in lines
    )


def _inputs(circuit: Circuit, plan: Layout) -> Iterator[tuple[Signal, int, Signal, Point]]:
    """Each card's inputs: which it is, what feeds it, and where it meets the card."""
    for number, (_gate, inputs) in circuit.numbered.items():
        for place, (signal, x) in enumerate(zip(inputs, plan.pins[number], strict=True)):
            yield number, place, signal, (x, plan.places[number][1] + CARD / 2)


def _sockets(circuit: Circuit, plan: Layout, colour: str, fill: str) -> list[str]:
    """A ring below each input and each lamp that has no wire yet."""
    ends = [point for _number, _place, signal, point in _inputs(circuit, plan) if signal == OPEN]
    ends += [
        (x, y + LAMP_RADIUS)
        for lamp, (x, y) in zip(circuit.lamps, plan.lamps, strict=True)
        if lamp.signal == OPEN
    ]
    socket = line("M0 0V9", colour, 3) + dot(0, STUB - 2, 5.5, fill, stroke=colour, stroke_width=3)
    return [at(*each, socket) for each in ends]


def _area(circuit: Circuit, plan: Layout, switch: float, lamp: float, above: float, below: float) -> Area:
    """What is drawn, given how far a switch and a lamp reach to the side, and how far off their names are."""
    switches = [
        (plan.places[signal][0], plan.labels[name])
        for signal, name in zip(circuit.letters, circuit.switches, strict=True)
    ]
    lamps = [(x, plan.labels[name]) for (x, _y), name in zip(plan.lamps, circuit.lamp_names, strict=True)]
    reaches = [
        *((x, max(switch, label.width / 2 + 2)) for x, label in switches),
        *((x, max(lamp, label.width / 2 + 2)) for x, label in lamps),
        *((plan.places[number][0], TOUCH / 2) for number in circuit.numbered),
        *((x, 8) for wire in plan.wires.values() for run in wire.runs for x, _y in run),
    ]
    left, right = min(x - reach for x, reach in reaches), max(x + reach for x, reach in reaches)
    top = plan.lamps[0][1] - above - max(label.height for _x, label in lamps) - 4
    return left, top, right - left, below + max(label.height for _x, label in switches) + 5 - top


def _signal(plan: Layout, signal: Signal, now: Signals, before: Signals, tap: Tap | None, lit: bool) -> str:
    """One group for the whole wire. Where it leaves a card, a knob shows its value."""
    wire, (x, y), level = plan.wires[signal], plan.places[signal], plan.levels[signal]
    path, knob = _path(wire), y - (CARD / 2 if level else SWITCH_RADIUS + 4) - 7

    def look(value: int | None) -> str:
        drawn = _wire(path, wire.joints, parts.wire_colour(value), 4)
        if value is None:
            return drawn + dot(x, knob, 7, parts.DEAD) * bool(tap)
        return drawn + at(x, knob, parts.fixed_bit(value, 10)) * bool(level)

    old = before.get(signal) if signal in now else None
    drawn = parts.arriving(look(now.get(signal)), look(old), DELAY * level)
    # The dark edge shows where one wire only passes over another. A style may light it, too.
    edge = line(
        path, palette.AMBER if lit else parts.DARK, 10 if lit else 9, class_="edge", stroke_linecap="butt"
    )
    if not tap:
        return group(edge, drawn, data_signal=signal)
    area = line(path, "transparent", 12) + at(x, knob - 8, box(56, 40, 12, "transparent", class_="touch"))
    return group(
        area, edge, drawn, data_signal=signal, role="button", aria_label=tap.label, tabindex=0, **tap.marks
    )


def on_felt(
    circuit: Circuit,
    now: Signals,
    before: Signals,
    taps: Taps = UNTAPPABLE,
    lit: Signal | None = None,
    legible: bool = False,
) -> Svg:
    """What differs from `before` changes level by level. An EMPTY slot that cannot be tapped lies face down.

    The `lit` signal's whole wire is picked out, above the others. A `legible` drawing has a size of its own:
    the smallest at which its labels can be read.
    """
    plan, switches = layout(circuit), []
    for signal, name in zip(circuit.letters, circuit.switches, strict=True):
        switch = _switch(signal, name, now.get(signal), before.get(signal), taps.switches)
        switches.append(at(*plan.places[signal], switch, _name(plan.labels[name], 26, palette.PAPER)))
    drawn = [group(*switches, class_="switches" if taps.switches else None)]
    for number, (gate, _inputs_of) in circuit.numbered.items():
        drawn.append(at(*plan.places[number], _slot(number, gate, taps.cards.get(number))))
    for (name, signal), place in zip(circuit.lamps, plan.lamps, strict=True):
        lamp = parts.lamp(now.get(signal), before.get(signal), DELAY * (plan.levels.get(signal, 0) + 1))
        label = _name(plan.labels[name], -40 - plan.labels[name].height, palette.PAPER)
        drawn.append(at(*place, _tappable(taps.lamps.get(name), (TOUCH, TOUCH), lamp), label))
    drawn += _sockets(circuit, plan, palette.AMBER, parts.DARK)
    # The signals keep their order whatever their values, so that the keyboard meets them in the same one.
    for signal in sorted([*circuit.letters, *circuit.numbered], key=lambda each: each == lit):
        drawn.append(_signal(plan, signal, now, before, taps.signals.get(signal), signal == lit))
    for number, pin, _fed, (x, y) in _inputs(circuit, plan):
        if tap := taps.inputs.get((number, pin)):
            middle = plan.places[number][0]
            drawn.append(at(middle + 1.5 * (x - middle), y + 6, _tappable(tap, (TOUCH / 2, 44))))
    area = _area(circuit, plan, TOUCH / 2 if taps.switches else 20, TOUCH / 2, 40, 26)
    size = {"width": round(LEGIBLE * area[2]), "height": round(LEGIBLE * area[3])} if legible else {}
    return svg(area, *drawn, role="group", aria_label=_("Circuit"), class_="circuit", **size)


def paper_area(circuit: Circuit) -> Area:
    return _area(circuit, layout(circuit), 36, 18, 12, 10)


def on_paper(circuit: Circuit, given: Signals | None = None) -> Svg:
    """With the values that are `given` for its switches. An EMPTY slot is left to be filled in."""
    plan, ink = layout(circuit), palette.INK
    drawn = [_wire(_path(wire), wire.joints, ink, 2) for wire in plan.wires.values()]
    for signal, name in zip(circuit.letters, circuit.switches, strict=True):
        start = line(f"M0 0V{-SWITCH_RADIUS}", ink, 2) + dot(0, 0, 5, ink)
        if given:
            start += dot(0, -6, 13, palette.PAPER, stroke=ink, stroke_width=2) + text(
                0, -6, given[signal], 20
            )
        drawn.append(at(*plan.places[signal], start, _name(plan.labels[name], 10, ink)))
    for number, (gate, _inputs_of) in circuit.numbered.items():
        gap = _gap(ink, palette.PAPER) + text(-20, -20, number, 16)
        drawn.append(at(*plan.places[number], gap if gate == EMPTY else tile(gate, ink)))
    lamp = dot(0, 8, 14, palette.PAPER, stroke=ink, stroke_width=2) + line(
        "M-10 -2L10 18M10 -2L-10 18", ink, 2
    )
    for name, place in zip(circuit.lamp_names, plan.lamps, strict=True):
        drawn.append(at(*place, lamp, _name(plan.labels[name], -12 - plan.labels[name].height, ink)))
    return svg(paper_area(circuit), *drawn, *_sockets(circuit, plan, ink, palette.PAPER))
