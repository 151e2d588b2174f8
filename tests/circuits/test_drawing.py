"""The one drawing, held to its properties for random circuits."""

from collections import defaultdict
from itertools import combinations, pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from bitdeck import text
from bitdeck.circuits.circuit import OPEN, Circuit
from bitdeck.circuits.wirings import CHAIN, MIRRORED, PYRAMID, full_adder, half_adder, wired
from bitdeck.draw.circuit import Tap, Taps, on_felt, on_paper
from bitdeck.draw.circuit_layout import CARD, LAMP_RADIUS, SWITCH_RADIUS, layout
from tests.support.circuits import random_circuit

CIRCUITS = [
    random_circuit(Random(seed), 14 if seed % 2 else None, 0.15 * (seed % 3 == 0)) for seed in range(240)
]
PHONE = 344  # pixels for the drawing, on a screen that is 360 wide
CLEAR = 10  # between the middles of two wires, or from a wire to a card


def stretches(wire):
    """Each as the box (left, top, right, bottom), which is flat or thin."""
    for (x, y), (other_x, other_y) in (each for run in wire.runs for each in pairwise(run)):
        assert x == other_x or y == other_y
        yield min(x, other_x), min(y, other_y), max(x, other_x), max(y, other_y)


def gap(a, b):
    return max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3])


def cross(a, b):
    """At right angles, and each well past the other."""
    return any(
        flat[0] + CLEAR <= thin[0] == thin[2] <= flat[2] - CLEAR and thin[1] < flat[1] == flat[3] < thin[3]
        for flat, thin in ((a, b), (b, a))
    )


def meetings(circuit):
    lines = [(signal, each) for signal, wire in layout(circuit).wires.items() for each in stretches(wire)]
    return [(a, b) for (one, a), (other, b) in combinations(lines, 2) if one != other and gap(a, b) < 6]


def test_no_two_signals_overlap():
    for circuit in CIRCUITS:
        assert all(cross(a, b) for a, b in meetings(circuit)), circuit


def test_no_wire_runs_under_a_card_and_no_card_lies_on_another():
    for circuit in CIRCUITS:
        plan, half = layout(circuit), CARD / 2
        cards = {
            number: (x - half, y - half, x + half, y + half)
            for number, (x, y) in plan.places.items()
            if number in circuit.numbered
        }
        assert all(gap(a, b) >= 20 for a, b in combinations(cards.values(), 2))
        for signal, wire in plan.wires.items():
            for stretch in stretches(wire):
                for number, card in cards.items():
                    is_its_own = signal in (number, *circuit.numbered[number].inputs)
                    assert gap(stretch, card) >= (0 if is_its_own else CLEAR), circuit


def test_each_wire_is_of_one_piece_and_reaches_what_it_feeds():
    for circuit in CIRCUITS:
        plan, ends = layout(circuit), defaultdict(list)
        for number, card in circuit.numbered.items():
            for signal, x in zip(card.inputs, plan.pins[number], strict=True):
                ends[signal].append((x, plan.places[number][1] + CARD / 2))
        for lamp, (x, y) in zip(circuit.lamps, plan.lamps, strict=True):
            ends[lamp.signal].append((x, y + LAMP_RADIUS))
        assert OPEN not in plan.wires
        for signal, (x, y) in plan.places.items():
            reached = [(x, y - (CARD / 2 if signal in circuit.numbered else SWITCH_RADIUS)) * 2]
            left = set(stretches(plan.wires[signal]))
            for piece in reached:
                touching = {each for each in left if gap(each, piece) <= 0}
                left -= touching
                reached += touching
            assert not left
            assert all(any(gap(end * 2, piece) <= 0 for piece in reached) for end in ends[signal])


def test_every_label_can_be_read_on_a_phone():
    for circuit in CIRCUITS[:120]:
        values = circuit.signals(circuit.rows[-1])
        picture = ElementTree.fromstring(on_felt(circuit, values, values, Taps(switches=True)))
        smallest = min(float(each.get("font-size")) for each in picture.iterfind(".//{*}text"))
        assert smallest * PHONE / float(picture.get("viewBox").split()[2]) >= 11, circuit
        plan = layout(circuit)
        switches = [plan.places[each] for each in circuit.letters]
        for names, places in ((circuit.switches, switches), (circuit.lamp_names, plan.lamps)):
            for (name, (x, _y)), (other, (other_x, _y)) in pairwise(zip(names, places, strict=True)):
                assert other_x - x > (plan.labels[name].width + plan.labels[other].width) / 2


@pytest.mark.parametrize(
    ("circuit", "crossings"),
    [
        (CHAIN, 0),
        (MIRRORED, 0),
        (PYRAMID, 0),
        (wired("AB", "AB A1 1B 23"), 0),
        (half_adder(), 1),
        (full_adder(), 2),
    ],
)
def test_the_classroom_circuits_cross_no_more_wires_than_in_a_textbook(circuit, crossings):
    assert len(meetings(circuit)) == crossings


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_an_adders_lamps_stand_right_above_their_gates(language):
    with text.speaking(language):
        for adder in (half_adder(), full_adder()):
            plan = layout(adder)
            assert [x for x, _y in plan.lamps] == [plan.places[lamp.signal][0] for lamp in adder.lamps]


def test_each_signal_is_one_group_and_every_part_can_carry_its_marks():
    circuit = Circuit.read("Tür.B~AND.A.0-NOT.1~Y.0")

    def tap(name):
        return Tap(f"<{name}>", {"data_move": name})

    taps = Taps(True, {"1": tap("card")}, {"2": tap("signal")}, {("1", 1): tap("input")}, {"Y": tap("lamp")})
    groups = list(ElementTree.fromstring(on_felt(circuit, {"A": 0, "B": 1}, {}, taps, lit="A")).iter())
    assert [each.get("data-signal") for each in groups if each.get("data-signal")] == ["B", "1", "2", "A"]
    assert {each.get("data-move"): each.get("aria-label") for each in groups if each.get("data-move")} == {
        "flip A": "Tür",
        "flip B": "B",
        **{name: f"<{name}>" for name in ("card", "signal", "input", "lamp")},
    }


def test_paper_shows_the_names_the_gates_and_the_given_values():
    picture = ElementTree.fromstring(
        on_paper(Circuit.read("Tür.B~NOR.A.B-SLOT.1.0~Licht.2"), {"A": 1, "B": 0})
    )
    assert [each.text for each in picture.iterfind(".//{*}text")] == [
        "1",
        "Tür",
        "0",
        "B",
        "≥1",
        "NOR",
        "2",
        "Licht",
    ]
