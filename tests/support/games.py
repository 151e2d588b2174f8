"""Seeded games, with every kind of option."""

import json
from functools import cache
from pathlib import Path
from random import Random

import pytest

import bitdeck
from bitdeck import catalog
from bitdeck.core.dealer import deal

CASES = Path(__file__).parents[1] / "cases"
SAMPLES = Path(__file__).parents[1] / "samples"
EXAMPLES = json.loads((CASES / "examples.json").read_text())
WHOLE_GAMES = [json.loads(line) for line in (CASES / "games.jsonl").read_text().splitlines()]

GAMES = [game.name for game in catalog.games()]
PRINTED_GAMES = [game.name for game in catalog.games() if game.paper]
PLANNED_GAMES = [game.name for game in catalog.games() if (game.folder / "plans").exists()]
TAUGHT_GAMES = [game.name for game in catalog.games() if game.teaching]

SET_UPS = {
    "digitalo easy": ("digitalo", {}),
    "digitalo medium": ("digitalo", {"level": "medium", "max_rounds": 40}),
    "digitalo hard": ("digitalo", {"level": "hard", "max_rounds": 60}),
    "digitalo tiny": (
        "digitalo",
        {"level": "hard", "bits": 2, "hand": 2, "gates": ["XNOR"], "copies": 2, "nots": 3},
    ),
    "digitalo small deck": ("digitalo", {"level": "hard", "bits": 3, "copies": 1, "max_rounds": 40}),
    "digitalo huge": ("digitalo", {"level": "hard", "bits": 8, "hand": 8, "max_rounds": 25}),
    "binary": ("binary", {}),
    "binary match": ("binary", {"play_to": 100, "swap_sides": True, "not_cards": "numbers", "bonus": "own"}),
    "digit": ("digit", {}),
    "digit for four": ("digit", {"players": 4}),
    "digit plus": ("digit", {"variant": "plus", "players": 3}),
    "digit open": ("digit", {"variant": "plus", "open": True}),
    "digit solitaire": ("digit", {"variant": "solitaire"}),
    "flipflop": ("flipflop", {}),
    "flipflop hard": ("flipflop", {"level": "hard"}),
    "flipflop small": ("flipflop", {"cards": 20}),
}
# A game that is not listed above is tested with its default rules and its presets.
for _game in [game for game in catalog.games() if game.name not in dict(SET_UPS.values())]:
    SET_UPS[_game.name] = (_game.name, {})
    SET_UPS |= {f"{_game.name}: {title}": (_game.name, rules) for title, rules in _game.presets.items()}
every_set_up = pytest.mark.parametrize("set_up", SET_UPS)


@cache
def playthrough(set_up, seed):
    """The moves and all states of a game in which half the moves are greedy and half random.

    Such play seldom wins a game that has a solver, so there `master` plays the first game.
    """
    game, options = SET_UPS[set_up]
    players = ["master"] if catalog.solver(game) and seed == 0 else ["random", "greedy"]
    rng, moves, states = Random(seed), [], [bitdeck.start(game, **options)]
    while not (state := states[-1]).over:
        assert len(moves) < 20_000, "the game does not end"
        if state.turn is None:
            move, _after = next(deal(state, seed))
        else:
            move = bitdeck.bot(rng.choice(players), seed).choose(state.view(state.turn))
        moves.append(move)
        states.append(state.play(move))
    return moves, states


def some_states(set_up, count=40):
    states = [state for seed in range(3) for state in playthrough(set_up, seed)[1]]
    return Random(0).sample(states, min(count, len(states)))


def after(game, moves, **options):
    return bitdeck.Record(game, options, moves.split("; ")).replay()
