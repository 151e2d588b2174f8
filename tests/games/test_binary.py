from itertools import permutations
from random import Random

from bitdeck.carte_binarie.cards import CARDS, DECK, OPERATORS
from bitdeck.games.binary.picture import overtaken
from bitdeck.games.binary.sides import draw_for_sides
from tests.support.games import after, playthrough


def test_ordered_pairs_that_can_give_0000_and_1111():
    def results(card, on):
        operators = [card.operator or on.operator] if card.operator or on.operator else OPERATORS
        return {operator.bitwise(card.value, on.value, 4) for operator in operators}

    pairs = [results(*pair) for pair in permutations(DECK, 2)]
    assert (sum(0 in each for each in pairs), sum(15 in each for each in pairs), len(pairs)) == (
        340,
        276,
        2652,
    )


def test_each_wrong_move_has_its_own_reason():
    cards = "AND0001 NOT1011 XOR0111 AND1101 NOT0011 OR1100 NOT0010 OR0101"
    state = after("binary", "; ".join(f"draw {card}" for card in cards.split()))
    wrong = {
        "play OR1100 OR0101": "not_in_hand",
        "play AND0001 OR1100": "not_on_table",
        "play NOT1011 NOT0010": "operator_needed",
        "play AND0001 OR0101 AND": "operator_fixed",
        "bonus AND": "bonus_too_early",
    }
    assert {move: state.refusal(move).code for move in wrong} == wrong


def test_the_seats_exchange_digits_and_the_lead_after_a_deal():
    deals = [
        state
        for state in playthrough("binary match", 0)[1]
        if state.turn is not None and not state.board.played
    ]
    assert [(state.turn, state.board.digit(0)) for state in deals[:2]] == [(1, 0), (0, 1)]


def test_whoever_draws_more_ones_or_else_the_red_card_plays_1():
    draws = [draw_for_sides(Random(seed), 2) for seed in range(100)]
    assert {lots.seats for lots in draws} == {(0, 1), (1, 0)}
    pairs = [(CARDS[zero], CARDS[one]) for _seats, (zero, one) in draws]
    reasons = {(zero.bits.count("1") < one.bits.count("1"), zero.is_red < one.is_red) for zero, one in pairs}
    assert reasons == {(True, False), (False, True), (True, True)}


def test_the_table_shows_a_seats_last_trick_and_every_one_since():
    tricks = []
    for state in playthrough("binary", 0)[1]:
        if state.board.tricks > len(tricks):
            tricks.append(state.board.last[-1])
        for seat in {trick.seat for trick in tricks}:
            shown = [*overtaken(state.board, seat), tricks[-1]]
            assert shown == tricks[-len(shown) :]
            assert [trick.seat == seat for trick in shown] == [True] + [False] * (len(shown) - 1)
