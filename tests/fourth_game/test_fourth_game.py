"""A fourth game is one folder and one line in the catalog. Here that is done to a copy of the package."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bitdeck
from tests.support.browser import HOST, Device
from tests.support.server import BITDECK, ENGLISH, Server, refused

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    package = shutil.copytree(
        Path(bitdeck.__file__).parent, tmp_path / "bitdeck", ignore=shutil.ignore_patterns("*.nb?")
    )
    shutil.copytree(Path(__file__).with_name("duel"), package / "games" / "duel")
    catalog = package / "catalog.py"
    catalog.write_text(
        catalog.read_text().replace("_MODULES = {", '_MODULES = {\n    "duel": "bitdeck.games.duel",')
    )
    monkeypatch.setitem(ENGLISH, "PYTHONPATH", str(tmp_path))


def output(*command, **how):
    return subprocess.run(command, env=ENGLISH, capture_output=True, text=True, check=True, **how).stdout


@pytest.mark.chromium
def test_it_gets_a_table(tmp_path, browser):
    with Server(tmp_path / "data") as server:
        for path in ("/", "/learn", "/rules/duel", "/print/digit/deck", "/api/trials/duel", "/replay"):
            server.http.get(path).raise_for_status()
        assert "The first seat always leads." in server.http.get("/rules/duel").text
        wanted = {"game": "duel", "seats": ["human", "bot:master"]}
        assert refused(server.http.post("/api/tables", json=wanted)) == (422, "unknown_name")
        assert refused(server.http.get("/print/duel/deck/file")) == (422, "unknown_name")
        phone = Device(browser, f"http://{HOST}:{server.port}/").start("duel")
        while phone.await_turn():
            phone.play(phone.ask()["legal"][0])
        assert (sum(phone.ask()["scores"]), phone.complaints) == (3, [])
        phone.context.close()


def test_it_gets_the_arena_the_study_and_the_terminal(tmp_path):
    greedy, _random = json.loads(
        output(*BITDECK, "arena", "duel", "greedy", "random", "--seed", "1", "--json")
    )["bots"]
    assert greedy["score"] > 0.5
    (result,) = json.loads(output(*BITDECK, "study", "duel", "--games", "100", "--json"))["results"]
    assert result["wins"][1]["mean"] > 0.5
    assert "Most tricks win." in output(*BITDECK, "play", "duel", input="1\n" * 3, cwd=tmp_path)


def test_the_help_names_it():
    assert "Duel, Digitalo, Binary, " in output(*BITDECK, "--help")


def test_with_a_game_for_one_it_gets_a_gymnasium_id(tmp_path):
    game = tmp_path / "bitdeck/games/duel/__init__.py"
    game.write_text(game.read_text().replace('title="Duel",', 'title="Duel", solitaire={},'))
    script = "import gymnasium, bitdeck.envs.gymnasium; print(*gymnasium.registry)"
    assert {"bitdeck/Duel-v0", "bitdeck/DuelSolitaire-v0"} <= set(
        output(sys.executable, "-c", script).split()
    )


@pytest.mark.rl
def test_it_gets_the_environments():
    script = """if True:
        import pyspiel, bitdeck.envs.openspiel, bitdeck.envs.pettingzoo as zoo
        from pettingzoo.test import api_test
        api_test(zoo.env("duel", highest=6), num_cycles=20)
        pyspiel.random_sim_test(pyspiel.load_game("bitdeck_duel"), 3, serialize=False, verbose=False)
    """
    assert "Passed API test" in output(sys.executable, "-c", script)
