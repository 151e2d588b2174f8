"""The student's Python and the page's routes, without a browser."""

import html
import json
import random
import re
import sys

import pytest

from bitdeck import read_record
from bitdeck.lab import bot_file
from bitdeck.web.editor.trial import MOST_PRINTED, Trial
from tests.support.editor import BOT
from tests.support.games import GAMES


@pytest.fixture
def ask(tmp_path, monkeypatch):
    """Gives the answer, with all that was told on the way as its `news`."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "stdin", sys.stdin)
    monkeypatch.setattr(bot_file, "_module", None)
    news, before = [], random.getstate()
    trial = Trial(tmp_path, lambda told: news.append(json.loads(told)))

    def serve(task, game="binary", lang="en", **request):
        news.clear()
        trial.serve(json.dumps({"task": task, "game": game, "options": {}, "lang": lang, **request}))
        return news[-1]["answer"] | {"news": list(news)}

    yield serve
    random.setstate(before)
    sys.modules.pop("bot", None)


def match(ask, code, games=2, **more):
    return ask("match", code=code, opponent="random", games=games, seed="1", **more)


def example_on(page):
    return html.unescape(re.search(r'<textarea id="example" hidden>(.*?)</textarea>', page, re.S)[1])


@pytest.mark.parametrize("game", GAMES)
def test_the_example_is_short_and_plays_its_game(server, ask, game):
    code = example_on(server.http.get(f"/bot/{game}?lang=de").text)
    assert 10 <= len(code.splitlines()) <= 14
    assert "# Jetzt du" in code
    result = match(ask, code, games=4, game=game)
    assert (result["games"], result["forfeits"]) == (4, 0)
    assert len(result["lost"]) == result["losses"]
    for lost in result["lost"]:
        end = read_record(lost["record"]).replay()
        assert (end.over, json.loads(lost["record"])["seat"] in end.winners) == (True, False)
        assert (" left" in lost["score"]) == (game in ("digit", "flipflop"))


@pytest.mark.parametrize(
    ("line", "says", "number"),
    [
        ("return 1 / 0", "ZeroDivisionError", 3),
        ("assert False, 'checked'", "AssertionError: checked", 3),
        ("import random; random.choice([])", "IndexError", 3),
        ("import no_such_package", "no_such_package is not available here.", 3),
        ("return (", "SyntaxError", 3),
        ("raise SystemExit", "SystemExit", 3),
        ("exit()", "SystemExit", 3),
        ("return input()", "Nobody answers input().", 3),
        ("pass\n    def choose(view): pass", "must be choose(self, view).", None),
        ("pass", "Is a return missing?", None),
        ("return 'bonus OR'", 'It played "bonus OR".', None),
    ],
)
def test_a_fault_ends_the_match_and_names_its_line(ask, line, says, number):
    failure = match(ask, BOT.format(line))
    assert (says in failure["fault"], failure["line"]) == (True, number)
    assert set(re.findall('File "(.*)"', failure["fault"])) <= {"bot.py"}
    assert failure["loaded"] == (says != "SyntaxError")


def test_the_moves_that_were_told_lead_to_the_position_of_a_fault(server, ask):
    line = "return view.legal()[0] if view.pile_size > 30 else print(view.facts()['table'])"
    news = match(ask, BOT.format(line))["news"]
    moves = [each["move"] for each in news if "move" in each]
    position = server.http.post("/bot/binary/position", json={"moves": moves}).json()["position"]
    table = "".join(each.get("printed", "") for each in news).strip()
    assert f"<b>'table':</b> {table}" in html.unescape(position)


def test_a_flood_of_print_is_cut_short(ask):
    news = match(ask, BOT.format("for n in range(100_000): print(n)"))["news"]
    printed = "".join(each.get("printed", "") for each in news)
    assert (printed[:4], printed[-2:], len(printed)) == ("0\n1\n", "…\n", MOST_PRINTED + 2)


def test_a_game_against_ones_own_bot_hides_its_hand_and_ends(server, ask):
    ask("sit", code=BOT.format("return view.legal()[0]"), seed="bot")
    moves, move, over = [], "", False
    while not over:
        body = {"moves": moves, "move": move, "seed": "deal", "seat": 1}
        table = server.http.post("/bot/binary/table", json=body).raise_for_status().json()
        moves, over = table["moves"], table["over"]
        assert over or "hidden-hand" in table["picture"]
        move = over or (table["legal"][0] if table["turn"] == 1 else ask("move", moves=moves)["move"])
    assert read_record(json.dumps({"format": 1, "game": "binary", "moves": moves})).replay().over


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("binary/position", {"moves": ["nonsense"]}),
        ("binary/position?play_to=7", {"moves": []}),
        ("chess/position", {"moves": []}),
        ("binary/table", {"moves": [], "move": "bonus OR", "seed": "", "seat": 0}),
        ("flipflop/table", {"moves": [], "seed": "", "seat": 1}),
    ],
)
def test_bad_input_is_refused(server, path, body):
    refused = server.http.post(f"/bot/{path}", json=body)
    assert (refused.status_code // 100, bool(refused.json()["message"])) == (4, True)
