import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import bitdeck
import bitdeck.envs.openspiel
from bitdeck.envs.parameters import parameters
from tests.support.games import SET_UPS, every_set_up, playthrough


def load(set_up):
    game, options = SET_UPS[set_up]
    return pyspiel.load_game(f"bitdeck_{game}", parameters(bitdeck.start(game, **options).board.options))


def played(game, moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(game.layout.action(move))
    return state


def all_it_is_shown(state, seat):
    legal = state.legal_actions(seat) if state.current_player() == seat else None
    texts = state.information_state_string(seat), state.observation_string(seat)
    return *texts, state.observation_tensor(seat), legal


@pytest.mark.parametrize(
    "name",
    [
        "bitdeck_binary",
        "bitdeck_digitalo(level=hard,bits=3,copies=1,max_rounds=20)",
        "bitdeck_digit(players=4)",
        "bitdeck_digit(variant=solitaire)",
    ],
)
def test_it_passes_openspiels_own_test(name):
    pyspiel.random_sim_test(
        pyspiel.load_game(name), num_sims=1, serialize="digit(" not in name, verbose=False
    )


@every_set_up
def test_nothing_hidden_is_shown_or_resampled(set_up):
    """A resampled game is legal and looks the same, though its hidden cards differ."""
    game, (moves, states) = load(set_up), playthrough(set_up, 0)
    differed = False
    for length in (1, 5, len(moves) // 5, len(moves) // 2, len(moves) * 4 // 5, len(moves)):
        real, seat = played(game, moves[:length]), length % game.num_players()
        twin = real.resample_from_infostate(seat, Random(length).random)
        assert all_it_is_shown(twin, seat) == all_it_is_shown(real, seat)
        record = bitdeck.Record(*SET_UPS[set_up], str(twin).split("; "))
        assert record.replay().view(seat) == states[length].view(seat)
        # Were a real card used, the two would give different samples.
        again = [each.resample_from_infostate(seat, Random(1).random).history() for each in (real, twin)]
        assert again[0] == again[1]
        differed |= twin.history() != real.history()
    assert differed != states[0].board.open_hands


def test_the_information_state_recalls_what_the_table_no_longer_shows():
    game, deal = pyspiel.load_game("bitdeck_digitalo(hand=1)"), ["bits 1101", "draw AND1", "draw OR0"]
    state = played(game, [*deal, "lay AND1 1", "draw XOR1"])
    assert state.information_state_string(1).splitlines() == [
        "seat 1",
        "-: bits 1101",
        "0: draw ?",
        "1: draw OR0",
        "0: lay AND1 1, 0 shows AND1",
        "0: draw ?",
    ]


def test_chance_follows_the_copies_in_the_pile():
    game = pyspiel.load_game("bitdeck_digitalo(gates=AND+OR)")
    state = played(game, ["bits 1101", "draw AND1"])
    chances = {state.action_to_string(action): chance for action, chance in state.chance_outcomes()}
    assert chances == {"draw AND0": 5 / 19, "draw AND1": 4 / 19, "draw OR0": 5 / 19, "draw OR1": 5 / 19}


def test_parameters_are_the_options_with_the_defaults_that_follow():
    assert pyspiel.load_game("bitdeck_digit(variant=solitaire)").num_players() == 1
    assert pyspiel.load_game("bitdeck_digitalo", {"bits": 8}).get_parameters()["copies"] == 11
    kind = pyspiel.load_game("bitdeck_digit").get_type()
    assert (kind.min_num_players, kind.max_num_players) == (1, 4)
    with pytest.raises(bitdeck.BadOption, match="easy, medium, hard"):
        pyspiel.load_game("bitdeck_digitalo(level=expert)")


def test_a_copy_goes_its_own_way():
    game, (moves, _states) = load("digit plus"), playthrough("digit plus", 0)
    state = played(game, moves[:30])
    for copy in (state.clone(), pickle.loads(pickle.dumps(state))):
        copy.apply_action(game.layout.action(moves[30]))
        assert (str(state), str(copy)) == (str(played(game, moves[:30])), str(played(game, moves[:31])))
    assert str(pickle.loads(pickle.dumps(game))) == str(game)


@pytest.mark.parametrize("set_up", ["binary", "digitalo small deck", "digit plus"])
def test_ismcts_finds_legal_moves_up_to_the_end(set_up):
    game, (moves, states), rng = load(set_up), playthrough(set_up, 0), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng, max_length=10), 1.4, 4, random_state=rng)
    turns = [length for length, state in enumerate(states) if state.turn is not None]
    for length in (*turns[:2], turns[len(turns) // 2], turns[-1]):
        assert game.layout.move(bot.step(played(game, moves[:length]))) in states[length].legal()
    returns = played(game, moves).returns()
    assert [seat for seat, worth in enumerate(returns) if worth == max(returns)] == states[-1].winners
