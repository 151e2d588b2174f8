"""Whether the games that the pages propose are fair, and every rung of a ladder harder than the last.

It takes about ten minutes. Words such as `Binary`, `seats` or `master` choose among the rows.
"""

import json
import subprocess
import sys
from itertools import pairwise

from common import BITDECK, SEED, arena_score, report

from bitdeck import bots, catalog
from bitdeck.core.options import spelled

WIDEST_GAP, MOST_DRAWS, STUDIED = 5, 15, 20_000  # points between the seats; percent; games
GAMES, LONG_GAMES = 400, {("binary", "strong"): 100, ("binary", "master"): 50, ("digit", "master"): 120}
# No option makes these fair. docs/benchmarks.md says why they are proposed all the same.
EXCUSED = {"Digitalo, level=easy hand=4", "Digit, the rulebook"}


def rules_of(game, bot):
    options = {name: spelled(value) for name, value in game.proposed_against(bot).items()}
    words = " ".join(f"{name}={value}" for name, value in options.items())
    return f"{game.title}, {words or 'the rulebook'}", options


def fairness(name, game, options):
    flags = [f"--games={STUDIED}", f"--seed={SEED}", *(f"--option={key}={options[key]}" for key in options)]
    (found,) = json.loads(subprocess.check_output([*BITDECK, "study", game, *flags, "--json"]))["results"]
    shares = [(each["mean"], *each["interval"]) for each in (*found["wins"], found["draws"])]
    first, second, draws = ([100 * figure for figure in each] for each in shares)
    told = ["{:.1f}% ({:.1f}–{:.1f})".format(*each) for each in (first, second, draws)]
    line = "{}: the seats win {} and {}, with {} drawn".format(name, *told)
    is_fair = max(first[2] - second[1], second[2] - first[1]) <= WIDEST_GAP and draws[2] < MOST_DRAWS
    return line + " (not fair, and no goal)" * (name in EXCUSED), is_fair or name in EXCUSED


def wanted(name):
    return any(word in name for word in sys.argv[1:] or [name])


def figures(game):
    levels = list(bots.levels_for(game.name))
    for name, options in dict(rules_of(game, bot) for bot in levels).items():
        if wanted(f"{name} seats"):
            yield fairness(name, game.name, options)
    for below, bot in pairwise(levels):
        name, options = rules_of(game, bot)
        if wanted(f"{name} {bot}"):
            games = LONG_GAMES.get((game.name, bot), GAMES)
            line, _share, low = arena_score(name, game.name, options, [bot, below], games)
            yield f"{line} (goal: surely over 50%)", low > 50


if __name__ == "__main__":
    found = []
    for figure in (each for game in catalog.games() if game.options().seats > 1 for each in figures(game)):
        print(figure[0], file=sys.stderr, flush=True)
        found.append(figure)
    report(found)
