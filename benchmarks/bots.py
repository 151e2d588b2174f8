"""The speed of the kernels, the search and the readable rules, on one core each.

OpenSpiel and RLCard have none of our games: their hearts and UNO are stand-ins of a similar size.
Every move counts, chance's too. Playouts start after the deal on both sides. RLCard draws inside a step.
With `rates`, `rules` or `waits` as an argument, only that part runs. Only `waits` needs an idle machine.
"""

import sys
import time
import tracemalloc
from random import Random
from statistics import mean, median
from unittest.mock import patch

import pyspiel
import rlcard
from common import report

import bitdeck
from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.search.compiling import compiled
from bitdeck.search.kernel import CHANCE, OVER, any_below, top_card
from bitdeck.search.race import root_of
from bitdeck.workers.pool import Pool

GAMES = {
    "Binary": ("binary", {}),
    "Digitalo easy": ("digitalo", {}),
    "Digitalo medium": ("digitalo", {"level": "medium"}),
    "Digitalo hard": ("digitalo", {"level": "hard"}),
    "Digit Standard": ("digit", {}),
    "Digit Plus": ("digit", {"variant": "plus"}),
    "Digit solitaire": ("digit", {"variant": "solitaire"}),
}
SOLVED = {"Flip-Flop easy": ("flipflop", {}), "Flip-Flop hard": ("flipflop", {"level": "hard"})}
LARGEST = {
    "Digitalo, 8 bits": ("digitalo", {"level": "hard", "bits": 8, "hand": 8, "copies": 20, "nots": 20}),
    "Digit for four": ("digit", {"players": 4}),
    "Binary to 1000": ("binary", {"play_to": 1000}),
}


def rate(work, seconds=0.4, clock=time.process_time):
    """`work` says how much it did."""
    done, started = 0, clock()
    while (elapsed := clock() - started) < seconds:
        done += work()
    return done / elapsed


def per_second(work, clock=time.process_time):
    work()
    return median(rate(work, clock=clock) for _run in range(5))


def by_turns(*works):
    """Their median rates, in short turns, so that whatever else the machine does slows them alike."""
    for work in works:
        rate(work)
    return map(median, zip(*([rate(work, 0.05) for work in works] for _turn in range(40)), strict=True))


def opening(game, options, seed=0):
    state = bitdeck.dealt(bitdeck.start(game, **options), seed)
    return state.view(state.turn)


def hearts():
    """Moves a second in random playouts, and simulations a second in ISMCTS, both all in C++."""
    game, rng = pyspiel.load_game("hearts"), Random(0)

    def played_until(state, done):
        while not done(state):
            state.apply_action(rng.choice(state.legal_actions()))
        return state

    # Python reaches the C++ playouts only through a search, and that starts after the deal.
    start = played_until(game.new_initial_state(), lambda state: not state.is_chance_node())
    length = played_until(start.clone(), pyspiel.State.is_terminal).move_number() - start.move_number()
    playouts = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(500, 0), 2.0, 1, 100, False, 0, False)
    moves = per_second(lambda: playouts.mcts_search(start).explore_count * 500 * length)
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 2.0, 5000, -1, policy, False, False)
    return moves, per_second(lambda: bot.step(start) >= 0 and 5000)


def uno_game():
    env, rng = rlcard.make("uno", {"seed": 0}), Random(0)

    def game():
        steps, (state, _seat) = 0, env.reset()
        while not env.is_over():
            state, _seat = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        return steps

    return game


def playout_moves(game, options):
    kernel = catalog.kernel(game)
    give, draw, play, legal = kernel.give, kernel.draw, kernel.play, kernel.legal

    def playouts(states, unseen, games):
        moves, root, s = 0, states[0], states[1]
        for _game in range(games):
            states[1] = root
            for place in range(len(unseen.cards)):
                s.pile[place] = unseen.cards[place]
            s.pile_size = len(unseen.cards)
            for owner in unseen.owners:
                give(s, owner, top_card(s))
            while s.turn != OVER:
                if s.turn == CHANCE:
                    draw(s, top_card(s))
                else:
                    play(s, s.moves[any_below(s, legal(s))])
                moves += 1
            root.deal_rng, root.choice_rng = s.deal_rng, s.choice_rng
        return moves

    states, unseen = root_of(opening(game, options), kernel, Random(0))
    run = compiled(playouts, kernel)
    return per_second(lambda: run(states, unseen, 2000))


def simulations(view, budget=50_000):
    """With every move kept in the race, so that the whole budget is spent."""
    search.of(view.game).rated(view, Random(0), budget, required=view.legal())
    return budget


def whole_simulations(game, options):
    """Simulations a second with the horizon lifted: each plays to the game's end, as those in hearts do."""
    kernel, view = catalog.kernel(game), opening(game, options)
    load = kernel.load

    def load_without_horizon(s, view):
        load(s, view)
        s.horizon = sys.maxsize

    with patch.object(kernel, "load", load_without_horizon):
        return per_second(lambda: simulations(view))


def readable_game(game, options):
    rng = Random(0)

    def play():
        steps, state = 0, bitdeck.start(game, **options)
        while not state.over:
            state, steps = state.play(rng.choice(state.legal())), steps + 1
        return steps

    return play


def move_seconds(game, options):
    """Of `master` against itself, in the first 40 choices: what it takes, and what its whole budget takes."""
    taken, whole, seed = [], [], 0
    while len(taken) < 40:
        seed += 1
        state = bitdeck.dealt(bitdeck.start(game, **options), seed)
        while not state.over and len(taken) < 40:
            view, started = state.view(state.turn), time.perf_counter()
            state = bitdeck.dealt(state.play(bitdeck.bot("master", 0).choose(view)), seed)
            taken.append(time.perf_counter() - started)
            if len(taken) % 8 == 1:
                simulations(view, search.of(game).full_budget(view))
                whole.append(time.perf_counter() - started - taken[-1])
    return mean(taken), max(taken + whole)


def two_cores_against_one():
    view = opening("binary", {})

    def searches(pool):
        return len([job.result() for job in [pool.submit(bitdeck.analyse, view) for _job in range(8)]])

    with Pool(1) as one, Pool(2) as two:
        both = per_second(lambda: searches(two), clock=time.perf_counter)
        return both / per_second(lambda: searches(one), clock=time.perf_counter)


def search_megabytes():
    view = opening(*GAMES["Digit Standard"])
    tracemalloc.start()
    simulations(view, 3_000_000)
    return tracemalloc.get_traced_memory()[1] / 1e6


def against(name, unit, ours, peer, theirs, goal):
    line = f"{name}: {ours:,.0f} {unit}/s, {ours / theirs:.2f} × {peer}'s {theirs:,.0f} (goal: {goal} ×)"
    return line, ours >= goal * theirs


def rates():
    moves, searched = hearts()
    for name, game in GAMES.items():
        yield against(f"{name}, playouts", "moves", playout_moves(*game), "hearts", moves, 3)
    for name, game in GAMES.items():
        goal = 10 if name == "Binary" else 3
        yield against(
            f"{name}, search", "whole simulations", whole_simulations(*game), "hearts", searched, goal
        )


def rules():
    for name, game in (GAMES | SOLVED).items():
        ours, theirs = by_turns(readable_game(*game), uno_game())
        yield f"{name}, readable rules: {ours:,.0f} steps/s, {ours / theirs:.2f} × UNO's {theirs:,.0f}", True


def waits():
    for name, game in (GAMES | LARGEST).items():
        usual, most = move_seconds(*game)
        yield (
            f"{name}, master: {1000 * usual:.0f} ms a move, {1000 * most:.0f} ms at most (goal: 1 s)",
            most < 1,
        )
    ratio, megabytes = two_cores_against_one(), search_megabytes()
    yield f"two cores: {ratio:.2f} × one (goal: 1.8 ×)", ratio >= 1.8
    yield f"a search of 3 million simulations: {megabytes:.0f} MB (goal: under 50 MB)", megabytes < 50


if __name__ == "__main__":
    parts = {"rates": rates, "rules": rules, "waits": waits}
    report([figure for part in sys.argv[1:] or parts for figure in parts[part]()])
