import json
import subprocess
from random import Random

import pytest

import bitdeck
from bitdeck.search.rating import Rating
from bitdeck.tutor import hints, review
from tests.support.games import after, playthrough
from tests.support.server import BITDECK, ENGLISH

HANDS = "draw OR1010; draw AND0001; draw XOR0011; draw XOR0001; draw XOR0010; draw OR0011; "
HANDS += "draw AND0101; draw OR1100"


def judged(state, move, then=None):
    turn = review.Turn(0, 1, state, state.parse(move))
    return review.judge(turn, hints.weighed(turn.view, turn.move, 0.1), then)


def test_a_logic_error_a_weaker_choice_and_bad_luck_are_kept_apart():
    state = after("binary", HANDS)
    doubled = judged(state, "play AND0001 OR1100")
    assert (doubled.verdict, "opponent's number" in doubled.note().text) == ("logic_error", True)
    assert state.play(doubled.better).scores[1] > 0
    assert judged(state, doubled.better, then=0.9).verdict == "good"
    assert judged(state, doubled.better, then=0.01).verdict == "bad_luck"
    # Both lays gain a gate, but only after one can the other card be the tip.
    start = (
        "bits 101; draw OR1; draw AND0; draw XOR0; draw XOR0; lay OR1 1; draw OR1; discard XOR0; draw NOR1"
    )
    state = after(
        "digitalo",
        start.replace("AND0", "NAND1").replace("draw OR1; discard", "draw AND0; discard"),
        bits=3,
        hand=2,
    )
    assert [judged(state, move).verdict for move in ("lay AND0 2", "lay NAND1 2")] == [
        "good",
        "weaker_choice",
    ]


def test_a_difference_within_the_noise_is_no_mistake():
    state = after("binary", HANDS)
    turn, best = (
        review.Turn(0, 1, state, state.parse("play AND0001 OR1100")),
        state.parse("play OR1010 AND0101"),
    )

    def verdict(noise):
        return review.judge(
            turn, hints.Weighed(Rating(best, 0.5, 0, 0, 0, 9), Rating(turn.move, 0.3, 0, 0.2, noise, 9))
        ).verdict

    assert (verdict(0.19), verdict(0.21)) == ("logic_error", "good")


def test_a_move_is_judged_by_what_its_player_could_know():
    state = after("binary", HANDS)
    other = state.view(1).imagine(Random(0))
    assert other.cards.hands[0] != state.cards.hands[0]
    assert judged(other, "play XOR0011 AND0101").weighed == judged(state, "play XOR0011 AND0101").weighed


def reviewed(record, *flags):
    return subprocess.run(
        [*BITDECK, "review", *flags, "-"],
        input=record,
        env=ENGLISH,
        capture_output=True,
        text=True,
        check=False,
    )


@pytest.mark.parametrize("set_up", ["digitalo tiny", "binary"])
@pytest.mark.slow
def test_the_command_judges_every_players_move(set_up):
    moves, states = playthrough(set_up, 0)
    record = bitdeck.Record(states[0].game, states[0].board.options.changed(), moves).to_json()
    found = json.loads(reviewed(record, "--json").stdout)
    assert [(each["number"], each["move"]) for each in found["moves"]] == [
        (number + 1, str(move)) for number, move in enumerate(moves) if states[number].turn is not None
    ]
    assert [each["ordinal"] for each in found["moves"]] == list(range(1, len(found["moves"]) + 1))
    assert all(each["behind"] >= each["noise"] for each in found["moves"] if each["better"])
    assert all(each["line"][0] == each["better"] for each in found["moves"] if each["line"])
    assert all(len(own) <= 5 for own in found["moments"])


@pytest.mark.slow
def test_the_command_speaks_plainly():
    record = bitdeck.Record("binary", {}, [*HANDS.split("; "), "play AND0001 OR1100"]).to_json()
    told = "   1  play AND0001 OR1100: Logic error. Another card would not have made the opponent's number"
    printed = reviewed(record).stdout
    assert told in printed
    assert "With the move that was made: " in printed
    failed = reviewed(record.replace("play AND0001", "play AND0010"))
    assert (failed.returncode, "standard input: Move 9" in failed.stderr) == (1, True)
