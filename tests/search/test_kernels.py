"""Each compiled kernel, held to the readable rules move by move."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

import bitdeck
from bitdeck import catalog
from bitdeck.core.dealer import deal
from bitdeck.search.compiling import compiled
from bitdeck.search.kernel import CHANCE, OVER
from bitdeck.search.race import root_of

PLAY, DRAW, LEGAL, RATE, OUTCOME, GREED, WAYS, CUT_OFF = range(8)
# Not part of the position.
SCRATCH = {"ahead", "horizon", "deal_rng", "choice_rng", "moves", "rates", "pile", "discards"}


@cache
def stepper(kernel):
    play, draw, legal, rate, outcome = kernel.play, kernel.draw, kernel.legal, kernel.rate, kernel.outcome
    greed, ways, cut_off = kernel.greed, kernel.ways, kernel.cut_off

    def step(states, what, number):
        s = states[0]
        if what == PLAY:
            play(s, number)
        elif what == DRAW:
            draw(s, number)
        elif what == OUTCOME:
            return outcome(s, number)[0]
        elif what >= GREED:
            return greed(s, number) if what == GREED else ways(s, number) if what == WAYS else int(cut_off(s))
        return legal(s) if what == LEGAL else rate(s) if what == RATE else 0

    return compiled(step, kernel)


def flat(state, kernel):
    view = state.view(state.turn)
    states, _unseen = root_of(type(view)(**vars(view) | {"hands": state.cards.hands}), kernel, Random(0))
    states = np.frombuffer(states, kernel.STATE)
    pile = [kernel.CARDS[card] for card in state.cards.pile]
    states["pile"][0, : len(pile)], states["pile_size"] = pile, len(pile)
    return states


def position(states):
    s = states[0]
    found = {name: s[name].tolist() for name in states.dtype.names if name not in SCRATCH}
    if "discards" in states.dtype.names:
        found["discards"] = sorted(s["discards"][: s["discarded"]])
    return found | {"pile": sorted(s["pile"][: s["pile_size"]])}


def best(worths):
    return {number for number, worth in worths.items() if worth == max(worths.values())}


def any_options(game, rng):
    """Every option varies, and half of the games are short."""
    while True:
        options = {
            name: rng.sample(list(option.values), rng.randint(1, len(option.values)))
            if option.several
            else rng.choice(list(option.values)[: rng.choice([2, 4, 60])])
            for name, option in game.options.declared().items()
        }
        options |= {"max_rounds": rng.choice([3, 60, 60])} if "max_rounds" in options else {}
        options |= {"play_to": min(options["play_to"], 200)} if "play_to" in options else {}
        try:
            return game.options.read(options)
        except bitdeck.BadOption:
            pass


@pytest.mark.slow
@pytest.mark.parametrize(("name", "games"), [("digitalo", 60), ("binary", 10), ("digit", 20)])
def test_a_kernel_follows_the_rules(name, games):
    game, kernel = catalog.game(name), catalog.kernel(name)
    step = stepper(kernel)
    for seed in range(games):
        rng = Random(seed)
        state = bitdeck.dealt(game.start(any_options(game, rng)), seed)
        states, care = flat(state, kernel), rng.choice([0, 0.7, 0.95])
        s = states[0]
        while not state.over:
            assert position(states) == position(flat(state, kernel))
            view = state.view(state.turn)
            moves = {kernel.number(view, move): move for move in view.legal()}
            assert sorted(s["moves"][: int(step(states, LEGAL, 0))]) == sorted(moves)
            if rng.random() < 0.2:
                greed = {number: game.greedy(view, move) for number, move in moves.items()}
                assert best(greed) == best({number: step(states, GREED, number) for number in moves})
                assert Counter(kernel.number(view, move) for move in view.legal()) == {
                    number: step(states, WAYS, number) for number in moves
                }
            listed = int(step(states, RATE, 0))
            assert set() < set(s["moves"][:listed]) <= set(moves)
            sensible = s["moves"][np.argmax(s["rates"][:listed])]
            move = moves[sensible] if rng.random() < care else rng.choice(view.legal())
            step(states, PLAY, kernel.number(view, move))
            state = state.play(move)
            for drawn, later in deal(state, seed):
                state = later
                assert s["turn"] == CHANCE
                place = s["pile"][: s["pile_size"]].tolist().index(kernel.CARDS[drawn.card])
                s["pile_size"] -= 1
                s["pile"][place] = s["pile"][s["pile_size"]]
                step(states, DRAW, kernel.CARDS[drawn.card])
        assert (s["turn"], step(states, CUT_OFF, 0)) == (OVER, state.board.cut_off)
        for seat in range(state.seats):
            share = 1 / len(state.winners) if seat in state.winners else 0
            assert step(states, OUTCOME, seat) == pytest.approx(share)
