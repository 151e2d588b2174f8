"""A reader who does just what the last hint says and marks, and nothing else."""

import re

import pytest

from bitdeck import catalog
from bitdeck.course.logic.keypad import Keypad
from bitdeck.course.logic.wire import Wire
from bitdeck.plugin.bench import Bench
from bitdeck.plugin.exercise import LEVELS
from bitdeck.plugin.teaching import Question
from bitdeck.tutor.tasks import chapter_named, work_on
from tests.support.games import every_set_up, some_states
from tests.support.tasks import every_chapter, every_kind, some_puzzles, tries


def answer_in(text, work):
    if work.game == "digitalo":
        return "call" if "does not fit" in text else "pass"
    if work.game == "digit":
        return "none" if "do not hold" in text else re.search(r"card (\d+)", text)[1]
    if work.game == "flipflop":
        return "none" if "no pair" in text else text.split()[1]
    bits = (re.search(r"= ([01]{4})\.$", text) or re.match(r"([01]+) =", text))[1]
    return next(answer for answer in work.task.what.choice.answers if answer.endswith(bits))


def move_in(hint, work):
    marks = dict(hint.marks)
    move = marks.get("move") or marks["put"].format(marks.get("pick"))
    # Two NOT cards leave the operator open, and the hint's sum names it.
    longer = [each for each in map(str, work.view.legal()) if each.startswith(f"{move} ")]
    return next((each for each in longer if f" {each.split()[-1]} " in hint.text), move)


def moves_in(hint):
    """At a bench, from its first setting."""
    words, marked = hint.text.replace("\xa0", " "), [move for _mark, move in hint.marks]
    if words.startswith("Only the marked"):
        return [move.replace("flip", "set 1") for move in marked]
    switches = [f"set {bit} {name}" for name, bit in re.findall(r"([ABC]) = ([01])", words)]
    gates = [f"set {gate} {slot}" for gate, slot in re.findall(r"(\w+) in slot (\d)", words)]
    return marked or switches or gates


def moves_told(hint, work):
    """At a bench that is wired, or a keypad: what the words of its last hint say."""
    bench = work.task.what
    letters = dict(zip(bench.wanted.switches, "ABCD", strict=False))
    if isinstance(bench, Keypad):
        keys = re.findall(r"\w+|[()]", hint.text.partition(" = ")[2])
        return [f"key {letters.get(key, key)}" for key in keys] + ["check"]
    told, _colon, signals = hint.text.rstrip(".").partition(": ")
    feeds = [f"feed {letters.get(each, each.removeprefix('card '))}" for each in signals.split(", ") if each]
    then = {"Rewire": ["rewire"], "Take": ["remove"], "Swap": [f"swap {told.split()[-1]}"]}
    return [hint.marks[0][1], *then.get(told.split()[0], []), *feeds]


def follow_at_bench(work):
    if isinstance(work.task.what, Wire | Keypad):
        for _hint in range(20):
            for move in [] if work.done else moves_told(work.hints()[-1], work):
                work = work.tried(move)[0]
        return work.done
    _look, _think, last = work.hints()
    others_off = [f"set 0 {name}" for name in work.task.what.controls if last.text.startswith("Only")]
    for move in [*others_off, *moves_in(last), "check"]:
        if not work.done:
            work, outcome = work.tried(move)
            assert outcome.right is not False, last.text
    return work.done


def follow(reference):
    work, promised = work_on(reference), None
    if isinstance(work.task.what, Bench):
        return follow_at_bench(work)
    while not work.done:
        hints = work.hints()
        last, asked = hints[-1], isinstance(work.task.what, Question)
        assert "cards to come" not in " ".join(hint.text for hint in hints)
        work, outcome = work.tried(promised or (answer_in(last.text, work) if asked else move_in(last, work)))
        assert outcome.right, (reference, last.text)
        assert promised in (None, asked or move_in(last, work))
        following = re.search(r"After that, your (\w+) fits slot (\d+)", last.text)
        promised = following and "lay {} {}".format(*following.groups())
        assert not (work.done and re.search("After that|From there", last.text))
    return work.made


def fewest_moves(work):
    return 0 if work.done else 1 + min(fewest_moves(work.tried(move)[0]) for move in tries(work)[0])


@every_chapter
def test_the_hints_solve_every_step(game, chapter):
    for step in range(len(chapter_named(game, chapter).steps())):
        assert follow(f"{game}.{chapter}.{step + 1}")


@every_kind
@pytest.mark.parametrize("level", LEVELS)
def test_the_hints_solve_every_kind_of_puzzle(game, kind, level):
    assert all(map(follow, some_puzzles(game, kind, level, 40 if kind == "finish" else 8)))


def test_the_hints_take_the_quickest_way():
    assert follow("digitalo.target.2") == ("lay NAND1 3",)
    for link in some_puzzles("digitalo", "finish", 3, 10):
        assert len(follow(link)) == fewest_moves(work_on(link))


@every_set_up
def test_a_plain_hint_speaks_of_nothing_drawn(set_up):
    for state in some_states(set_up, 8):
        for move in state.legal() if state.turn is not None else ():
            for hint in catalog.teaching(state.game).advice.hints(state.view(state.turn), move):
                assert not re.search("marked|This is the", hint.plain)
