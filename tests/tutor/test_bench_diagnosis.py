"""What tables, circuits and terms tell about a learner's idea of the gates."""

from itertools import product
from random import Random

import pytest

from bitdeck.course.logic.benches import Fill
from bitdeck.tutor.diagnosis import Beliefs
from bitdeck.tutor.tasks import chapter_named, work_on
from tests.support.circuit_keys import outputs
from tests.support.tasks import some_puzzles

MIX_UPS = {
    "or_as_xor": {"OR": "XOR", "NOR": "XNOR"},
    "xor_as_or": {"XOR": "OR"},
    "and_or": {"AND": "OR", "OR": "AND", "NAND": "NOR", "NOR": "NAND"},
    "negation": {"NAND": "AND", "NOR": "OR"},
}


def filled_in(reference, flaw=None, slips=lambda: False):
    """The evidence of a table that is worked out with a misconception, or with slips in single rows."""
    bench = work_on(reference).task.what
    wires = [card.inputs for card in bench.circuit.cards]
    gates = [MIX_UPS.get(flaw, {}).get(gate, gate) for gate in bench.circuit.gates]
    cells = [f"{key}={int(outputs(wires, gates, row)[-1]) ^ slips()}" for key, row in bench.rows.items()]
    return work_on(reference, cells).tried("check")[1].evidence


def diagnoses(evidence):
    """After each try."""
    beliefs = Beliefs()
    for each in evidence:
        beliefs = beliefs.after(each.choice, each.answer)
        yield beliefs.diagnosis


@pytest.mark.parametrize(
    ("flaw", "level"), [("or_as_xor", 1), ("and_or", 1), ("xor_as_or", 2), ("negation", 3)]
)
def test_sixteen_tables_show_a_misconception(flaw, level):
    found = diagnoses(filled_in(link, flaw) for link in some_puzzles("digitalo", "read", level, 16))
    assert set(found) == {None, flaw}


def test_the_lessons_on_gates_show_it_too():
    steps = [
        f"digitalo.{name}.{number}"
        for name in ("and", "or", "xor", "inverter", "nand", "nor")
        for number, step in enumerate(chapter_named("digitalo", name).steps(), start=1)
        if isinstance(step.what, Fill)
    ]
    assert list(diagnoses(filled_in(step, "or_as_xor") for step in steps))[-1] == "or_as_xor"


def test_right_tables_clear_a_misconception():
    links = some_puzzles("digitalo", "read", 1, 16)
    found = list(diagnoses(filled_in(link, flaw) for flaw in ("or_as_xor", None) for link in links))
    assert (found[15], found[23]) == ("or_as_xor", None)


@pytest.mark.parametrize("rate", [0.05, 0.15, 0.5])
def test_whoever_slips_at_random_is_not_diagnosed(rate):
    rng = Random(rate)
    for level in [1, 2, 3] * 5:
        links = some_puzzles("digitalo", "read", level, 16)
        assert not any(diagnoses(filled_in(link, None, lambda: rng.random() < rate) for link in links))


@pytest.mark.parametrize(
    ("step", "made", "move", "signs", "against"),
    [
        ("xor.4", ["1=OR"], "check", {"or_as_xor"}, set()),
        ("nor.4", ["1=NOR"], "check", set(), {"and_or"}),
        ("or.4", ["1=OR"], "check", set(), {"and_or"}),  # with no XOR on offer, OR is the best for anyone
        ("or.4", ["1=AND"], "check", {"and_or"}, set()),
        ("allnand.5", [], "answer 2", {"or_as_xor"}, set()),
        ("allnand.3", [], "answer 2", set(), {"and_or"}),
    ],
)
def test_choosing_a_gate_speaks_for_or_against_a_misconception(step, made, move, signs, against):
    evidence = work_on(f"digitalo.{step}", made).tried(move)[1].evidence
    leading_here = {
        name for name, believed in evidence.choice.believed.items() if evidence.answer in believed
    }
    assert (set() if evidence.right else leading_here) == signs
    assert (set(evidence.choice.believed) - leading_here if evidence.right else set()) == against


def test_copying_a_term_tells_nothing():
    for first, second in product(("AND", "OR"), repeat=2):
        outcome = work_on("digitalo.terms.4", [f"1={first}", f"2={second}"]).tried("check")[1]
        assert not outcome.evidence.choice.believed
