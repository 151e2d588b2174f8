"""The path's steps."""

from dataclasses import replace
from xml.etree import ElementTree

from bitdeck import catalog
from bitdeck.plugin.path import Stage, Step
from bitdeck.tutor import path
from tests.support.tasks import CHAPTERS, KINDS

MAIN = [
    "Counting in bits",
    "Logic gates",
    "Digitalo",
    "Tables, terms and circuits",
    "Binary",
    "How a computer adds",
]


def addresses():
    return {title: [stop.address for stop in stops] for title, stops in path.stages().items()}


def test_every_lesson_and_kind_of_puzzle_lies_on_the_path_once():
    found = [address for stage in addresses().values() for address in stage]
    wanted = [f"learn/{game}/{name}" for game, name in CHAPTERS] + [
        f"puzzles/{game}/{name}" for game, name in KINDS
    ]
    assert sorted(found) == sorted([*wanted, "play/digitalo", "play/binary", "play/digit"])
    for stop in (stop for stops in path.stages().values() for stop in stops if stop.step.picture):
        assert ElementTree.fromstring(stop.step.picture()).get("viewBox") == "-60 -60 120 120"


def test_what_a_game_does_not_place_follows_in_its_own_stage(monkeypatch):
    def placing(name, *steps):
        game = catalog.game(name)
        return replace(game, teaching=replace(game.teaching, path=steps))

    games = [
        placing("digit", Step("puzzles", "chain"), Step("lesson", "first", stage=Stage.ADDING, order=2)),
        placing("binary", Step("lesson", "bits", stage=Stage.ADDING, order=1)),
    ]
    monkeypatch.setattr(catalog, "games", lambda: games)
    found = addresses()
    assert list(found) == ["Binary", "How a computer adds", "Digit"]
    assert found["Digit"] == [
        "puzzles/digit/chain",
        "puzzles/digit/which",
        "puzzles/digit/reach",
        "play/digit",
    ]
    assert found["How a computer adds"] == ["learn/binary/bits", "learn/digit/first"]


def test_the_path_leads_from_counting_to_adding_and_two_games_branch_off():
    assert {title: stops[0].branches_off for title, stops in path.stages().items()} == {
        "Digit": True,
        "Flip-Flop": True,
    } | dict.fromkeys(MAIN, False)
    assert list(path.stages()) == [*MAIN, "Digit", "Flip-Flop"]
