import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import bitdeck
from bitdeck import catalog
from bitdeck.search.compiling import compiled
from bitdeck.search.race import root_of
from bitdeck.search.worlds import swap_unseen
from tests.support.games import after, every_set_up, some_states


def views(set_up, count):
    return [state.view(state.turn) for state in some_states(set_up, 400) if state.turn is not None][:count]


@every_set_up
def test_every_legal_move_is_rated_and_the_best_comes_first(set_up):
    for view in views(set_up, 6):
        ratings = bitdeck.analyse(view, 500)
        assert sorted(map(str, view.legal())) == sorted(str(rating.move) for rating in ratings)
        assert ratings[0].behind == ratings[0].noise == 0
        assert [rating.behind for rating in ratings] == sorted(rating.behind for rating in ratings)
        assert all(0 <= rating.chance <= 1 and (rating.simulations or rating.certain) for rating in ratings)
        assert ratings == bitdeck.analyse(view, 500)


@pytest.mark.parametrize("set_up", ["digitalo hard", "binary", "digit"])
def test_hidden_cards_do_not_change_the_move(set_up):
    for view in views(set_up, 3):
        other = view.imagine(Random(1)).view(view.seat)
        assert bitdeck.analyse(other, 2000) == bitdeck.analyse(view, 2000)


def imagined_hands(view, times):
    kernel = catalog.kernel(view.game)
    states, unseen = root_of(view, kernel, Random(0))
    swap_once = compiled(lambda states, unseen: swap_unseen(unseen, states[0]), kernel)
    names = {number: card for card, number in kernel.CARDS.items()}
    for _time in range(times):
        swap_once(states, unseen)
        yield [names[number] for number in unseen.cards[: len(unseen.owners)]]


def test_imagined_hands_hold_nothing_that_a_discard_has_ruled_out():
    start = (
        "bits 1101; draw OR0; draw AND1; draw XOR1; draw XOR1; lay AND1 1; draw NOR1; lay XOR1 2; draw OR0"
    )
    view = after("digitalo", f"{start}; discard OR0; draw OR0", hand=2).view(1)
    old, new = (set(map(str, cards)) for cards in zip(*imagined_hands(view, 2000), strict=True))
    assert old == {"AND1", "OR0", "XOR0", "NAND0", "NOR1"}
    assert len(new) == 10


def test_a_trick_given_away_makes_the_cards_that_take_it_unlikely():
    hands = "draw AND0001; draw AND0010; draw AND0011; draw XOR0001; draw XOR0010; draw XOR0011"
    view = after("binary", f"{hands}; draw NOT1101; draw NOT1100; play AND0001 NOT1101").view(0)
    held = Counter(str(card) for hand in imagined_hands(view, 20_000) for card in hand)
    assert 5 * held["OR0011"] < held["OR0001"] < 20 * held["OR0011"]


def test_the_noise_covers_the_truth():
    view = views("binary", 1)[0]
    truth = {rating.move: rating.behind for rating in bitdeck.analyse(view, 200_000)}
    found = [bitdeck.analyse(view, 1000, seed) for seed in range(60)]
    errors = [
        abs(rating.behind - truth[rating.move] + truth[ratings[0].move]) / rating.noise
        for ratings in found
        for rating in ratings[1:]
    ]
    assert sum(error <= 1 for error in errors) >= 0.9 * len(errors)
    assert max(errors) > 0.5


def test_a_win_is_taken_at_once():
    start = "bits 10; draw OR1; draw NOT; draw AND1; draw AND1"
    view = after("digitalo", start.replace("OR1", "AND0"), level="hard", bits=2, hand=2).view(0)
    assert str(bitdeck.bot("master", 0).choose(view)) == "lay AND0 1"


def test_a_decided_match_is_still_played_for_points():
    for view in views("binary match", 8):
        board = type(view.board)(**vars(view.board) | {"points": (0, 99)})
        ratings = bitdeck.analyse(type(view)(**vars(view) | {"board": board}), 20_000)
        assert ratings[0].lead > max(rating.lead for rating in ratings) - 0.5


@pytest.mark.parametrize("simulations", [0, -1, 10**9, 1.5, True])
def test_a_wrong_budget_is_refused(simulations):
    with pytest.raises(bitdeck.BitdeckError, match="whole number from 1 to"):
        bitdeck.analyse(views("binary", 1)[0], simulations)


def python(script, **environment):
    return subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment, text=True)


def test_neither_the_package_nor_the_server_imports_numba():
    script = (
        "import sys, bitdeck.web.http.app; bitdeck.catalog.games(); "
        "print({'numba', 'numpy'} & set(sys.modules))"
    )
    assert python(script) == "set()\n"


PROBE = """
from bitdeck import catalog
from bitdeck.search.compiling import compiled
def probe(game):
    kernel = catalog.kernel(game)
    give = kernel.give
    def hand_after_giving(states):
        give(states[0], 0, 3)
        return states[0].hand[0]
    function = compiled(hand_after_giving, kernel)
    print(function((kernel.STATE * 1)()), "cached" if function.__wrapped__.stats.cache_hits else "compiled")
probe("binary"), probe("digit")
"""


@pytest.mark.slow
def test_the_cache_serves_neither_old_rules_nor_another_games(tmp_path):
    source = shutil.copytree(Path(bitdeck.__file__).parent, tmp_path / "bitdeck")
    (tmp_path / "probe.py").write_text(PROBE)
    here = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    assert python("import probe", **here) == "8 compiled\n8 compiled\n"
    kernel = source / "games" / "binary" / "kernel.py"
    kernel.write_text(kernel.read_text().replace("s.hand[seat] |= 1 << card", "s.hand[seat] |= 2 << card"))
    assert python("import probe", **here) == "16 compiled\n8 cached\n"
    (source / "games" / "digit" / "tutor" / "table.py").write_text("SIZE = 1")
    assert python("import probe", **here) == "16 cached\n8 compiled\n"

    # A file in the place of each folder makes it as unwritable for root as for anyone.
    for folder in ("cache", "__pycache__"):
        shutil.rmtree(tmp_path / folder, ignore_errors=True)
        (tmp_path / folder).touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "cache"))
    assert python("import probe", **here, **nowhere) == "16 compiled\n8 compiled\n"
