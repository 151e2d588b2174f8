"""Flip-Flop's rules and its solver, held to a second, plain version of both."""

from functools import cache
from itertools import combinations
from operator import and_, or_, xor
from random import Random

import pytest

import bitdeck
from bitdeck.bots.search import winnable_seed
from bitdeck.bots.solving import DEALING_POSITIONS, POSITIONS
from bitdeck.carte_binarie.cards import DECK
from bitdeck.games.flipflop import solver
from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.games.flipflop.pairs import ONES, ZEROS, all_pairs, giving
from bitdeck.games.flipflop.tutor import positions
from bitdeck.tables.table import Seat, Table, TableSettings
from bitdeck.tutor.hints import advised

GATES = {"OR": or_, "AND": and_, "XOR": xor}
both_levels = pytest.mark.parametrize("level", ["easy", "hard"])


def plain_moves(stacks, level, cards=52):
    """From the cards' names alone."""
    taken = cards - sum(map(len, stacks))
    wanted = {0, 15} if level == "easy" else {(15, 0)[taken // 2 % 2]}
    for a, b in combinations(sorted(stack[-1] for stack in stacks if stack), 2):
        suits = {a[:-4], b[:-4]} - {"NOT"} or GATES
        if wanted & {GATES[suit](int(a[-4:], 2), int(b[-4:], 2)) for suit in suits}:
            yield f"pair {a} {b}"


def without(stacks, move):
    return tuple(tuple(card for card in stack if card not in move.split()) for stack in stacks)


@cache
def fewest_left(stacks, level):
    ends = [fewest_left(without(stacks, move), level) for move in plain_moves(stacks, level)]
    return min(ends, default=sum(map(len, stacks)))


def stacks_of(board):
    return tuple(tuple(map(str, stack)) for stack in board.stacks)


def played_out(state, bot):
    while not state.over:
        state = state.play(bot.choose(state.view(0)))
    return state


def test_the_number_of_pairs():
    counts = [sum(bool(giving(a, b, (n,))) for a, b in combinations(DECK, 2)) for n in (ZEROS, ONES)]
    assert (*counts, len(all_pairs())) == (231, 174, 375)


@both_levels
@pytest.mark.parametrize(("cards", "depth"), [(52, 8), (20, 4)])
def test_whole_games_follow_the_plain_rules(level, cards, depth):
    rng = Random(level)
    for _game in range(30):
        names = rng.sample(list(map(str, DECK)), cards)
        state = bitdeck.start("flipflop", level=level, cards=cards)
        for name in names:
            assert (state.turn, state.over, state.scores) == (None, False, [cards])
            state = state.play(f"draw {name}")
        stacks = [names[first : first + depth] for first in range(0, cards - 4, depth)]
        stacks += [[name] for name in names[-4:]]
        while legal := list(plain_moves(stacks, level, cards)):
            assert (state.turn, list(map(str, state.legal()))) == (0, legal)
            _pair, a, b = (move := rng.choice(legal)).split()
            state, stacks = state.play(f"PAIR {b} {a}"), without(stacks, move)
        left = sum(map(len, stacks))
        assert (state.over, state.scores, state.winners) == (True, [left], [] if left else [0])


def test_at_the_small_table_a_card_that_was_not_dealt_is_neither_covered_nor_taken():
    state = bitdeck.start("flipflop", cards=20)
    for card in DECK[:20]:
        state = state.play(f"draw {card}")
    with pytest.raises(bitdeck.IllegalMove, match="not in this game"):
        state.play(f"pair {DECK[19]} {DECK[20]}")


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("pair OR1100 OR1100", "same_card"),
        ("pair OR1100 XOR0011", "covered"),
        ("pair OR1100 NOT0011", "already_taken"),
        ("pair OR1100 AND0101", "no_pair"),
        ("pair AND1010 AND0101", "other_jokers_turn"),
    ],
)
def test_a_refusal_gives_its_reason(move, code):
    view = positions.at(
        "OR1100", "XOR0001 OR0011", "NOT0001 NOT0010 AND1010", "XOR0011 AND0101", level="hard"
    )
    assert view.imagine(Random(0)).refusal(move).code == code


@both_levels
def test_the_solver_leaves_as_few_cards_as_trying_everything(level):
    rng, outcomes = Random(level), set()
    for seed in range(25):
        state = bitdeck.dealt(bitdeck.start("flipflop", level=level), seed)
        for move in solver.solve(state.board, DEALING_POSITIONS).line[:17]:
            state = state.play(move)
        while not state.over and (state.scores[0] > 18 or rng.random() < 0.5):
            state = state.play(rng.choice(state.legal()))
        found, fewest = solver.solve(state.board, POSITIONS), fewest_left(stacks_of(state.board), level)
        for move in found.line:
            state = state.play(move)
        assert (found.certain, found.won, found.lost, -found.lead) == (True, not fewest, bool(fewest), fewest)
        assert (state.over, state.scores) == (True, [fewest])
        outcomes.add(found.won)
    assert outcomes == {True, False}


def test_a_hint_says_when_the_table_can_no_longer_be_cleared():
    view = positions.at("OR0011 AND1000", "AND0110", "OR1100", "AND1001 AND0010")
    told = {}
    for move in view.legal():
        if not (after := positions.seen(view.board.without(move))).over:
            lost = bool(fewest_left(stacks_of(after.board), "easy"))
            told[move] = "no longer" in advised(after).notes(after)[0].text
            assert told[move] == lost
    assert set(told.values()) == {True, False}


def test_a_search_that_is_cut_short_is_not_certain():
    assert not solver.solve(bitdeck.dealt(bitdeck.start("flipflop"), 0).board, 5).certain


@both_levels
def test_a_table_deals_only_what_master_clears(level):
    options, start = FlipFlopOptions(level=level), bitdeck.start("flipflop", level=level)
    stubborn = [seed for seed in map(str, range(40)) if winnable_seed("flipflop", options, seed) != seed]
    assert stubborn
    for seed in ["0", *stubborn[:3]]:
        table = Table.new(start, [Seat(0, "master")], "", TableSettings(shuffle=seed), by_lot=False)
        assert solver.solve(table.state.board, DEALING_POSITIONS).won
        assert played_out(table.state, bitdeck.bot("master", 0)).winners == [0]


def test_greedy_keeps_the_most_moves():
    state = bitdeck.dealt(bitdeck.start("flipflop"), 3)
    while not state.over:
        most = max(len(state.play(move).legal()) for move in state.legal())
        state = state.play(bitdeck.bot("greedy", 0).choose(state.view(0)))
        assert len(state.legal()) == most
