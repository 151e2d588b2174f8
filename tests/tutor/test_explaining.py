"""A review's reasons, its lines, and what it calls certain."""

import re
from itertools import accumulate, permutations
from random import Random

import pytest

from bitdeck import catalog
from bitdeck.bots.solving import POSITIONS
from bitdeck.tutor import endgame, hints, review
from bitdeck.tutor.lines import lines
from tests.games.test_words import NOTATION
from tests.support.games import after, every_set_up, playthrough, some_states
from tests.tutor.test_review import HANDS, judged


def turns(set_up, seeds=3):
    states = [state for seed in range(seeds) for state in playthrough(set_up, seed)[1]]
    return [state for state in states if state.turn is not None]


def final_lead(state, seat):
    """By brute force on the true cards, to the end of the deal."""
    if state.turn is None:
        return state.board.leads()[seat]
    return (max if state.turn == seat else min)(final_lead(state.play(move), seat) for move in state.legal())


@pytest.mark.parametrize("set_up", ["binary", "binary match"])
def test_binarys_last_round_is_solved_and_nothing_before_it(set_up):
    for state in turns(set_up):
        endings = endgame.endings(state.view(state.turn))
        assert bool(endings) == (state.board.round == 12)
        for move, ending in (endings or {}).items():
            assert ending.lead == final_lead(state.play(move), state.turn)


@every_set_up
def test_nothing_is_certain_that_hidden_cards_could_change(set_up):
    for state in turns(set_up, 1)[-6:]:
        view = state.view(state.turn)
        if endgame.endings(view):
            deals = [state, *(view.imagine(Random(seed)) for seed in range(5))]
            assert len({tuple(map(frozenset, deal.cards.hands)) for deal in deals}) == 1
            assert not state.cards.pile


def test_a_move_that_throws_a_solved_game_away_is_named_and_its_lines_prove_it():
    solved = [(state, endgame.endings(state.view(state.turn))) for state in turns("binary", 25)]
    state, move = next(
        (state, move)
        for state, endings in solved
        for move, ending in (endings or {}).items()
        if ending.share == 0 and max(each.share for each in endings.values()) == 1
    )
    verdict = judged(state, move)
    assert verdict.title == "The losing move"
    assert "certain: with best play, this move turns a win into a loss" in verdict.gist()
    both = lines(state.view(state.turn), move, verdict.better)
    assert both.certain
    assert [line.states[-1].winners for line in both[:2]] == [[state.turn], [1 - state.turn]]


def test_a_deal_that_does_not_end_its_match_settles_points_but_not_the_win():
    state = next(state for state in turns("binary match") if state.board.round == 12)
    endings = endgame.endings(state.view(state.turn))
    best, played = hints.weighed(state.view(state.turn), list(endings)[-1], 0.1)
    assert (best.certain, played.noise, played.lead) == (False, 0, endings[played.move].lead)
    assert 0 < best.chance < 1


def test_flip_flops_review_finds_the_one_move_that_lost_the_game():
    solver, state = catalog.solver("flipflop"), turns("flipflop hard", 1)[0]
    moves = solver.solve(state.board, POSITIONS).line[:-1]
    states = list(accumulate(moves, lambda before, move: before.play(move), initial=state))
    state, move = next(
        (state, move)
        for state in reversed(states)
        for move in state.legal()
        if not solver.solve(state.play(move).board, POSITIONS).won
    )
    verdict = judged(state, move)
    assert (verdict.title, "This is certain" in verdict.gist()) == ("The losing move", True)
    both = lines(state.view(0), move, verdict.better)
    assert (both.certain, [line.states[-1].winners for line in both[:2]]) == (True, [[0], []])
    assert not any(judged(lost, each).better for lost in both.played.states[1:] for each in lost.legal())


def reason(state, move, better):
    return review.reason(state.view(state.turn), state.parse(move), state.parse(better)).text.replace(
        "\xa0", " "
    )


def test_reasons_count_what_the_player_can_count():
    state = after("binary", HANDS)
    # Seat 1 wants 1111. By OR, 1010 takes 0101, 0111 and 1101 in four suits, but AND 0101 is on the table.
    assert "keeps OR 1010, which takes 11 of the 47 unseen cards. XOR 0011 takes 3." in reason(
        state, "play OR1010 OR1100", "play XOR0011 AND0101"
    )
    start = (
        "bits 101; draw OR1; draw NAND1; draw XOR0; draw XOR0; lay OR1 1; draw AND0; discard XOR0; draw NOR1"
    )
    state = after("digitalo", start, bits=3, hand=2)
    assert reason(state, "lay NAND1 2", "lay AND0 2").endswith("NAND with output 1 then fits slot 3.")


def test_a_reason_counts_the_draws_that_would_complete_a_run():
    state = after("digitalo", "bits 110; draw AND1; draw OR1; draw XOR0; draw XOR0", bits=3, hand=2)
    moves = map(state.parse, ("lay OR1 2", "lay AND1 1"))
    *_others, last = catalog.teaching("digitalo").reasons(state.view(0), *moves)
    # 23 cards fit a tip on 1 and 1. A kept OR also tops any of 15 more that fit slot 2.
    assert "after 38 of the 48 unseen cards you could lay 2 gates in a row, instead of after 23" in last.text


@every_set_up
def test_reasons_speak_no_notation_and_lines_start_from_the_players_view(set_up):
    states = [state for state in some_states(set_up, 16) if state.turn is not None and len(state.legal()) > 1]
    for state in states:
        view, reasons = state.view(state.turn), catalog.teaching(state.game).reasons
        for pair in permutations(state.legal()[:3], 2):
            assert not any(re.search(NOTATION, each.text) for each in reasons(view, *pair))
    state = max(states, key=lambda each: len(list(each.board.face_up())))
    move, better = state.legal()[:2]
    both = lines(state.view(state.turn), move, better)
    assert [line.moves[0] for line in both[:2]] == [better, move]
    assert both.better.states[0] == both.played.states[0]
    assert both.better.states[0].view(state.turn) == state.view(state.turn)
    for line in both[:2]:
        assert all(made in before.legal() for before, made in zip(line.states, line.moves, strict=False))
