import pickle
from hashlib import sha256
from pathlib import Path
from random import Random

import numpy as np
import pytest

from bitdeck import BitdeckError, MalformedMove
from bitdeck.envs.layout import layout
from tests.support.games import SET_UPS, after, every_set_up, playthrough

PAGE = (Path(__file__).parents[2] / "docs/reference/environments.md").read_text("utf-8")
# Users' models depend on these: actions, chance outcomes, numbers observed, and a digest of their meaning.
PROMISED = {
    "digitalo easy": (70, 26, 254, "79fdc3242c93"),
    "digitalo hard": (77, 27, 260, "7dc24bb80d6c"),
    "binary": (2967, 52, 378, "8a90d64c92c7"),
    "binary match": (2967, 52, 378, "5aacb1816692"),
    "digit": (879, 55, 556, "df480446fcf6"),
    "digit plus": (879, 55, 725, "7fb3efc25bae"),
    "digit solitaire": (879, 55, 387, "f1620184fa5c"),
}


def fingerprint(set_up):
    numbers = layout(*SET_UPS[set_up])
    digest = sha256(repr((list(map(str, numbers.moves + numbers.chances)), numbers.shapes)).encode())
    state, rng = numbers.start, Random(0)
    for _move in range(90):
        if not state.over:
            legal = sorted(state.legal(), key=str)
            state = state.play(legal[int(rng.random() * len(legal))])
            digest.update(numbers.observation(state.view(state.seats - 1)).astype("<f4").tobytes())
    return len(numbers.moves), len(numbers.chances), numbers.size, digest.hexdigest()[:12]


@pytest.mark.parametrize("set_up", PROMISED)
def test_the_layouts_stay_as_they_were_published(set_up):
    assert fingerprint(set_up) == PROMISED[set_up]
    assert all(f"`{part}`" in PAGE for part in layout(*SET_UPS[set_up]).shapes)


@every_set_up
def test_a_whole_game_fits_the_layout(set_up):
    numbers, (moves, states) = layout(*SET_UPS[set_up]), playthrough(set_up, 0)
    for move, state in zip(moves, states, strict=False):
        assert numbers.move(numbers.action(move), chance=state.turn is None) == move
    assert sum(state.turn is not None for state in states) <= numbers.longest
    for state in [*states[:: len(states) // 20 + 1], states[-1]]:
        for view in map(state.view, range(state.seats)):
            seen = numbers.observation(view)
            assert seen.shape == (numbers.size,)
            assert 0 <= seen.min() <= seen.max() <= 1
            assert {numbers.moves[action] for action in np.flatnonzero(numbers.mask(view))} == {*view.legal()}


def test_an_observation_shows_the_own_seat_first():
    numbers = layout("digitalo", {"level": "medium", "hand": 1})
    state = after("digitalo", "bits 1101; draw AND1; draw OR0; lay AND1 1; draw XOR1", level="medium", hand=1)
    parts = numbers.split(numbers.observation(state.view(1)))
    cards = list(map(str, numbers.cards))
    assert np.argwhere(parts["hands"]).tolist() == [[0, cards.index("OR0")]]
    assert np.argwhere(parts["pyramids"]).tolist() == [[1, 0, cards.index("AND1")]]
    assert parts["bits"].tolist() == [[0, 0, 1, 0], [1, 1, 0, 1]]
    assert (parts["seat"].tolist(), parts["turn"].tolist()) == ([0, 1], [1, 0])
    assert parts["unseen"][cards.index("XOR1")] == 1


def test_every_stick_of_a_figure_is_on_the_grid():
    numbers = layout(*SET_UPS["digit"])
    assert all(max(move.take.x, move.take.y) < 5 for move in numbers.moves[:-1])


def test_a_move_is_found_by_its_text():
    numbers = pickle.loads(pickle.dumps(layout("digitalo", {})))
    assert str(numbers.move(numbers.action(" LAY or1 3"))) == "lay OR1 3"
    with pytest.raises(BitdeckError, match="never possible"):
        numbers.action("not 1")
    with pytest.raises(MalformedMove):
        numbers.action("bonus OR")
