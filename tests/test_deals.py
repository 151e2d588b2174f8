"""A deal that a link names, and a game on it that is checked by replaying it."""

import json
from dataclasses import replace

import pytest

from bitdeck import bots, catalog
from bitdeck.deals.deal import Deal
from bitdeck.deals.played import Played
from bitdeck.packing import BadLink, packed
from tests.support.deals import play, sit_down
from tests.support.games import GAMES, SAMPLES, SET_UPS, every_set_up
from tests.support.server import refused

QR_CODE = 1000  # characters that a phone still shows large enough to scan


def deal_in(set_up, **more):
    game, options = SET_UPS[set_up]
    return Deal(game, catalog.game(game).options.read(options), "7b", **more)


@every_set_up
def test_a_game_comes_back_from_a_link_that_fits_a_qr_code(set_up):
    played, end = play(deal_in(set_up), "Ada")
    back = Played.of_link(played.link)
    assert (back, back.end, back.bot_differs) == (played, end, False)
    assert Deal.of_link(played.deal.link) == played.deal
    assert len(played.link) < QR_CODE


def test_the_sample_replays_whatever_the_bots_have_become(monkeypatch):
    monkeypatch.setattr(bots.NamedBot, "choose", None)
    monkeypatch.setattr("bitdeck.bots.solving.Solving.winnable_seed", None)
    for each in json.loads((SAMPLES / "deals-1.json").read_text()):
        played = Played.of_link(each["game"])
        assert (played.deal, played.end.over) == (Deal.of_link(each["deal"]), True)
        assert (played.name, played.end.scores) == ("Ada", each["scores"])


def test_where_fewest_wins_the_outcome_is_no_score():
    played, end = play(deal_in("digit"), "Ada")
    assert played.outcome == f"Lost by {end.scores[0]}"


def test_made_up_moves_of_the_bot_are_noticed():
    against_a_fool, _end = play(deal_in("binary", bot="random"))
    assert replace(against_a_fool, deal=deal_in("binary")).bot_differs


@pytest.mark.parametrize("picks", [[999], [-1], [True], ["0"], [0] * 500, 7])
def test_moves_that_do_not_replay_are_refused(picks):
    with pytest.raises(BadLink):
        Played.of_link(packed(1, "game", "Ada", "", deal_in("binary").facts(), picks))


@pytest.mark.parametrize("facts", [["digit", {}, "a b", 0, "greedy"], ["digit", {}, "a", 2, "greedy"], []])
def test_a_made_up_deal_is_refused(server, facts):
    assert refused(server.http.post(f"/api/deals/{packed(1, *facts)}/tables")) == (422, "bad_link")


@pytest.mark.parametrize("game", GAMES)
def test_a_friend_gets_the_same_game_as_any_table_had(server, game):
    seats = ["bot:greedy", "human"][-catalog.start(game).seats :]
    first = server.open_table(game, seats)
    (seat,) = first.tokens
    assert refused(server.http.get(f"{first.path}/played", headers=first.headers(seat))) == (409, "not_over")
    scores = first.play_out()["scores"]
    links = server.http.get(f"{first.path}/played", headers=first.headers(seat)).json()
    played = Played.of_link(links["game"])
    assert (played.deal.seat, played.end.scores, played.bot_differs) == (seat, scores, False)
    assert refused(server.http.get(f"{first.path}/played"))[0] == 401

    friend = sit_down(server, links["deal"])
    assert friend.await_human()["view"]["hand"] == next(
        each.before.view(seat).facts()["hand"] for each in played.turns() if each.before.turn == seat
    )
    seen = friend.play_one()
    assert (seen["compared"], seen["hints"], seen["may_take_back"]) == (True, False, False)
    assert refused(friend.post("takeback", seat)) == (403, "deal_is_final")


def test_a_game_with_help_is_not_passed_on(server):
    table = server.open_table("binary")
    table.play_one()
    table.post("takeback", 0).raise_for_status()
    table.play_out()
    assert refused(server.http.get(f"{table.path}/played", headers=table.headers(0))) == (403, "not_unaided")
