"""The score of `greedy` against `random`: the same deals from both seats, a draw counting half."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, stdev

from common import report

import bitdeck

DEALS = 2000
GAMES = [
    ("digitalo", {"level": "medium"}),
    ("digitalo", {"level": "hard"}),
    ("binary", {}),
    ("digit", {"variant": "standard"}),
    ("digit", {"variant": "plus"}),
]


def score(game, options, deal):
    points = 0
    for seat in (0, 1):
        state = bitdeck.dealt(bitdeck.start(game, **options), deal)
        while not state.over:
            bot = bitdeck.bot("greedy" if state.turn == seat else "random", deal)
            state = bitdeck.dealt(state.play(bot.choose(state.view(state.turn))), deal)
        points += 50 * (seat in state.winners) / len(state.winners)
    return points


def figure(pool, game, options):
    scores = list(pool.map(partial(score, game, options), range(DEALS), chunksize=50))
    name, margin = " ".join([game, *options.values()]), 1.96 * stdev(scores) / DEALS**0.5
    return f"{name}: {mean(scores):.1f}% ± {margin:.1f} in {2 * DEALS} games (goal: 95%)", mean(scores) >= 95


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        report([figure(workers, *each) for each in GAMES])
