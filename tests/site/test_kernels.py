"""The kernels as WebAssembly give the server's results, to the last bit."""

import json

import pytest

from bitdeck import catalog
from tests.support.games import SET_UPS
from tests.support.pyodide import in_pyodide, package_in

pytestmark = [pytest.mark.npm, pytest.mark.slow]
SEARCHED = {name: set_up for name, set_up in SET_UPS.items() if catalog.has_kernel(set_up[0])}


def results(set_ups):
    """Runs on both sides. For each set-up: ratings and moves throughout a game, and self-play."""
    import bitdeck
    from bitdeck import catalog
    from bitdeck.search.selfplay import self_play

    found = {}
    for name, (game, options) in set_ups.items():
        start, said = bitdeck.start(game, **options), []
        state = bitdeck.dealt(start, 1)
        for turn in range(25):
            if state.over:
                break
            view = state.view(state.turn)
            # To save time most moves are random, and `master` plays only by the plainest rules.
            level = "master" if turn == 4 and len(options) < 2 else "random" if turn % 4 else "strong"
            move = bitdeck.bot(level, 1).choose(view)
            ratings = bitdeck.analyse(view, 500) if turn % 6 == 0 else []
            said.append([str(move), [[str(rating.move), *rating[1:]] for rating in ratings]])
            state = bitdeck.dealt(state.play(move), 1)
        greedy = [seat % 2 == 0 for seat in range(start.seats)]
        games = self_play(start, catalog.kernel(game), greedy, seed=1, count=20)
        found[name] = [*said, [each.tolist() for each in games]]
    return found


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return package_in(tmp_path_factory.mktemp("package"))


def test_the_sites_bots_are_the_servers(package):
    on_site, on_server = in_pyodide(package, results, SEARCHED), json.loads(json.dumps(results(SEARCHED)))
    for name in SEARCHED:
        assert on_site[name] == on_server[name], name
