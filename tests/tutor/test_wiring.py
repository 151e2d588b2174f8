"""The bench at which a learner wires, the free bench, and the keypad."""

from contextlib import suppress
from itertools import islice, product
from random import Random
from re import findall

import pytest

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.gates import GATES
from bitdeck.circuits.table import Table
from bitdeck.circuits.term_reader import read_terms
from bitdeck.core.errors import BitdeckError
from bitdeck.course.logic.free_bench import CLEAR
from bitdeck.course.logic.keypad import Keypad
from bitdeck.course.logic.wire import Wire
from bitdeck.plugin.teaching import BenchTask
from bitdeck.render import task_scene
from bitdeck.render.scene import Button
from bitdeck.tutor.links import AtBench, link_to
from bitdeck.tutor.tasks import kind_named, work_on
from bitdeck.tutor.work import BenchWork

FREE = link_to(AtBench("digitalo", "free", CLEAR))
XOR = read_terms("A XOR B").table
AND_OR_NOT = "lay AND, feed A, feed B, lay NOT, feed C, lay OR, feed 1, feed 2"


def at(bench):
    return BenchWork.begun("digitalo", BenchTask(bench), "")


def after(work, moves):
    """Each move is a request of its own, which brings only what was made."""
    for move in moves.split(", "):
        work, outcome = work.resumed(work.made).tried(move)
    return work, outcome


def circuit(work):
    return work.moment.now["circuit"]


def shown(work, said=None):
    return task_scene.drawn(work, said, [Button("Next", "more")]).replace("\xa0", " ")


def test_a_card_is_fed_by_whatever_is_tapped_and_the_lamp_follows():
    work, outcome = after(work_on(FREE), "lay AND, flip A, trace B, lay NOT, feed C, lay OR, card 1, trace 2")
    assert (circuit(work), outcome.right) == ("A.B.C~AND.A.B-NOT.C-OR.1.2~Y.3", None)
    assert "Y = (A AND B) OR (NOT C)" in shown(work)


@pytest.mark.parametrize(
    ("moves", "cards"),
    [
        ("card 1, swap NAND", "NAND.A.B-NOT.C-OR.1.2~Y.3"),
        ("card 2, swap AND, feed A", "AND.A.B-AND.C.A-OR.1.2~Y.3"),
        ("card 1, rewire, feed 2, feed 2", "AND.2.2-NOT.C-OR.1.2~Y.3"),
        ("card 1, remove", "NOT.C-OR.0.1~Y.2"),
        ("lamp 1, feed 2", "AND.A.B-NOT.C-OR.1.2~Y.2"),
        ("undo, feed A", "AND.A.B-NOT.C-OR.1.A~Y.3"),
    ],
)
def test_a_card_is_changed_and_every_change_is_undone(moves, cards):
    work = after(work_on(FREE), f"{AND_OR_NOT}, {moves}")[0]
    assert circuit(work) == f"A.B.C~{cards}"
    while work.moment.now["earlier"]:
        work = after(work, "undo")[0]
    assert circuit(work) == CLEAR


def test_a_loop_is_not_offered_and_is_refused():
    work = after(work_on(FREE), f"{AND_OR_NOT}, card 1, rewire")[0]
    assert findall(r'"feed (\w)"', shown(work)) == ["A", "B", "C", "2"]
    with pytest.raises(BitdeckError, match="loop"):
        work.tried("card 3")


def test_the_fifteenth_card_is_refused():
    with pytest.raises(BitdeckError, match="room for 14"):
        after(work_on(FREE), ", ".join(["lay NOT, feed A"] * 15))


def test_the_free_bench_is_renamed_and_its_link_holds_the_circuit():
    work = after(work_on(FREE), f"{AND_OR_NOT}, flip C, name  Tür,Fenster = Alarm Licht")[0]
    assert circuit(work_on(work.link)) == "Tür.Fenster~AND.A.B-NOT.0-OR.1.2~Alarm.3-Licht.0"
    assert circuit(after(work, "undo")[0]) == "A.B.C~AND.A.B-NOT.C-OR.1.2~Y.3"
    for names in ("A B C D E = Y", "A = ", "<b> = Y", "A = a", "A"):
        with pytest.raises(BitdeckError):
            work.tried(f"name {names}")


def test_a_wrong_circuit_is_shown_its_row():
    work, outcome = after(at(Wire("", XOR)), "lay OR, feed A, feed B, check")
    assert (outcome.right, work.moment.now["row"]) == (False, "11")
    assert "With A = 1, B = 1, your circuit gives Y = 1. It should give Y = 0." in shown(work, outcome.note)
    assert outcome.evidence.choice.believed["or_as_xor"] == {"wrong"}


def test_hints_start_from_what_is_built():
    def hint(moves):
        return after(at(Wire("", XOR)), moves)[0].hints()[-1].text

    assert hint("lay XOR, feed B") == "Feed it with: A."
    assert hint("lay OR, feed A, feed B") == "Swap card 1 for XOR."
    assert hint("lay XOR, feed A, feed A") == "Rewire card 1, and feed it with: B, A."


def test_a_solved_task_says_its_gates_and_the_fewest():
    long_way = (
        "lay NOT, feed A, lay OR, feed A, feed B, lay NAND, feed A, feed B, lay AND, feed 2, feed 3, check"
    )
    roundabout = shown(after(at(Wire("", XOR)), long_way)[0])
    assert "It took 3 gates. The fewest that can do it: 1." in roundabout
    assert "Try with fewer" in roundabout
    best = shown(after(at(Wire("", XOR)), "lay XOR, feed A, feed B, check")[0])
    assert "It took 1 gate. Nobody can do it with fewer." in best
    assert "Try with fewer" not in best
    assert after(at(Wire("", XOR, most=2)), long_way)[1].note.text.endswith("with 2 gates, not 3.")


@pytest.mark.parametrize("step", ["rows.6", "stories.4", "adders.3"])
def test_a_lessons_hints_build_the_circuit_that_it_teaches(step):
    bench = work_on(f"digitalo.{step}").task.what
    setting = bench.start
    for move in bench.moves_from(setting)[:-1]:
        setting = bench.moved(setting, move, solved=False)[0]
    assert set(bench.built(setting).columns.values()) == set(bench.known.columns.values())


def test_where_the_search_gives_out_nothing_is_claimed():
    known = read_terms(
        "X = (A XOR B) XOR (C AND D); Y = (A OR C) XOR (B NAND D); Z = (A AND D) NOR (B XOR C)"
    ).circuit()
    bench = Wire("", known.table, known=known)
    assert bench.remark({**bench.start, "circuit": str(known)}) == "It took 9 gates."


@pytest.mark.parametrize("step", ["wiring.4", "stories.4", "nands.4", "adders.1", "adders.3"])
def test_after_any_taps_the_bench_is_drawn_and_its_hints_lead_on(step):
    rng = Random(step)
    for _learner in range(3):
        work = work_on(f"digitalo.{step}")
        for _tap in range(25):
            offered = [move for move in findall(r'data-move="([^"]*)"', shown(work)) if move != "check"]
            with suppress(BitdeckError):
                work = after(work, rng.choice(offered))[0]
        assert len(work.hints()) == 3
        assert work.solved()[0].done


@pytest.mark.parametrize(
    "made",
    [
        "circuit=A.B~XOR.A.B~Y.1",
        "circuit=A~~Y.0",
        "circuit=",
        "row=2",
        "held=feeding 9",
        "lit=Z",
        "x=1",
        "solved",
    ],
)
def test_a_setting_that_the_bench_cannot_reach_is_refused(made):
    with pytest.raises(BitdeckError):
        at(Wire("", XOR, ["NAND"])).resumed([made])


def test_undo_brings_no_gate_that_is_not_allowed():
    with pytest.raises(BitdeckError):
        at(Wire("", XOR, ["NAND"])).resumed(["earlier=A.B~XOR.A.B~Y.1"]).tried("undo")


@pytest.mark.parametrize(
    ("keys", "right"),
    [
        ("A XOR B", True),
        ("NOT A AND B OR A AND NOT B", True),
        ("( B OR A ) AND NOT ( A AND B )", True),
        ("A OR B", False),
        ("A", False),
    ],
)
def test_any_equal_term_is_right(keys, right):
    assert after(at(Keypad("", XOR)), f"key {keys}, key OR, erase, check")[1].right is right


@pytest.mark.parametrize("keys", ["A AND", "( A", "A B", "A )", "A XOR B OR A", "C", "NOR"])
def test_what_is_no_term_is_no_try(keys):
    with pytest.raises(BitdeckError):
        after(at(Keypad("", XOR, ["AND", "OR", "XOR"])), f"key {keys}, check")


def test_a_mistake_is_named_while_typing_but_an_unfinished_term_is_none():
    bench = Keypad("", read_terms("Tür UND Fenster").table)
    assert "A gate is missing before &#34;Fenster&#34;." in shown(after(at(bench), "key A B")[0])
    assert 'class="prompt"' not in shown(after(at(bench), "key ( A AND NOT")[0])


@pytest.mark.parametrize("gates", [GATES, ["NAND"], ["AND", "NOT"]], ids=" ".join)
def test_every_table_of_two_switches_and_two_lamps_is_solved_on_both(gates):
    for kind, column in product((Wire, Keypad), range(16)):
        assert at(kind("", Table(("E", "O"), ("X", "Y"), (column, 6)), gates)).solved()[0].done


def test_the_first_level_has_many_puzzles_with_not():
    circuits = {
        Circuit.read(words.split()[0])
        for words in islice(kind_named("digitalo", "wire").positions(Random(0), 1), 300)
    }
    assert len({each.table for each in circuits if "NOT" in each.gates}) >= 20
