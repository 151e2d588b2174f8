"""The daily deal, and what a finished game earns."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bitdeck import catalog
from bitdeck.tables import outcome
from bitdeck.tables.table import Seat, Table, TableSettings
from bitdeck.tutor.daily import today
from tests.support.server import Server, refused
from tests.web.test_tutor import as_learner

SOLITAIRES = [game for game in catalog.games() if game.solitaire is not None]
every_solitaire = pytest.mark.parametrize("game", SOLITAIRES, ids=lambda game: game.name)
LONG_AGO = "2026-01-31"


def alone(server, game, **settings):
    return server.open_table(game.name, ("human",), settings=settings, **game.solitaire)


def test_the_daily_deal_follows_the_devices_date_within_the_worlds_time_zones(server):
    game, seen = SOLITAIRES[0], []
    for on_device in ("2000-01-01", "2999-01-01"):
        seen.append(alone(server, game, daily=True, day=on_device).see(0))
        assert seen[-1]["day"] == str(today(on_device))
        assert alone(server, game, deal_of=seen[-1]["day"]).see(0)["view"] == seen[-1]["view"]
    assert seen[0]["view"] != seen[1]["view"]


def test_nobody_is_asked_to_beat_a_perfect_game(server):
    perfect, other = (server.http.get(f"/beat/flipflop/{LONG_AGO}/{score}").text for score in (0, 4))
    assert ["Can you do it too?" in page for page in (perfect, other)] == [True, False]
    assert ["Can you beat" in page for page in (perfect, other)] == [False, True]


@every_solitaire
def test_a_daily_deal_has_no_help_and_its_result_links_to_the_same_deal(server, game):
    table = alone(server, game, deal_of=LONG_AGO, hints=True)
    seen = table.play_one()
    assert (seen["hints"], seen["may_take_back"], seen["result"]) == (False, False, None)
    assert refused(table.post("takeback", 0)) == (403, "daily_is_final")
    for help_at in ("hints", "position"):
        assert refused(server.http.get(f"{table.path}/{help_at}", headers=table.headers(0))) == (
            403,
            "no_hints",
        )
    end = table.play_out()
    assert end["result"]["path"] == f"beat/{game.name}/{LONG_AGO}/{end['scores'][0]}"
    assert f"<time>{LONG_AGO}</time>" in server.http.get(end["result"]["path"]).text
    assert table.see()["result"] is None
    assert server.http.get(f"/api/tables/{table.post('rematch', 0).json()['code']}").json()["day"] is None


def test_a_resigned_daily_and_any_other_deal_give_no_result_to_share(server):
    assert alone(server, SOLITAIRES[0], daily=True).post("resign", 0).json()["result"] is None
    assert alone(server, SOLITAIRES[0]).play_out()["result"] is None


@pytest.mark.parametrize("day", [str(today() + timedelta(3)), "2027-02-30", "daily", "0" * 32, "٢٠٢٦-01-31"])
def test_only_a_day_that_has_begun_names_a_deal(server, day):
    game = SOLITAIRES[0]
    wanted = {"game": game.name, "options": game.solitaire, "seats": ["human"], "deal_of": day}
    assert refused(server.http.post("/api/tables", json=wanted)) == (422, "no_such_deal")
    assert refused(server.http.get(f"/beat/{game.name}/{day}/3")) == (422, "no_such_deal")


@pytest.mark.parametrize("path", ["binary/{}/3", "chess/{}/3", "digit/{}/-1", "digit/{}/10001"])
def test_a_made_up_challenge_leads_nowhere(server, path):
    assert refused(server.http.get("/beat/" + path.format(LONG_AGO))) == (404, "not_found")


def test_a_bot_is_beaten_only_by_a_lone_persons_own_win_with_no_take_back():
    me, bot = Seat(0, token_hash="key"), Seat(1, "strong")

    def beaten(seats=(me, bot), loser=1, opening=(), **changes):
        table = Table.new(catalog.start("digitalo"), seats, "", TableSettings(), False, opening)
        return outcome.beaten(replace(table, state=table.state.resign(loser), **changes), 0)

    assert beaten() == ["strong"]
    assert (
        beaten(loser=0) == beaten(takebacks=1) == beaten(hinted=True) == beaten(opening=["bits 1101"]) == []
    )
    assert beaten((replace(me, bot="greedy"), bot)) == beaten((me, replace(bot, token_hash="gone"))) == []


def played_by(table, learner, hint=False):
    """The learner's header goes with the moves alone, and nobody looks at the finished table."""
    while not (seen := table.await_human())["over"]:
        if hint:
            hint = not table.http.get(f"{table.path}/hints", headers=table.headers(0)).raise_for_status()
        body = {"version": seen["version"], "move": max(seen["legal"])}
        table.http.post(
            f"{table.path}/moves", json=body, headers=table.headers(0) | learner
        ).raise_for_status()
    return seen


def test_a_win_counts_where_it_ends_unless_a_hint_was_taken(tmp_path, database):
    with Server(tmp_path / "server", "--database", database) as server:
        learner = as_learner(server)
        for hint, beaten in ((True, {}), (False, {"digitalo": ["random"]})):
            tables = (server.open_table("digitalo", ("human", "bot:random"), bits=2) for _game in range(200))
            won = next(end for table in tables if (end := played_by(table, learner, hint))["winners"] == [0])
            assert won["beaten"] == beaten.get("digitalo", [])
            assert server.http.get("/api/learner", headers=learner).json()["beaten"] == beaten


def test_only_a_deal_that_was_begun_on_its_day_counts_for_the_streak(server):
    learner, counted = as_learner(server), []
    for settings in ({"deal_of": str(today() - timedelta(1))}, {"daily": True}):
        played_by(alone(server, SOLITAIRES[0], **settings), learner)
        progress = server.http.get("/api/learner", headers=learner).json()
        counted.append((progress["streak"], progress["daily_deals"]))
    assert counted == [(0, []), (1, [SOLITAIRES[0].name])]
