from collections import Counter
from itertools import combinations
from random import Random

from bitdeck.games.digit.figures import FIGURES, TURNS, card_of, keys, turn_onto, turned
from bitdeck.games.digit.rules import one_move_from, stick_moves
from tests.support.games import after

FORMS = {turned(figure, turn) for figure in FIGURES.values() for turn in TURNS}
DEAL = "; ".join(f"draw {card}" for card in (1, 2, 3, 4, 5, 6, 7, 9, 11, 15, 16))


def test_connected_figures_of_one_to_seven_sticks():
    assert [len(keys(sticks)) for sticks in range(1, 8)] == [1, 2, 5, 16, 55, 222, 950]


def test_five_sticks_with_mirror_images_apart_and_with_all_orientations_apart():
    assert len({min(turned(form, turn) for turn in TURNS if not turn.mirrored) for form in FORMS}) == 99
    assert len(FORMS) == 372


def test_how_many_moves_apart_the_cards_are():
    def distance(start, goal):
        reached, moves = {start}, 0
        while goal not in reached:
            reached, moves = reached.union(*map(one_move_from, reached)), moves + 1
        return moves

    assert Counter(distance(*pair) for pair in combinations(FIGURES, 2)) == {1: 535, 2: 855, 3: 92, 4: 3}


def test_a_position_has_22_to_47_stick_moves():
    counts = [len(stick_moves(form)) for form in FORMS]
    assert (min(counts), max(counts)) == (22, 47)


def test_every_card_can_be_turned_onto_its_figure():
    assert all(turned(FIGURES[card_of(form)], turn_onto(form)) == form for form in FORMS)


def test_each_wrong_move_has_its_own_reason():
    state = after("digit", DEAL)
    wrong = ["move h5,5 h1,0", "move h0,0 h0,0", "move h0,0 h0,1", "move h0,0 v4,4", "stop", "draw 20"]
    codes = ["no_stick_there", "edge_taken", "edge_taken", "falls_apart", "no_passing", "player_due"]
    assert [state.refusal(move).code for move in wrong] == codes


def test_a_miss_shows_that_only_a_card_drawn_later_can_be_that_figure():
    state = after("digit", f"{DEAL}; move h0,2 v1,0; draw 17")
    missed, rng = card_of(state.board.figure), Random(0)
    hands = [state.view(None).imagine(rng).cards.hands for _ in range(300)]
    assert not any(missed in second for _first, second in hands)
    assert any(missed in first for first, _second in hands)
