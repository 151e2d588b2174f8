"""Circuits, their text form, and the edits that build them."""

from random import Random
from urllib.parse import quote

import pytest

from bitdeck.circuits.circuit import OPEN, Circuit
from bitdeck.circuits.edits import Connect, Feed, Lay, Remove, Swap
from bitdeck.circuits.solving import edited
from bitdeck.circuits.term_reader import read_terms
from bitdeck.circuits.wirings import CHAIN, full_adder
from bitdeck.circuits.words import BadCircuit
from tests.support.circuit_keys import COLUMNS
from tests.support.circuits import random_circuit

ALARM = Circuit.read("Tür.Fenster.Schlüssel~OR.A.B-NOT.C-AND.1.2~Alarm.3")


def value(circuit, signal, row):
    if signal == OPEN or signal.isalpha():
        return None if signal == OPEN else row["ABCD".index(signal)]
    gate, inputs = circuit.cards[int(signal) - 1]
    bits = [value(circuit, each, row) for each in inputs]
    if None in bits:
        return None
    return 1 - bits[0] if gate == "NOT" else int(COLUMNS[gate][2 * bits[0] + bits[1]])


def test_every_signal_has_the_value_that_its_gates_give():
    for seed in range(60):
        circuit = random_circuit(Random(seed), open_share=0.1 * (seed % 2))
        for row in circuit.rows:
            signals = circuit.signals(row)
            for each in (*circuit.letters, *circuit.numbered):
                assert signals.get(each) == value(circuit, each, row)


def test_any_circuit_comes_back_from_its_text():
    for circuit in [CHAIN.empty, *(random_circuit(Random(seed), open_share=0.2) for seed in range(100))]:
        assert Circuit.read(str(circuit)) == circuit
    assert quote(str(full_adder())) == "A.B.C~AND.A.B-XOR.A.B-AND.2.C-XOR.2.C-OR.1.3~Carry.5-Sum.4"


def test_a_circuits_term_has_its_table():
    for circuit in (random_circuit(Random(seed), cards=6) for seed in range(60)):
        assert read_terms(circuit.term(), circuit.switches).table.columns[0] == circuit.table.columns[0]


def test_a_term_that_doubles_at_every_card_stays_short():
    circuit = Circuit.read("A~NAND.A.A-" + "-".join(f"NAND.{n}.{n}" for n in range(1, 14)) + "~Y.14")
    assert len(circuit.term()) < 1000


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no circuit"),
        ("A~" + "NOT.A-" * 999 + "~Y.1", "no circuit"),
        ("A~" + "NOT.A-" * 15 + "~Y.1", "room for 14"),
        ("A~NOT.1~Y.1", "loop"),
        ("A~NOT.2-AND.A.1~Y.0", "loop"),
        ("A~NOT.B~Y.1", 'no signal "B"'),
        ("A~~Y.1", 'no signal "1"'),
        ("A~~Y", "no signal"),
        ("A~NOT.A.A~Y.1", "no gate card"),
        ("A~MAYBE.A.A~Y.1", "no gate card"),
        ("A.B.C.D.F~~Y.0", "1 to 4 switches"),
        ("A~~W.0-X.0-Y.0-Z.0", "1 to 3 lamps"),
        ("A.a~~Y.0", "used twice"),
        ("<b>~~Y.0", "no name"),
        ("und~~Y.0", "is a gate"),
    ],
)
def test_a_text_that_is_no_circuit_is_refused_with_the_cause(text, said):
    with pytest.raises(BadCircuit, match=said):
        Circuit.read(text)


def test_a_circuit_is_built_edit_by_edit():
    half = edited(Circuit.bare(ALARM.table), [Lay("AND", ("A", "B")), Lay("NOT"), Lay("AND", ("1",))])
    assert (half.is_complete, half.terms["3"]) == (False, "(Tür AND Fenster) AND ?")
    assert half.differs_at(ALARM.table) == (0, 0, 0)
    wrong = edited(half, [Feed("2", 0, "C"), Feed("3", 1, "2"), Connect("Alarm", "3")])
    assert wrong.differs_at(ALARM.table) == (0, 1, 0)
    assert Swap("1", "OR").on(wrong) == ALARM


def test_taking_a_card_away_opens_what_it_fed():
    assert str(Remove("1").on(ALARM)) == "Tür.Fenster.Schlüssel~NOT.C-AND.0.1~Alarm.2"
    assert Remove("3").on(ALARM).lamps[0].signal == OPEN


def test_swapping_to_and_from_not_changes_the_number_of_inputs():
    assert Swap("1", "NOT").on(ALARM).cards[0].inputs == ("A",)
    assert Swap("2", "XOR").on(ALARM).cards[1].inputs == ("C", OPEN)


@pytest.mark.parametrize(
    "edit",
    [
        Feed("1", 0, "3"),
        Feed("2", 1, "A"),
        Remove("4"),
        Swap("A", "OR"),
        Connect("Y", "1"),
        Lay("OR", ("9",)),
    ],
)
def test_an_edit_that_cannot_be_made_is_refused(edit):
    with pytest.raises(BadCircuit):
        edit.on(ALARM)
