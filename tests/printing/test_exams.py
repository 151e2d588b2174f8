import pickle
import subprocess
import sys
from random import Random

import pytest

from bitdeck import text
from bitdeck.classroom.ready import UNIT, ready_plans
from bitdeck.core.errors import BadOption
from bitdeck.course.logic.paper import de_morgan
from bitdeck.course.numbers.paper import full_adder, half_adder, ripple_adder
from bitdeck.draw import symbols
from bitdeck.plugin.exercise import Exercise, Picture
from bitdeck.printing.exam import Task, pairs, tasks_from
from bitdeck.printing.options import ExamOptions
from bitdeck.printing.order import Order, new_exam_number
from bitdeck.printing.press import printed
from tests.support.pdfs import squeezed, texts

NUMBER = "8147-2929-3016-8228"
DOT = Picture('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>', 5)


def tasks_of(lessons=UNIT, length=2):
    return tasks_from([ready_plans()[name].sheet_exercises() for name in lessons], length)


def pdf_of(tasks, part="exercises", number=NUMBER, language="en", title=""):
    with text.speaking(language), symbols.drawn_in(symbols.usual_style(language)):
        return printed(Order.of_exam(tasks, ExamOptions(part=part), title, number))


def counting(rng, level):
    """Its answers have one to three parts."""
    numbers = rng.sample(range(100), rng.randint(1, 3))
    return Exercise(f"Say {numbers}", [[DOT]], "Said", {"numbers": numbers}, tuple(map(str, numbers)))


def always_the_same(rng, level):
    return Exercise("What is #1 + *1*?", [[DOT]], "Two", {}, ("2",))


def test_a_test_has_so_many_tasks_from_each_lesson_and_goes_through_their_kinds():
    for name, plan in ready_plans().items():
        if plan.worksheet:
            offered = plan.sheet_exercises()
            assert {task.make for task in tasks_of([name], 6)} == {make for _level, make in offered}
            for length in range(1, 7):
                assert len(tasks := tasks_of([name], length)) == length
                assert set(tasks) <= set(offered)


def test_the_versions_have_as_much_to_do_and_other_answers():
    for a, b in pairs([Task(1, counting)] * 30, NUMBER):
        assert len(a.solution) == len(b.solution)
        assert a.solution != b.solution


def test_a_neighbours_sheet_is_of_no_use_in_the_unit():
    rng = Random(1)
    for _test in range(5):
        assert all(a.solution != b.solution for a, b in pairs(tasks_of(length=3), str(rng.random())))


def test_the_versions_ask_for_an_adders_terms_in_other_letters():
    for number in range(50):
        for a, b in pairs([Task(3, half_adder), Task(3, full_adder)], str(number)):
            assert not {*a.given["names"]} & {*b.given["names"]}
            assert f"bits {a.given['names'][0]}" in a.question


def test_the_versions_have_as_many_carries_and_differ_in_more_than_a_terms_letters():
    def carries(a, b):
        return ((a + b) ^ a ^ b).bit_count()

    for number in range(30):
        sums, terms = pairs([Task(1, ripple_adder), Task(1, de_morgan)], str(number))
        assert carries(**sums[0].given) == carries(**sums[1].given) > 0
        assert sorted("AND" in each.given["inside"] for each in terms) == [False, True]


def test_a_number_gives_the_same_test_in_every_language_and_another_number_another():
    def asked(language, style, number):
        with text.speaking(language), symbols.drawn_in(style):
            return [each.given for pair in pairs(tasks_of(), number) for each in pair]

    assert asked("en", "ansi", NUMBER) == asked("de", "iec-german", NUMBER) != asked("en", "ansi", "1" * 16)


def test_the_sheets_have_marks_and_only_the_key_has_answers_and_number():
    tasks = [Task(1, counting), Task(3, always_the_same)]
    a, blank, b = texts(pdf_of(tasks))
    (key,) = texts(pdf_of(tasks, "key"))
    assert blank == ""  # so that B is not printed on the back of A
    label = key.rpartition("Bitdeck")[2]
    for sheet in (a, b):
        assert all(squeezed(words) in sheet for words in ("Total marks / 6", "/ 2", "*1*? / 4", label))
        assert not any(secret in sheet for secret in ("Two", "Said", *NUMBER.split("-")))
    assert key.count(squeezed("1. Said 2 2. Two 4 Total marks 6")) == 2
    assert NUMBER in key
    assert label not in texts(pdf_of(tasks, "key", "1" * 16))[0]


def in_words(rng, level):
    return Exercise("What is a bit?", [], "0 or 1", {}, ("0 or 1",))


def test_a_fresh_worker_translates_the_games_tasks_too():
    with text.speaking("de"):
        order = Order.of_exam(tasks_of(["bits"]), ExamOptions(), "", NUMBER)
    worker = (
        "import pickle, sys; from bitdeck.printing.job import job_for; "
        "print(ascii(job_for(pickle.load(sys.stdin.buffer)).data))"
    )
    job = subprocess.check_output([sys.executable, "-c", worker], input=pickle.dumps(order))
    assert b"Rechne diese" in job


def test_a_task_needs_no_picture():
    assert squeezed("What is a bit? / 2 Answer") in texts(pdf_of([Task(1, in_words)]))[0]


def test_each_version_counts_its_own_pages_and_begins_on_a_new_sheet():
    ends = [page[-9:] for page in texts(pdf_of([Task(1, in_words)] * 20))]
    assert ends == ["VersionA1", "VersionA2", "VersionA3", "", "VersionB1", "VersionB2", "VersionB3"]


def test_the_longest_key_loses_no_line():
    key = "".join(texts(pdf_of([Task(1, always_the_same)] * 60, "key")))
    assert key.count("Two") == 120


@pytest.mark.parametrize("typed", [" 8147 2929 3016 8228\n", "8147292930168228", "8147–2929–3016–8228."])
def test_a_number_may_be_typed_in_any_way(typed):
    assert Order.of_exam([], ExamOptions(), "", typed).seed == NUMBER


@pytest.mark.parametrize("typed", ["", "7", "Class 7b", NUMBER[:-1], NUMBER + "1"])
def test_a_number_that_could_be_guessed_or_has_lost_a_digit_is_refused(typed):
    with pytest.raises(BadOption, match="16 digits"):
        Order.of_exam([], ExamOptions(), "", typed)


def test_every_digit_of_a_new_number_is_drawn():
    numbers = [new_exam_number().replace("-", "") for _number in range(400)]
    assert [len(set(place)) for place in zip(*numbers, strict=True)] == [10] * 16
