from copy import deepcopy
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import bitdeck
from bitdeck.envs.pettingzoo import env
from bitdeck.envs.rewards import earned
from tests.support.games import SET_UPS, every_set_up, playthrough


def maker(set_up):
    game, options = SET_UPS[set_up]
    return partial(env, game, **options)


@every_set_up
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_it_passes_pettingzoos_own_tests(set_up):
    api_test(maker(set_up)(), num_cycles=30)
    seed_test(maker(set_up), num_cycles=5)
    render_test(maker(set_up))


@pytest.mark.parametrize("set_up", ["digitalo hard", "binary match", "digit plus", "digit solitaire"])
def test_a_seeded_game_keeps_its_options_and_pays_what_the_rules_say(set_up):
    (game, options), (moves, states) = SET_UPS[set_up], playthrough(set_up, 0)
    table, paid = maker(set_up)(), [0] * states[0].seats
    choices = (move for move, state in zip(moves, states, strict=False) if state.turn is not None)
    table.reset(seed=5)
    table.reset(seed=0, options={})
    for agent in table.agent_iter():
        _seen, reward, over, _truncated, _info = table.last(observe=False)
        paid[int(agent[-1])] += reward
        table.step(None if over else table.layout.action(next(choices)))
    end = table.record().replay()
    assert end == states[-1]
    assert end.board.options == bitdeck.start(game, **options).board.options
    assert paid == earned(end)
    if end.seats == 1:
        assert paid == [-end.scores[0]]
    else:
        assert sum(paid) == pytest.approx(0)
        assert [seat for seat, reward in enumerate(paid) if reward == max(paid)] == end.winners


def test_resets_after_a_seed_deal_anew_and_repeat():
    def deals():
        table = env("binary")
        return [table.reset(seed=seed) or tuple(table.record().moves) for seed in (1, None, None)]

    assert deals() == deals()
    assert len(set(deals())) == 3


def test_an_illegal_action_says_why_and_changes_nothing():
    table = env("binary")
    table.reset(seed=1)
    before = deepcopy(table)
    with pytest.raises(bitdeck.IllegalMove) as raised:
        table.step(table.layout.action("bonus OR"))
    assert str(raised.value) == str(table.record().replay().refusal("bonus OR"))
    for action in (-1, len(table.layout.moves), 1.5, None):
        with pytest.raises(bitdeck.BitdeckError, match="from 0 to 2966"):
            table.step(action)
    assert table.record() == before.record()
    table.step(np.flatnonzero(table.last()[0]["action_mask"])[0])


def test_wrong_names_are_refused():
    with pytest.raises(bitdeck.UnknownName):
        env("chess")
    with pytest.raises(bitdeck.BadOption):
        env("digit", players=9)
    with pytest.raises(bitdeck.BitdeckError, match="human, ansi"):
        env("digit", render_mode="rgb_array")


def test_rendering_shows_the_hand_of_the_seat_to_act_alone(capsys):
    text, screen = env("binary", render_mode="ansi"), env("binary", render_mode="human")
    text.reset(seed=1)
    screen.reset(seed=1)
    assert capsys.readouterr().out.strip() == text.render()
    assert all(str(card) in text.render() for card in text.view("player_1").hand)
    assert not any(str(card) in text.render() for card in text.view("player_0").hand)
