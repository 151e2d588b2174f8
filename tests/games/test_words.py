"""What the table says: an ending's real reason, and no notation."""

import re
from dataclasses import replace

import pytest

from bitdeck import catalog
from bitdeck.render.templates import keep_gates
from tests.support.games import SET_UPS, after, every_set_up, playthrough, some_states

NOTATION = r"[A-Z]\d|\b[hv]-?\d"

# With two bits, one gate is a whole pyramid. Seat 0 sees 1 1 and wants 1; seat 1 sees 0 0 and wants 0.
TINY = {"level": "hard", "bits": 2, "hand": 1}


def ending(state):
    assert state.over
    return catalog.game(state.game).words.ending(state.view(None))


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("lay OR1 1", "lay OR0 1", "in the same round"),
        ("lay OR1 1", "discard OR1", "The first finished pyramid wins."),
        ("lay OR1 1", "lay NOR1 1", "only one has its target"),
        ("lay XOR0 1", "lay OR0 1", "only one has its target"),
        ("lay XOR0 1", "discard OR1", "no full pyramid has its target"),
        ("discard OR0", "discard OR1", "no pyramid is finished"),
    ],
)
def test_digitalo_says_why_it_ended(first, second, reason):
    moves = (
        f"bits 11; draw {first.split()[1]}; draw {second.split()[1]}; {first}; draw AND0; {second}; draw AND0"
    )
    assert reason in ending(after("digitalo", moves, max_rounds=1, **TINY))


def test_a_winner_whose_pyramid_fell_afterwards_is_explained():
    moves = "bits 11; draw AND1; draw NOT; lay AND1 1; draw AND0; not 1; accept; draw AND0"
    state = after("digitalo", moves, **TINY)
    assert (state.winners, state.scores) == ([0], [0, 0])
    assert "a NOT has hit it since" in ending(state)


def test_digit_says_what_decided():
    plus, standard = (playthrough(set_up, 0)[1][-1] for set_up in ("digit open", "digit"))

    def with_board(state, **changes):
        return ending(replace(state, board=replace(state.board, **changes)))

    assert with_board(plus, laid=((1,), (2,))) == "The pile has run out. The lead is shared."
    assert with_board(plus, laid=((1,), ())) == "The pile has run out. Most cards laid down wins."
    assert with_board(standard, ended=False, misses=100, held=(2, 1)).endswith("Fewest cards left wins.")
    gift = standard.board.last._replace(seat=0, laid_by=1)
    assert with_board(standard, ended=True, last=gift).startswith("An opponent made the figure")


def prompt(state):
    return catalog.game(state.game).words.prompt(state.view(state.turn))


def test_digitalo_tells_of_the_target_and_of_a_not_in_hand():
    second_round = "bits 1111; draw OR0; draw NOR1; discard OR0; draw OR0; lay NOR1 1; draw NOR1"
    assert "your target, 1" in prompt(after("digitalo", second_round, level="hard", hand=1))
    third_round = f"{second_round}; discard OR0; draw NOT; lay NOR1 2; draw OR0"
    assert "turn a bit over with NOT" in prompt(after("digitalo", third_round, level="hard", hand=1))


def test_binary_tells_of_not_cards_in_its_first_deal_only():
    told = {
        (state.board.deal, prompt(state).partition(". ")[2])
        for seed in range(5)
        for state in playthrough("binary match", seed)[1]
        if state.turn is not None and "NOT" in prompt(state)
    }
    assert {deal for deal, _rule in told} == {1}
    assert len(told) == 2


def test_a_binary_match_names_its_goal():
    assert ending(playthrough("binary match", 0)[1][-1]).startswith("The goal of 100 points")


@every_set_up
def test_the_log_speaks_no_notation(set_up):
    words = catalog.game(SET_UPS[set_up][0]).words
    moves, states = playthrough(set_up, 0)
    for move, before, state in zip(moves, states, states[1:], strict=False):
        if before.turn is not None:
            assert not re.search(NOTATION, words.tell(move, state.view(None), "ABCD"[: state.seats]))


@every_set_up
def test_no_hint_speaks_notation(set_up):
    teaching = catalog.game(SET_UPS[set_up][0]).teaching
    for state in some_states(set_up, 6) if teaching else ():
        for move in state.legal()[:8] if state.turn is not None else ():
            for hint in teaching.advice.hints(state.view(state.turn), move):
                assert not re.search(NOTATION, hint.text)


def test_gate_names_are_kept_from_a_translator_and_the_rest_stays_text():
    assert keep_gates("<b>: XOR, NORA") == '&lt;b&gt;: <span translate="no">XOR</span>, NORA'
