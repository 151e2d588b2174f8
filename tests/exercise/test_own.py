"""What an own exercise holds, what is refused, and its benches."""

import json
from random import Random

import pytest

from bitdeck.circuits.gates import GATES
from bitdeck.circuits.table import Table
from bitdeck.circuits.term_reader import read_terms
from bitdeck.circuits.terms import Gated, Terms
from bitdeck.core.errors import BitdeckError
from bitdeck.course.logic.own.exercise import ASKS, OwnExercise, givens_for
from bitdeck.course.logic.own.source import as_text, flipped, read_source, renamed
from bitdeck.course.logic.own.task import right_terms, solvable
from bitdeck.packing import BadLink
from bitdeck.render import task_scene
from bitdeck.tutor.links import AtBench, link_to
from bitdeck.tutor.own import exercise_at
from bitdeck.tutor.tasks import work_on
from tests.support.commands import command
from tests.support.exercises import ALARM, ALARM_COLUMN, MARKUP, VOTE, link, moves

LARGEST = str(Table(tuple("ABCD"), tuple("XYZ"), (0x6B19, 0x1E97, 0x92D4)))
SOURCES = {
    "alarm": ALARM,
    "vote": VOTE,
    "adder": "S = A XOR B; C = A AND B",
    "wire": "Y = A",
    "off": "A * !A",
}
WAYS = [
    (name, ask, given)
    for name, source in SOURCES.items()
    for ask in ASKS
    for given in givens_for(read_source(source), ask)
]


def played(task, tries):
    work = work_on(task)
    for move in tries:
        work, outcome = work_on(task, work.made).tried(move)
    return work, outcome


@pytest.mark.parametrize(("name", "ask", "given"), WAYS)
def test_every_way_of_asking_can_be_solved_and_keeps_the_teachers_words_text(name, ask, given):
    task = link(SOURCES[name], ask=ask, given=given, text=MARKUP)
    solvable(exercise_at(task))
    picture = task_scene.drawn(work_on(task), None)
    assert "<img" not in picture
    assert "{{ 7 * 7 }}" in picture
    assert len(work_on(task).hints()) == 3
    work, outcome = played(task, moves(task))
    assert (work.done, outcome.right) == (True, True)


@pytest.mark.parametrize("ask", ["circuit", "term"])
def test_a_term_may_be_asked_with_other_gates_than_it_has(ask):
    task = link(ask=ask, gates=["nand"])
    assert {word for move in moves(task) for word in move.split()} & set(GATES) == {"NAND"}
    assert played(task, moves(task))[0].done


@pytest.mark.parametrize(("ask", "given"), [("term", "table"), ("term", "text"), ("table", "text")])
def test_the_term_is_not_on_the_page_unless_it_is_given(ask, given):
    assert "Tür OR" in task_scene.drawn(work_on(link(ask="table", given="term")), None)
    assert "Tür OR" not in task_scene.drawn(work_on(link(ask=ask, given=given, text="Guess.")), None)


def test_a_wrong_table_is_shown_its_first_wrong_row():
    task = link(ask="table")
    work, outcome = played(task, [*moves(task)[:-1], "set 1 111 1", "set 1 011 1", "check"])
    assert (work.done, work.moment.now["row"]) == (False, "011")
    assert "1 AND 0 = 0" in outcome.note.text.replace("\xa0", " ")
    with pytest.raises(BitdeckError, match="still missing"):
        played(task, ["set 1 000 1", "check"])


def test_taking_or_for_xor_shows_in_a_table():
    tries = [f"set {bit} {row:03b} 1" for row, bit in enumerate([0, 0, 1, 0, 1, 0, 0, 0])]
    evidence = played(link(ask="table"), [*tries, "check"])[1].evidence
    assert [name for name, seems in evidence.choice.believed.items() if evidence.answer in seems] == [
        "or_as_xor"
    ]


def test_the_largest_table_fits_into_a_request():
    task = link(LARGEST, ask="table", text="Guess.")
    work, _outcome = played(task, moves(task))
    assert work.done
    assert len(work.made) <= 20


def test_terms_are_stored_as_they_are_read():
    rng = Random(0)

    def term(depth):
        gate = rng.choice([*GATES, "XNOR"])
        if not depth or rng.random() < 0.2:
            return rng.choice(["AB", "E", "o", "Tür"])
        return Gated(gate, tuple(term(depth - 1) for _input in range(1 if gate == "NOT" else 2)))

    for _each in range(300):
        terms = (term(4),)
        assert read_terms(as_text(Terms((), ("Y",), terms))).terms == terms
    chain = " + ".join(["A'B"] * 30)
    assert exercise_at(link(chain)).source == read_terms(chain)


def test_however_it_is_typed_the_link_is_the_same():
    assert link("\ufeff Alarm=(Tür|Fenster) && !Schlüssel\r\n\r\n", gates="nicht, und oder") == link(
        gates=["AND", "OR", "NOT"]
    )
    assert exercise_at(f"https://school.test/p/x/#/p/{link()}?lang=de") == exercise_at(link())


def test_a_table_is_clicked_and_renamed():
    table = flipped(flipped(Table(("A", "B"), ("Y",), (0,)), 3, 0), 99, 0)
    assert renamed(table, "Tür, Key", "Y Z") == Table(("Tür", "Key"), ("Y", "Z"), (8, 0))
    assert renamed(table, "A B C", "Y").columns == (0,)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"gates": "AND,OR"}, "switch"),
        ({"gates": []}, "at least one gate"),
        ({"gates": "AND,XNOR"}, "no gate"),
        ({"ask": "draw"}, "ask cannot be"),
        ({"ask": "term", "given": "term"}, "given cannot be"),
        ({"terms": VOTE, "ask": "table"}, "nothing to work from"),
        ({"terms": LARGEST, "gates": "AND OR NOT"}, "room for 14"),
        ({"terms": LARGEST, "ask": "term", "gates": "NAND"}, "short enough"),
        ({"terms": "(" * 500 + "A" + ")" * 500}, "too deeply"),
        ({"terms": "A OR " * 9000}, "too long"),
        ({"text": "x" * 501}, "500 characters"),
        ({"title": 7}, "must be a text"),
        ({"table": VOTE}, "not both"),
        ({"term": "A"}, 'no "term"'),
    ],
)
def test_it_is_refused_with_the_reason(facts, reason):
    with pytest.raises(BitdeckError, match=reason):
        solvable(OwnExercise.read({"terms": ALARM} | facts))


def test_the_largest_table_has_a_term():
    exercise = OwnExercise.read({"table": LARGEST, "ask": "term"})
    assert read_terms("\n".join(right_terms(exercise)), "ABCD").table == exercise.table


@pytest.mark.parametrize("words", ["", "[]", "7", "[" * 5000])
def test_a_link_with_other_words_is_damaged(words):
    with pytest.raises(BadLink):
        work_on(link_to(AtBench("digitalo", "own", words)))


def test_the_command_gives_the_table_the_fewest_gates_and_the_link():
    assert json.loads(command("exercise", ALARM, "--gates", "UND,ODER,NICHT", "--json").stdout) == {
        "inputs": ["Tür", "Fenster", "Schlüssel"],
        "outputs": ["Alarm"],
        "table": [[bit] for bit in ALARM_COLUMN],
        "fewest": 3,
        "ask": "circuit",
        "path": f"/p/{link(gates='AND OR NOT')}",
    }
    assert "Alarm = (Tür OR Fenster) AND (NOT Schlüssel)" in command("exercise", ALARM).stdout


def test_the_command_reads_a_spreadsheets_table_from_standard_input():
    saved = VOTE.replace("\t", ";").replace("\n", "\r\n").encode("utf-8-sig")
    said = json.loads(command("exercise", "-", "--json", stdin=saved).stdout)
    assert (said["fewest"], said["path"]) == (4, f"/p/{link(VOTE)}")


def test_the_command_claims_nothing_where_the_search_gives_out():
    said = json.loads(command("exercise", LARGEST, "--gates", "AND,OR,NOT", "--json").stdout)
    assert (said["fewest"], said["ask"]) == (None, "term")


def test_the_command_points_at_a_mistake():
    run = command("exercise", "Y = A AND (B OR C")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.splitlines()[1:] == ["Y = A AND (B OR C", "          ^"]
