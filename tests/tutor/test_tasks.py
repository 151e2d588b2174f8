"""Lessons and puzzles. What a puzzle accepts is held to a search through the plain rules."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

import bitdeck
from bitdeck import catalog, text
from bitdeck.course.logic.keypad import Keypad
from bitdeck.course.logic.wire import Wire
from bitdeck.games.digit.figures import card_of
from bitdeck.games.digit.rules import stick_moves
from bitdeck.plugin.exercise import LEVELS
from bitdeck.tutor.tasks import chapter_named, work_on
from tests.support.games import every_set_up, some_states
from tests.support.tasks import KINDS, every_chapter, every_kind, solution, some_puzzles, tries


def walk(reference):
    """Through a task; every wrong try on the way is explained, and changes nothing."""
    work = work_on(reference)
    if isinstance(work.task.what, Wire | Keypad):
        work = work.solved()[0]
        assert work.done
    while not work.done:
        right, wrong = tries(work)
        for attempt in wrong:
            same, outcome = work.tried(attempt)
            assert (same, outcome.right, bool(outcome.note.text)) == (work, False, True)
        assert all(work.tried(attempt)[1].right is not False for attempt in right)
        work = work.tried(right[-1])[0]
    return work


@every_chapter
def test_every_step_can_be_done(game, chapter):
    for step in range(len(chapter_named(game, chapter).steps())):
        assert walk(f"{game}.{chapter}.{step + 1}").step == step + 1


def test_the_four_flips_end_as_in_the_rulebook():
    def pyramids(step):
        return [
            " ".join(card or "." for card in row)
            for row in walk(f"digitalo.not.{step}").view.facts()["pyramids"]
        ]

    assert pyramids(1) == ["AND0 XOR1 . NAND1 . .", "OR1 XOR1 NAND1 NAND0 OR1 ."]
    assert pyramids(2) == ["AND0 . . NAND1 . .", "OR1 . NAND1 NAND0 OR1 ."]
    assert pyramids(3) == ["AND0 . . NAND1 . .", "OR1 . . NAND0 . ."]
    assert pyramids(4) == ["AND0 XOR1 . NAND1 . .", "OR1 XOR1 . OR1 XOR1 ."]


@every_kind
@pytest.mark.parametrize("level", LEVELS)
def test_every_puzzle_can_be_solved(game, kind, level):
    links = some_puzzles(game, kind, level, 12)
    assert len(set(links)) >= 8
    assert all(walk(link).done for link in links)


def again(state):
    """The same seat moves again, with nothing drawn."""
    return replace(state, board=replace(state.board, due=(), turns=2))


@cache
def can_finish(state):
    lays = [move for move in state.legal() if str(move).startswith("lay")]
    return 0 in state.board.finished or any(can_finish(again(state.play(move))) for move in lays)


def can_chain(state):
    laying = {
        after.board.laid: after
        for move in state.legal()
        if (after := state.play(move)).scores[0] > state.scores[0]
    }
    return state.scores[0] == 5 or any(map(can_chain, laying.values()))


def moves_to(figure, card):
    figures, moves = {figure}, 0
    while card not in map(card_of, figures):
        figures, moves = {after for each in figures for after in stick_moves(each).values()}, moves + 1
    return moves


def lead(state):
    return state.scores[0] - state.scores[1]


RIGHT = {
    "finish": lambda state, move: str(move).startswith("lay") and can_finish(again(state.play(move))),
    "flip": lambda state, move: (
        str(move).startswith("not")
        and lead(state.play(move).play("accept"))
        == max(lead(state.play(f"not {bit + 1}").play("accept")) for bit in range(state.board.options.bits))
    ),
    "take": lambda state, move: state.play(move).scores[1] > 0,
    "chain": lambda state, move: state.play(move).scores[0] == 1 and can_chain(state.play(move)),
    "reach": lambda state, move: (
        moves_to(state.play(move).board.figure, state.cards.hands[0][0])
        < moves_to(state.board.figure, state.cards.hands[0][0])
    ),
}


@pytest.mark.parametrize(("game", "kind"), [each for each in KINDS if each[1] in RIGHT])
@pytest.mark.parametrize("level", LEVELS)
def test_exactly_the_right_moves_are_accepted(game, kind, level):
    for work in map(work_on, some_puzzles(game, kind, level, 3)):
        state = work.view.imagine(Random(0))
        assert tries(work)[0] == [str(move) for move in state.legal() if RIGHT[kind](state, move)]


@pytest.mark.parametrize(
    ("game", "kind", "lengths"), [("digitalo", "finish", [2, 3, 4]), ("digit", "reach", [1, 2, 3])]
)
def test_a_higher_level_takes_more_moves(game, kind, lengths):
    shortest = [min(len(solution(link)) for link in some_puzzles(game, kind, level, 10)) for level in LEVELS]
    assert shortest == lengths


@every_set_up
def test_every_move_has_three_hints_in_every_language(set_up):
    for state in some_states(set_up, 16):
        for move in state.legal()[::5] if state.turn is not None else ():
            said = set()
            for language in text.LANGUAGES:
                with text.speaking(language):
                    notes = catalog.teaching(state.game).advice.hints(state.view(state.turn), move)
                said |= {note.text for note in notes}
                assert notes[-1].marks
            assert len(said) == 9


def test_a_typed_answer_is_read_in_any_case_and_a_strange_one_is_refused():
    work = work_on("binary.first.1")
    assert work.tried(" 01 11\n")[0].done
    with pytest.raises(bitdeck.BitdeckError, match="no answer here"):
        work.tried("7")
