from random import Random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import bitdeck
from bitdeck.envs.gymnasium import MOST_REFUSALS, SolitaireEnv

ID = "bitdeck/DigitSolitaire-v1"
VERSUS = ["Digitalo-v0", "Binary-v0", "Digit-v0"]
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def played(env, choose, seed):
    game, paid, over = env.unwrapped, 0, False
    env.reset(seed=seed)
    while not over:
        _seen, reward, over, _truncated, _info = env.step(game.layout.action(choose(game.view())))
        paid += reward
    return paid, game.record().replay()


@pytest.mark.parametrize("name", ["FlipflopSolitaire-v0", "DigitSolitaire-v1", *VERSUS])
def test_it_passes_gymnasiums_own_check(name):
    check_env(gymnasium.make(f"bitdeck/{name}").unwrapped)


@pytest.mark.parametrize("name", VERSUS)
def test_against_a_bot_the_reward_is_the_result_from_either_seat(name):
    env, seats = gymnasium.make(f"bitdeck/{name}", opponent="random"), set()
    for seed in range(6):
        paid, end = played(env, bitdeck.bot("greedy", 0).choose, seed)
        seats.add(seat := env.unwrapped.seat)
        assert paid == (seat in end.winners) - (1 - seat in end.winners)
        assert env.unwrapped.view().hands[1 - seat] is None
    assert seats == {0, 1}


@pytest.mark.parametrize("wish", [{"seat": 2}, {"opponent": "clever"}, {"variant": "solitaire"}])
def test_a_wrong_seat_or_opponent_is_refused(wish):
    with pytest.raises(bitdeck.BitdeckError):
        gymnasium.make("bitdeck/Digit-v0", **wish)


def test_giving_up_is_worse_than_playing_badly():
    def never_lay(view):
        state = view.imagine(Random(0))
        return next(move for move in view.legal() if state.play(move).scores != view.scores)

    env, rng = gymnasium.make(ID), Random(0)
    assert played(env, never_lay, 1)[0] == pytest.approx(-1)
    paid, end = played(env, lambda view: rng.choice(view.legal()), 1)
    assert paid == pytest.approx(len(end.board.laid[0]) - end.scores[0] / 100)
    assert paid > 10


def test_the_rewards_add_up_to_the_cards_laid_less_the_minus_points():
    env, bot, paid, over = gymnasium.make(ID, render_mode="ansi"), bitdeck.bot("greedy", 0), 0, False
    game, (_seen, info) = env.unwrapped, env.reset(seed=3)
    assert game.view() == bitdeck.dealt(bitdeck.start("digit", variant="solitaire"), 3).view(0)
    while not over:
        action = game.layout.action(bot.choose(game.view()))
        assert info["action_mask"][action] == game.action_masks()[action] == 1
        _seen, reward, over, _truncated, info = env.step(action)
        paid += reward
    end = game.record().replay()
    assert info["score"] == end.scores[0] > 0
    assert paid == pytest.approx(len(end.board.laid[0]) - end.scores[0] / 100)
    assert "Pile: 0" in env.render()


def test_an_illegal_action_costs_a_point_and_insisting_ends_the_episode():
    env = gymnasium.make(ID)
    first, _info = env.reset(seed=0)
    reason = str(env.unwrapped.record().replay().refusal("stop"))
    for tries in range(1, MOST_REFUSALS + 1):
        seen, reward, over, truncated, info = env.step(env.unwrapped.layout.action("stop"))
        assert (reward, over, truncated, info["refusal"]) == (-1, False, tries == MOST_REFUSALS, reason)
        assert (seen == first).all()


def test_no_environment_pays_for_giving_up():
    assert "bitdeck/DigitSolitaire-v0" not in gymnasium.registry
    assert played(SolitaireEnv("digit"), bitdeck.bot("greedy", 0).choose, 1)[0] > 10


def test_a_game_for_two_is_sent_to_pettingzoo():
    with pytest.raises(bitdeck.BadOption, match="PettingZoo"):
        SolitaireEnv("binary")
