import os
import subprocess
import sys
from random import Random

import pytest

import bitdeck
from bitdeck import catalog
from bitdeck.bots import search
from tests.support.games import SET_UPS, after, some_states


def greedy_choices(state):
    return {str(bitdeck.bot("greedy", seed).choose(state.view(state.turn))) for seed in range(40)}


@pytest.mark.parametrize(
    ("set_up", "name"),
    [
        (set_up, name)
        for set_up, (game, _options) in SET_UPS.items()
        for name in ["random", "greedy", *["strong"] * catalog.has_kernel(game)]
    ],
)
def test_the_same_seed_and_view_give_the_same_legal_move(set_up, name):
    used = bitdeck.bot(name, seed=1)
    for state in some_states(set_up):
        if state.turn is not None:
            view = state.view(state.turn)
            assert used.choose(view) == bitdeck.bot(name, seed=1).choose(view) in state.legal()


@pytest.mark.slow
def test_a_seed_plays_the_same_game_in_every_process():
    script = "from tests.support.games import *; print([playthrough(name, 0)[0] for name in SET_UPS])"
    runs = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    assert len({subprocess.check_output([sys.executable, "-c", script], env=env) for env in runs}) == 1


@pytest.mark.parametrize(
    ("game", "options"),
    [("digitalo", {"level": "hard"}), ("binary", {}), ("digit", {}), ("digit", {"variant": "plus"})],
)
def test_greedy_beats_random(game, options):
    """A quick guard; benchmarks/greedy.py measures the score closely."""
    points = 0
    for seed in range(40):
        state, seat = bitdeck.dealt(bitdeck.start(game, **options), seed), seed % 2
        while not state.over:
            bot = bitdeck.bot("greedy" if state.turn == seat else "random", seed)
            state = bitdeck.dealt(state.play(bot.choose(state.view(state.turn))), seed)
        points += (seat in state.winners) / len(state.winners)
    assert points >= 36


@pytest.mark.parametrize(
    ("game", "options", "least"),
    [("digitalo", {"level": "hard"}, 0.58), ("binary", {}, 0.65), ("digit", {"open": True}, 0.8)],
)
@pytest.mark.slow
def test_a_short_search_beats_greedy(game, options, least):
    """A quick guard; benchmarks/strength.py measures the bots themselves."""
    points, games = 0, 20 if game == "digit" else 80
    for number in range(games):
        seed, seat = divmod(number, 2)
        state = bitdeck.dealt(bitdeck.start(game, **options), seed)
        while not state.over:
            view = state.view(state.turn)
            move = (
                bitdeck.analyse(view, 1500)[0].move
                if view.seat == seat
                else bitdeck.bot("greedy", 0).choose(view)
            )
            state = bitdeck.dealt(state.play(move), seed)
        points += (seat in state.winners) / len(state.winners)
    assert points >= least * games


def test_greedy_spends_a_not_only_for_a_gain():
    start = "bits 1101; draw NOT; draw OR0; draw NOT; draw XOR1"
    state = after("digitalo", start, level="hard", hand=2)
    assert greedy_choices(state) == {"discard OR0"}
    assert greedy_choices(state.play("not 1")) == {"accept"}
    state = after("digitalo", f"{start}; discard OR0; draw OR0; lay XOR1 2; draw OR0", level="hard", hand=2)
    assert greedy_choices(state) == {"not 2", "not 3"}
    assert greedy_choices(state.play("not 2")) == {"counter"}


def test_greedy_breaks_ties_at_random():
    state = after("digitalo", "bits 1101; draw OR1; draw OR1", hand=1)
    assert greedy_choices(state) == {"lay OR1 1", "lay OR1 2", "lay OR1 3"}


def test_mistakes_with_bots_are_named():
    with pytest.raises(bitdeck.UnknownName, match="random, greedy, strong, master"):
        bitdeck.bot("clever")
    state = bitdeck.dealt(bitdeck.start("digit"), 1)
    for wrong in (state, state.view(1)):
        with pytest.raises(bitdeck.BitdeckError, match="whose turn"):
            bitdeck.bot("random").choose(wrong)


@pytest.mark.slow
def test_two_careful_players_do_not_block_each_other_to_the_hundredth_miss():
    for seed in (5, 7):
        state, rng = bitdeck.dealt(bitdeck.start("digit", open=True), seed), Random(seed)
        while not state.over:
            state = bitdeck.dealt(
                state.play(search.of(state.game).best(state.view(state.turn), rng, 3000)), seed
            )
            assert state.board.misses < 40
