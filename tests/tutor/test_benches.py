"""Tasks at a bench. What they accept is held to plain arithmetic, over every setting."""

import re
from itertools import combinations, islice, pairwise, product
from random import Random

import pytest

from bitdeck import catalog, text
from bitdeck.circuits.wirings import full_adder, half_adder
from bitdeck.course.logic.benches import Build, Fill, Name
from bitdeck.course.numbers.benches import Add, Make, Pick, Ripple
from bitdeck.plugin.bench import NoSuchAnswer
from bitdeck.plugin.exercise import LEVELS
from bitdeck.render import task_scene
from bitdeck.render.scene import Button
from bitdeck.tutor.diagnosis import Beliefs
from bitdeck.tutor.links import AtBench
from bitdeck.tutor.puzzles import Puzzles
from bitdeck.tutor.tasks import chapter_named, kind_named, work_on
from tests.support.circuit_keys import outputs
from tests.support.tasks import BENCH_CHAPTERS, BENCH_KINDS, some_puzzles

STEPS = [
    f"{game}.{name}.{step + 1}"
    for game, name in BENCH_CHAPTERS
    for step in range(len(chapter_named(game, name).steps()))
]
LINKS = [link for kind in BENCH_KINDS for level in LEVELS for link in some_puzzles(*kind, level, 3)]


def tasks(kind):
    found = [(each, bench) for each in STEPS + LINKS if isinstance(bench := work_on(each).task.what, kind)]
    assert found
    return found


def handed_in(reference, setting, move="check"):
    return work_on(reference, [f"{name}={value}" for name, value in setting.items()]).tried(move)


def lamps(wiring, gates, row):
    bits = outputs([card.inputs for card in wiring.cards], gates, row)
    return [bits[int(lamp.signal) - 1] for lamp in wiring.lamps]


def failing(wiring, gates, other):
    return [row for row in wiring.rows if lamps(wiring, gates, row) != lamps(other, other.gates, row)]


def switches(work):
    return tuple(int(work.moment.now[name]) for name in work.task.what.circuit.letters)


def test_the_adders_add():
    for adder in (half_adder(), full_adder()):
        assert [2 * carry + bit for carry, bit in map(adder.lit, adder.rows)] == list(map(sum, adder.rows))


def test_the_full_adder_has_the_textbook_terms():
    assert list(map(full_adder().term, (0, 1))) == ["(A AND B) OR ((A XOR B) AND C)", "(A XOR B) XOR C"]


def test_every_right_filling_is_accepted_and_a_wrong_one_is_shown_its_first_wrong_row():
    accepted = {}
    for reference, bench in tasks(Build):
        for gates in product(bench.cards, repeat=len(bench.open)):
            work, outcome = handed_in(reference, dict(zip(bench.open, gates, strict=True)))
            wrong = failing(bench.circuit, bench.circuit.gates[: -len(gates)] + gates, bench.circuit)
            assert outcome.right == work.done == (not wrong)
            if wrong:
                assert switches(work) == wrong[0]
            else:
                accepted.setdefault(reference, set()).add(gates)
    assert accepted["digitalo.full.3"] == {("OR",), ("XOR",)}
    assert accepted["digitalo.allnand.4"] == {("OR", "NAND", "AND"), ("NAND", "OR", "AND")}


def test_a_table_with_one_wrong_cell_is_shown_that_row():
    for reference, bench in tasks(Fill):
        right = {key: lamps(bench.circuit, bench.circuit.gates, row)[0] for key, row in bench.rows.items()}
        assert handed_in(reference, right)[1].right
        for key, row in bench.rows.items():
            work, outcome = handed_in(reference, right | {key: "10"[int(right[key])]})
            assert (outcome.right, switches(work)) == (False, row)


def test_one_term_is_right_and_each_other_is_shown_a_row_where_it_differs():
    for reference, bench in tasks(Name):
        wrong = {key: failing(each, each.gates, bench.circuit) for key, each in bench.offered.items()}
        assert [bool(rows) for rows in wrong.values()].count(False) == 1 < len(wrong)
        for key, rows in wrong.items():
            work, outcome = handed_in(reference, {}, f"answer {key}")
            assert switches(work) == rows[0] if rows else outcome.right


def test_only_the_right_number_is_accepted():
    for _reference, bench in tasks(Make | Add | Ripple):
        names = [name for name in bench.controls if not name.startswith("carry")]
        for bits in product("01", repeat=len(names)):
            setting = {**bench.start, **dict(zip(names, bits, strict=True))}
            worth = sum(int(name.lstrip("AB")) for name in names if setting[name] == "1")
            if isinstance(bench, Ripple):
                wanted = bench.total - bench.a * (bench.switched == "B")
            else:
                wanted = bench.number if isinstance(bench, Make) else bench.a + bench.b
            assert bench.is_right(setting) == (worth == wanted)
    for reference, bench in tasks(Pick):
        assert [n for n in bench.offered if handed_in(reference, {}, f"answer {n}")[1].right] == [
            bench.number
        ]


def test_a_wrong_sum_is_shown_its_lowest_wrong_column():
    _work, outcome = handed_in("binary.adding.4", {"4": "1"})
    assert outcome.note.text.endswith("With the carry, 1 + 1 + 1 = 11. Write 1, carry 1.")


def test_a_failed_row_is_drawn_with_its_signals():
    work, outcome = handed_in("digitalo.or.4", {"1": "AND"})
    picture = task_scene.drawn(work, outcome.note).replace("\xa0", " ")
    assert "With A = 0, B = 1, your circuit gives Y = 0. It should give Y = 1." in picture
    assert re.findall(r'aria-checked="(\w+)"', picture) == ["false", "true"]
    assert re.findall(r'class="failed"[^>]*>\s*<td>(.)</td><td>(.)', picture) == [("0", "1")]


def test_a_finished_circuit_lights_up_and_is_cheered_once():
    work, said = work_on("digitalo.full.4").solved()
    assert switches(work) == (1, 1, 1)
    assert 'data-finale="solved"' in task_scene.drawn(work, said)
    assert "data-finale" not in task_scene.drawn(work.tried("flip A")[0], None)


def test_a_kind_with_few_puzzles_does_not_repeat_one_at_once():
    puzzles, kind = Puzzles(Random(0)), kind_named("digitalo", "read")
    links = [puzzles.next(kind, 1, Beliefs()) for _puzzle in range(60)]
    assert all(link != following for link, following in pairwise(links))


def test_a_carry_reaches_each_adder_later_than_the_one_before():
    picture = task_scene.drawn(work_on("binary.adder.3").tried("flip B1")[0], None)
    waits = re.findall(r'data-appear="(\d+)"><circle cx="-36"', picture)
    assert len(set(waits)) == 3
    assert waits == sorted(waits, key=int)


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_every_task_begins_unsolved_and_is_drawn_before_and_after(language):
    with text.speaking(language):
        for work in map(work_on, STEPS + LINKS[::3]):
            assert work.task.what.checked or not work.task.what.is_right(work.moment.now)
            assert "data-move" in task_scene.drawn(work, None)
            assert "onward" in task_scene.drawn(*work.solved(), [Button("Next", "more")])


def test_setting_is_no_try_and_only_the_switches_work_afterwards():
    work, outcome = work_on("digitalo.half.2").tried(" SET xor 1\n")
    assert (outcome.right, work.made) == (None, ("1=XOR",))
    work, outcome = work_on("digitalo.half.2", work.tried("check")[0].made).tried("flip a")
    assert (outcome.right, work.done, switches(work)) == (None, True, (1, 1))
    for move in ("check", "set AND 1"):
        with pytest.raises(NoSuchAnswer):
            work.tried(move)


@pytest.mark.parametrize(
    "move", ["", "check", "flip 1", "flip Z", "set NOR 1", "set ? 1", "answer 1", "lay AND 1"]
)
def test_a_move_that_makes_no_sense_is_refused(move):
    with pytest.raises(NoSuchAnswer):
        work_on("digitalo.half.2").tried(move)


@pytest.mark.parametrize("made", ["solved", "1=NOR", "A", "Z=1", "A=2"])
def test_a_setting_that_makes_no_sense_is_refused(made):
    with pytest.raises(NoSuchAnswer):
        work_on("digitalo.half.2", [made])


def test_circuits_keep_to_any_choice_of_gates():
    game = catalog.game("digitalo")
    (build,) = [each for each in game.exercises if each.__name__ == "build_circuit"]
    for gates, level in product(combinations(game.gates, 2), LEVELS):
        assert set(" ".join(build(Random(0), level, gates).solution).split()) <= set(gates)
        kind = kind_named("digitalo", "term")
        for setup in islice(kind.positions(Random(0), level, gates), 3):
            offered = kind.task(setup).what.offered.values()
            assert len(offered) > 1
            assert {gate for each in offered for gate in each.gates} <= set(gates)


def test_puzzles_keep_the_fingerprints_that_learners_have_stored():
    assert AtBench("digitalo", "read", "chain AND OR / AND OR").fingerprint == "8a39142d"
    assert AtBench("binary", "convert", "make 9 4").fingerprint == "fc826119"
