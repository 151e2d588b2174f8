import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import bitdeck
from bitdeck.envs.gymnasium import MOST_REFUSALS, SolitaireEnv

ID = "bitdeck/DigitSolitaire-v0"


@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_own_check():
    check_env(gymnasium.make(ID).unwrapped)


def test_the_rewards_add_up_to_the_minus_points():
    env, bot, paid, over = gymnasium.make(ID, render_mode="ansi"), bitdeck.bot("greedy", 0), 0, False
    game, (_seen, info) = env.unwrapped, env.reset(seed=3)
    assert game.view() == bitdeck.dealt(bitdeck.start("digit", variant="solitaire"), 3).view(0)
    while not over:
        action = game.layout.action(bot.choose(game.view()))
        assert info["action_mask"][action] == game.action_masks()[action] == 1
        _seen, reward, over, _truncated, info = env.step(action)
        paid += reward
    assert -paid == info["score"] == game.record().replay().scores[0] > 0
    assert "Pile: 0" in env.render()


def test_an_illegal_action_costs_a_point_and_insisting_ends_the_episode():
    env = gymnasium.make(ID)
    first, _info = env.reset(seed=0)
    reason = str(env.unwrapped.record().replay().refusal("stop"))
    for tries in range(1, MOST_REFUSALS + 1):
        seen, reward, over, truncated, info = env.step(env.unwrapped.layout.action("stop"))
        assert (reward, over, truncated, info["refusal"]) == (-1, False, tries == MOST_REFUSALS, reason)
        assert (seen == first).all()


def test_a_game_for_two_is_sent_to_pettingzoo():
    with pytest.raises(bitdeck.BadOption, match="PettingZoo"):
        SolitaireEnv("binary")
