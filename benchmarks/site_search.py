"""The search as WebAssembly under Pyodide in Node, against the server's, in processor time.

Each side spends `master`'s whole budget on the same openings, after one search to warm up.
Node's time includes its threads that compile and collect garbage.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from common import report

from tests.support.pyodide import in_pyodide, package_in

GOAL = 0.7
GAMES = {
    "Binary": ("binary", {}),
    "Digitalo easy": ("digitalo", {}),
    "Digitalo hard": ("digitalo", {"level": "hard"}),
    "Digit Standard": ("digit", {}),
    "Digit Plus": ("digit", {"variant": "plus"}),
    "Digit solitaire": ("digit", {"variant": "solitaire"}),
}


def search_seconds(games):
    """Runs on both sides."""
    import sys
    import time
    from random import Random

    import bitdeck
    from bitdeck.bots import search

    def clock():
        if sys.platform != "emscripten":
            return time.process_time()
        import js  # Pyodide's own `process_time` is the time on the wall.

        used = js.process.cpuUsage()
        return (used.user + used.system) / 1e6

    def seconds(start, seed):
        state = bitdeck.dealt(start, seed)
        view, started = state.view(state.turn), clock()
        way = search.of(view.game)
        way.rated(view, Random(0), way.full_budget(view), required=view.legal())
        return clock() - started

    starts = {name: bitdeck.start(game, **options) for name, (game, options) in games.items()}
    return {name: [seconds(start, seed) for seed in range(8)][1:] for name, start in starts.items()}


def search_figures():
    with TemporaryDirectory() as folder:
        site, server = in_pyodide(package_in(Path(folder)), search_seconds, GAMES), search_seconds(GAMES)
    ratios = {name: median(a / b for a, b in zip(server[name], site[name], strict=True)) for name in GAMES}
    return [
        (f"{name}: search at {ratio:.2f} × the server's speed (goal {GOAL})", ratio >= GOAL)
        for name, ratio in ratios.items()
    ]


if __name__ == "__main__":
    report(search_figures())
