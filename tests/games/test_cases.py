"""The rulebooks' examples, the rulings, and whole games."""

import json

import pytest

import bitdeck
from tests.support.games import EXAMPLES, WHOLE_GAMES


@pytest.mark.parametrize("case", EXAMPLES, ids=lambda case: case["name"])
def test_example(case):
    record = bitdeck.read_record(json.dumps(case["record"]))
    if "refused" in case:
        with pytest.raises(bitdeck.BadRecord, match=f"^Move {case['refused']},") as raised:
            record.replay()
        assert isinstance(raised.value.__cause__, bitdeck.IllegalMove)
    else:
        state = record.replay()
        position = {key: getattr(state, key) for key in ("turn", "over", "scores", "winners")}
        assert position | {"legal": [str(move) for move in state.legal()]} == case["position"]


@pytest.mark.parametrize("case", WHOLE_GAMES, ids=lambda case: case["record"]["game"])
def test_whole_game(case):
    states = list(bitdeck.read_record(json.dumps(case["record"])).states())
    assert [len(state.legal()) for state in states] == case["choices"]
    assert (states[-1].scores, states[-1].winners) == (case["scores"], case["winners"])
