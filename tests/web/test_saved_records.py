"""The names and the side in a saved record, and the pages' ways back to a table and its rules."""

import json
from pathlib import Path

import pytest

import bitdeck

SAVED = json.loads((Path(__file__).parents[1] / "samples/record-1-saved.json").read_text())


def opened(server, record, query=""):
    return server.http.post(f"/api/replay?{query}", content=json.dumps(record)).raise_for_status().json()


def test_a_saved_record_is_the_plain_one_with_its_players(server):
    table = server.open_table("digit", ("bot:random", "human"), join=False)
    seat = table.join("Zoë")
    assert server.http.get(f"{table.path}/saved").json()["code"] == "record_hidden"
    table.play_out()
    saved = server.http.get(f"{table.path}/saved?seat={seat}")
    extras = {"players": ["random", "human"], "names": ["Bit", "Zoë"], "seat": 1}
    assert saved.json() == table.record().json() | extras
    assert bitdeck.read_record(saved.content) == bitdeck.read_record(table.record().content)


def test_it_opens_from_the_savers_side_unless_turned(server):
    pictures = [opened(server, SAVED, query)["pictures"]["0"] for query in ("", "facing=1", "facing=0")]
    assert ["Zoë" in picture.partition('class="me"')[2] for picture in pictures] == [True, True, False]


def test_a_player_called_you_is_spoken_to(server):
    table = server.open_table("digitalo", ("human", "bot:random"))
    table.post("resign", 0).raise_for_status()
    saved = server.http.get(f"{table.path}/saved?seat=0&own=true").json()
    assert "You win!" in opened(server, saved | {"resigned": 1})["pictures"]["0"]
    del saved["resigned"]
    assert "Your turn." in opened(server, saved)["pictures"]["0"]


@pytest.mark.parametrize(
    ("changes", "names", "seat"),
    [
        ({"bots": ["C:\\kurs/my.py:Bot", "Zoë/bot"]}, ["my.py:Bot", "Zoë/bot"], 1),
        ({"bots": ["one", 2]}, ["Nibble", "Zoë"], 1),
        ({"names": None, "seat": None}, ["Nibble", "Player 2"], 1),
        ({"names": ["one"], "players": 7, "seat": 2}, ["Player 1", "Player 2"], 0),
        ({"names": [{}, "\ud800\n"], "players": [[], " Master "], "seat": True}, ["Player 1", "Mega"], 0),
        ({"names": ["<b>", "a\u202eb"], "seat": -1}, ["<b>", "ab"], 1),
    ],
)
def test_damaged_extras_count_as_absent(server, changes, names, seat):
    found = opened(server, SAVED | changes)
    assert (found["players"], found["seat"]) == (names, seat)
    assert "<b></" not in found["pictures"]["0"]


@pytest.mark.parametrize(
    ("table", "onward"),
    [("997 h58", "t/997H58"), ("//x", "play/digit?bot=next"), ("", "play/digit?bot=next")],
)
def test_the_rules_lead_back_to_a_table(server, table, onward):
    assert f'href="../{onward}"' in server.http.get("/rules/digit", params={"table": table}).text
