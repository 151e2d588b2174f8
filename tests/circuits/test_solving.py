"""What gates can make, the fewest that do, and the way on from a half-built circuit."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.edits import Connect, Feed, Lay, Remove, Swap
from bitdeck.circuits.gates import GATES
from bitdeck.circuits.reach import why_impossible
from bitdeck.circuits.solving import edited, fewest, way_on
from bitdeck.circuits.table import Table
from bitdeck.circuits.term_reader import read_terms
from bitdeck.circuits.wirings import full_adder, half_adder
from bitdeck.circuits.words import BadCircuit
from bitdeck.core.errors import BadOption
from tests.support.circuits import random_circuit

TABLES = [Table(tuple("ABC"), ("Y",), (column,)) for column in range(256)]
SWITCHES = frozenset([0b11110000, 0b11001100, 0b10101010])
BITWISE = {
    "AND": lambda a, b: a & b,
    "OR": lambda a, b: a | b,
    "XOR": lambda a, b: a ^ b,
    "NAND": lambda a, b: 255 ^ (a & b),
    "NOR": lambda a, b: 255 ^ (a | b),
    "NOT": lambda a, _b: 255 ^ a,
}


def one_gate_from(columns, gates):
    return {BITWISE[gate](a, b) for gate in gates for a, b in product(columns, repeat=2)} - columns


@pytest.mark.parametrize(
    "gates", [each for size in (1, 2, 3) for each in combinations(GATES, size)], ids="+".join
)
def test_a_table_is_refused_exactly_if_no_number_of_cards_makes_it(gates):
    made = set(SWITCHES)
    while len(made) < 256 and (more := one_gate_from(made, gates)):
        made |= more
    assert {table.columns[0] for table in TABLES if not why_impossible(table, gates)} == made


@pytest.mark.parametrize(
    ("term", "gates", "said"),
    [
        ("NOT A", "AND OR XOR", "With all switches off, they can only give 0, but Y is to be 1."),
        ("A XOR B", "AND OR", "With all switches on"),
        ("A AND NOT B OR C", "AND OR", "at (A = 1, B = 0, C = 0), turning B on is to put Y out"),
        ("A AND B", "XOR NOT", "A is to change Y at (A = 0, B = 1), and not at (A = 0, B = 0)"),
        ("A OR B", "AND", "is 1 at (A = 0, B = 0) too"),
        ("A OR B", "NOT", "exactly one switch"),
    ],
)
def test_the_refusal_says_why(term, gates, said):
    with pytest.raises(BadCircuit) as caught:
        fewest(read_terms(term).table, gates.split())
    assert said in str(caught.value).replace("\xa0", " ")


@pytest.mark.parametrize("gates", [[], ["AND", "MAYBE"]])
def test_an_unknown_choice_of_gates_is_refused(gates):
    with pytest.raises(BadOption):
        fewest(TABLES[0], gates)


def test_the_tables_of_three_switches_need_the_known_numbers_of_gates():
    found = [fewest(table) for table in TABLES]
    assert Counter(each.count for each in found) == {0: 3, 1: 19, 2: 81, 3: 117, 4: 36}
    assert [each.circuit.table for each in found] == TABLES


@pytest.mark.slow
def test_and_so_they_do_with_nand_alone():
    counts = Counter(fewest(table, ["NAND"], budget=600_000).count for table in TABLES)
    assert [counts[gates] for gates in range(8)] == [3, 6, 13, 26, 43, 48, 53, 36]


@pytest.mark.parametrize("gates", [GATES, ("AND", "OR", "NOT"), ("NOR",), ("AND", "XOR")], ids="+".join)
def test_two_lamps_need_as_many_gates_as_trying_every_circuit_shows(gates):
    circuits, needs = {SWITCHES}, {}
    for count in range(4):
        circuits = (
            {each | {more} for each in circuits for more in one_gate_from(each, gates)} if count else circuits
        )
        needs = {pair: count for each in circuits for pair in combinations(sorted(each), 2)} | needs
    for pair in Random(0).sample(sorted(needs), 50):
        assert fewest(Table(tuple("ABC"), ("Y", "Z"), pair), gates).count == needs[pair]


def test_the_adders_need_the_textbook_numbers():
    adders = [half_adder().table, full_adder().table]
    assert [fewest(table, gates).count for gates in (GATES, ["NAND"]) for table in adders] == [2, 5, 5, 9]


def test_where_the_search_gives_out_nothing_is_claimed():
    parity = read_terms("A XOR B XOR C XOR D").table
    found = fewest(parity, ["NAND"], budget=10_000)
    assert (found.count, found.circuit.table, len(found.circuit.cards)) == (None, parity, 12)


def test_a_known_circuit_is_never_beaten_by_a_larger_one():
    for seed in range(15):
        known = random_circuit(Random(seed), cards=14)
        found = fewest(known.table, known=known, budget=0).circuit
        assert found.table == known.table
        assert len(found.cards) <= len(
            known.feeding(lamp.signal for lamp in known.lamps) - set(known.letters)
        )


@pytest.mark.parametrize(
    ("cards", "lamp", "way"),
    [
        ("AND.A.B-NOT.C-OR.1.2", "3", []),
        ("AND.A.B-NOT.C-OR.1.2", "0", [Connect("Y", "3")]),
        ("OR.A.B-NOT.C-OR.1.2", "3", [Swap("1", "AND")]),
        ("AND.A.C-NOT.C-OR.1.2", "3", [Feed("1", 1, "B")]),
        ("AND.A.B-NOT.C", "0", [Lay("OR", ("1", "2")), Connect("Y", "3")]),
        ("AND.A.B-NOT.C-OR.2.0", "0", [Feed("3", 1, "1"), Connect("Y", "3")]),
        ("NAND.A.B", "0", [Lay("NAND", ("C", "1")), Connect("Y", "2")]),
    ],
)
def test_the_way_on_starts_from_what_is_built(cards, lamp, way):
    assert way_on(Circuit.read(f"A.B.C~{cards}~Y.{lamp}"), read_terms("A AND B OR NOT C").table) == way


def test_on_a_full_bench_cards_are_taken_away_to_make_room():
    full = Circuit.read("A.B~" + "-".join(["NOT.A"] * 14) + "~Carry.1-Sum.0")
    way = way_on(full, half_adder().table)
    assert [type(edit) for edit in way] == [Remove, Remove, Lay, Lay, Connect, Connect]


@pytest.mark.parametrize("gates", [GATES, ("NAND",), ("AND", "OR", "NOT"), ("AND", "OR")], ids="+".join)
def test_taking_one_hint_after_another_leads_from_any_circuit_to_a_right_one(gates):
    rng = Random(0)
    for _task in range(10):
        circuit = random_circuit(rng, open_share=0.15, gates=gates)
        while (len((known := random_circuit(rng, 7, gates=gates)).switches), len(known.lamps)) != (
            len(circuit.switches),
            len(circuit.lamps),
        ):
            pass
        table = Table(circuit.switches, circuit.lamp_names, known.table.columns)
        for _hint in range(40):
            if not (way := way_on(circuit, table, gates, known)):
                break
            assert edited(circuit, way).makes(table)
            circuit = way[0].on(circuit)
        assert circuit.makes(table)
        assert set(circuit.gates) <= set(gates)
