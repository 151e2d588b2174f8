from random import Random

import pytest

import bitdeck
from bitdeck.games.digitalo.cards import CARDS
from bitdeck.games.digitalo.pyramid import Pyramid
from tests.support.games import after


def pyramid(bits, cards):
    return Pyramid(tuple(map(int, bits)), tuple(CARDS.get(name) for name in cards.replace("/", "").split()))


def test_a_gate_with_no_input_left_falls_after_those_it_stood_on():
    settled, fallen = pyramid("1101", "OR1 XOR1 NAND1 / NAND0 OR1 / .").flipped(3).settled()
    assert settled == pyramid("1111", "OR1 . . / NAND0 . / .")
    assert list(fallen) == [2, 3, 5]
    assert not settled.is_active(4)


def test_a_gate_falls_if_no_value_of_its_missing_input_could_make_it_right():
    assert pyramid("001", "AND0 . / AND1").settled()[1] == {3: CARDS["AND1"]}
    assert pyramid("001", "AND0 . / OR1").settled()[1] == {}


def test_a_wrong_output_is_explained_by_the_truth_table_row():
    state = after("digitalo", "bits 0011; draw AND1; draw OR1", hand=1)
    assert str(state.refusal("lay AND1 1")) == "AND gives 0 on 0 and 0, and this card says 1."


def test_each_wrong_move_has_its_own_reason():
    state = after("digitalo", "bits 1101; draw OR1; draw NOT; draw OR1; draw OR1", level="hard", hand=2)
    wrong = {
        "lay XOR1 2": "not_in_hand",
        "lay OR1 0": "no_such_slot",
        "lay OR1 4": "unsupported",
        "lay NOT 1": "not_on_slot",
        "not 5": "no_such_bit",
        "discard NOT": "must_lay",
        "accept": "nothing_to_answer",
    }
    assert {move: state.refusal(move).code for move in wrong} == wrong
    assert [state.play("not 1").refusal(move).code for move in ("lay OR1 1", "counter")] == [
        "answer_due",
        "not_in_hand",
    ]


def test_a_discard_shows_that_no_card_in_that_hand_fitted():
    state = after(
        "digitalo", "bits 1111; draw OR0; draw AND0; draw OR1; draw OR1; discard OR0; draw XOR1", hand=2
    )
    rng = Random(0)
    oldest = {str(state.view(1).imagine(rng).cards.hands[0][0]) for _ in range(200)}
    assert oldest == {"AND0", "OR0", "XOR1", "NAND1", "NOR1"}


@pytest.mark.parametrize(("bits", "copies"), [(6, 5), (7, 8), (8, 11)])
def test_larger_pyramids_get_more_copies(bits, copies):
    assert len(bitdeck.start("digitalo", bits=bits).cards.pile) == 10 * copies


def test_a_deck_must_fill_both_pyramids_and_hands():
    bitdeck.start("digitalo", copies=2)
    with pytest.raises(bitdeck.BadOption, match=r"20 cards.*need 22"):
        bitdeck.start("digitalo", copies=2, hand=5)
