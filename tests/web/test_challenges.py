"""Challenging a friend: the links of a series, and two games side by side."""

import json
import re
from dataclasses import replace
from datetime import date, timedelta
from html import unescape

import pytest

import bitdeck
from bitdeck import bots, catalog
from bitdeck.deals.challenge import Challenge, Pair, Score
from bitdeck.deals.deal import Deal
from bitdeck.deals.played import Played
from bitdeck.packing import packed
from bitdeck.tables.named_deals import may_challenge, played_at, table_for
from bitdeck.tables.table import Seat, Table, TableSettings
from tests.support.deals import play, sit_down
from tests.support.games import SAMPLES, every_set_up
from tests.support.server import refused
from tests.test_deals import QR_CODE, deal_in


def send(table, **wanted):
    (seat,) = table.tokens
    return table.post("challenge", seat, **wanted)


def ways(server, link):
    page = server.http.get(f"/vs/{link}").raise_for_status().text
    return json.loads(unescape(re.search('data-ways="(.*?)"', page)[1]))


def take_up(server, way, choose=min, **wanted):
    table = sit_down(server, way["deal"])
    table.play_out(choose)
    return send(table, after=way["challenge"], **wanted).raise_for_status().json()


def longest_message(deal):
    # At random, a solitaire takes hundreds of moves that lay no card.
    like = "random" if deal.options.seats > 1 else "greedy"
    answer = Challenge().with_game(play(deal, "Ada", like)[0]).with_game(play(deal, "Ben", like)[0])
    return answer.with_game(play(answer.deal, "Ben", like)[0])


def words(html):
    return " ".join(unescape(re.sub("<svg.*?</svg>|<[^>]*>", " ", html, flags=re.DOTALL)).split())


@every_set_up
def test_an_answer_with_the_next_deal_fits_a_qr_code(set_up):
    sent = longest_message(deal_in(set_up))
    back = Challenge.of_link(sent.link)
    assert (back.link, back.score, back.lead.end) == (sent.link, sent.score, sent.lead.end)
    assert len(sent.link) < QR_CODE


def test_the_sample_replays_whatever_the_bots_have_become(monkeypatch):
    monkeypatch.setattr(bots.NamedBot, "choose", None)
    monkeypatch.setattr("bitdeck.bots.solving.Solving.winnable_seed", None)
    for each in json.loads((SAMPLES / "challenges-1.json").read_text()):
        found = Challenge.of_link(each["link"])
        assert (found.sender, found.receiver, list(found.score)) == ("Ben", "Ada", each["score"])
        assert [played.end.scores for played in (*found.pair, found.lead)] == each["scores"]


# Short games, since at a link's table the bot waits before each move.
@pytest.mark.parametrize(("game", "options"), [("digitalo", {"bits": 2}), ("flipflop", {"cards": 20})])
def test_a_series_keeps_its_names_and_its_score(server, game, options):
    table = server.open_table(game, ["bot:greedy", "human"][-catalog.start(game).seats :], **options)
    assert table.play_out()["may_challenge"]
    first = send(table, name=" Ada ").json()
    assert (first["name"], first["next"]) == ("Ada", None)

    answer = take_up(server, ways(server, first["link"])["next"], max, name="Ben")
    one = Challenge.of_link(answer["link"])
    assert (one.sender, one.receiver, sum(one.score)) == ("Ben", "Ada", 1)
    # Whoever goes on, it is with the same cards.
    assert ways(server, answer["link"])["next"]["deal"] == answer["next"]["deal"] != first["deal"]
    second = take_up(server, answer["next"], max)
    assert Challenge.of_link(second["link"]).pair == one.pair

    back = take_up(server, ways(server, second["link"])["next"], max)
    two = Challenge.of_link(back["link"])
    assert (two.sender, two.receiver, two.pair.parting) == ("Ada", "Ben", None)
    assert two.score == Score(one.score.lost, one.score.won, one.score.tied + 1)
    assert "the same game" in server.http.get(f"/api/challenges/{back['link']}/comparison").json()["details"]


def test_the_page_is_the_same_however_the_other_has_played(server):
    deal, pages = deal_in("binary"), set()
    for like in ("random", "greedy"):
        link = Challenge().with_game(play(deal, "Ada", like)[0]).link
        pages.add(server.http.get(f"/vs/{link}").text.replace(link, ""))
        assert refused(server.http.get(f"/api/challenges/{link}/comparison")) == (422, "bad_link")
    (page,) = pages
    assert "Ada challenges you!" in page


def test_both_games_are_compared_and_reviewed_as_each_is_alone(server):
    deal = deal_in("binary")
    (weak, _end), (strong, end) = play(deal, "<i>Ada"), play(deal, "Ben", "greedy")
    assert strong.end.board.leads()[0] > weak.end.board.leads()[0]
    answer = Challenge().with_game(weak).with_game(strong)
    path = f"/api/challenges/{answer.link}"
    bens, adas = (server.http.get(f"{path}/comparison?own={own}").json() for own in ("true", "false"))
    assert re.search("You did better! Ben .* <i>Ada .* Series 1 : 0", words(bens["verdict"]))
    assert re.search(r"Ben did better\. <i>Ada .* Ben .* Series 0 : 1", words(adas["verdict"]))
    assert "<i>" not in adas["verdict"] + adas["details"]
    moves = zip(weak.turns(), strong.turns(), strict=True)
    number = next(number for number, (a, b) in enumerate(moves, 1) if a.move != b.move)
    assert f"You parted at move {number} " in words(adas["details"])

    record = server.http.get(f"/api/games/{strong.link}/saved").content
    assert bitdeck.read_record(record).replay() == end
    events = [json.loads(each[5:]) for each in server.http.get(f"{path}/review").text.split("\n\n")[:-1]]
    last = {event["side"]: event for event in events}
    assert all(last[side]["move"] for side in (0, 1))
    good, every = re.search(r"Good moves: (\d+) of (\d+)", last[0]["game"]).groups()
    assert f"{good} of {every} moves were as good" in server.http.post("/api/review", content=record).text


def test_a_lead_counts_and_finishing_comes_before_it():
    weak, strong = (play(deal_in("binary"), "Ada", like)[0] for like in ("random", "greedy"))
    given_up = replace(strong, picks=strong.picks[:-2])
    pairs = [(strong, weak), (given_up, weak), (weak, weak), (given_up, replace(weak, picks=()))]
    assert [Pair(*each).better for each in pairs] == [0, 1, None, None]


@pytest.mark.parametrize("set_up", ["binary", "digit solitaire"])
def test_giving_up_is_an_answer_that_loses(server, set_up):
    first = Challenge().with_game(play(deal_in(set_up), "Ada")[0])
    table = sit_down(server, first.deal.link)
    assert not table.post("resign", 0).json()["may_challenge"]
    link = send(table, after=first.link).json()["link"]
    verdict = words(server.http.get(f"/api/challenges/{link}/comparison?own=true").json()["verdict"])
    assert "Ada did better. You Gave up" in verdict
    record = server.http.get(f"/api/games/{Challenge.of_link(link).pair.senders.link}/saved").content
    assert server.http.post("/api/replay", content=record).json()["last"] == 0


def test_among_four_a_stand_in_wins_nothing_for_someone_who_gave_up():
    deal = deal_in("digit for four", bot="random")
    played, end = play(deal)
    table = replace(table_for(deal, "").joined("Ben", "token", "key", True).resigned(0), state=end)
    answer = played_at(table, 0, [str(turn.move) for turn in played.turns()])
    assert (answer.deal, answer.outcome) == (deal, "Gave up")


def test_only_a_finished_game_without_help_is_a_challenge(server):
    table = server.open_table("binary")
    assert not table.play_one()["may_challenge"]
    assert refused(send(table)) == (409, "not_over")
    table.post("takeback", 0).raise_for_status()
    assert not table.play_out()["may_challenge"]
    assert refused(send(table)) == (403, "not_unaided")
    assert refused(table.post("challenge"))[0] == 401


def test_a_class_table_offers_no_challenge():
    seats, end = [Seat(0, token_hash="key"), Seat(1, "greedy")], play(deal_in("binary"))[1]
    tables = (Table.new(end, seats, "", TableSettings(room=room), False) for room in (None, "CLASS7B"))
    assert [may_challenge(table, 0) for table in tables] == [True, False]


def test_a_game_on_other_cards_answers_nothing(server):
    table = server.open_table("binary")
    table.play_out()
    other = Challenge().with_game(play(deal_in("binary"))[0])
    assert refused(send(table, after=other.link)) == (422, "bad_link")
    assert refused(send(table, name="A" * 25)) == (422, "bad_name")


def test_a_daily_deal_is_taken_up_as_one_but_not_before_its_day(server):
    game = catalog.game("digit")
    links = [
        Challenge(lead=Played(Deal(game.name, game.options.read(game.solitaire), f"daily/{day}"), ())).link
        for day in ("2026-01-31", date.today() + timedelta(3))
    ]
    assert ways(server, links[0])["next"]["day"] == "2026-01-31"
    assert refused(server.http.get(f"/vs/{links[1]}")) == (422, "no_such_deal")


@pytest.mark.parametrize(
    "facts",
    [
        [[0, 0, 0], None, None],
        [[0, -1, 0], None, ["DEAL", []]],
        [[0, 0, 0], None, ["DEAL", [99]]],
        [[0, 0, 0], ["DEAL", []], None],
        [[0, 0, 0, 0], ["DEAL", [], []], None],
    ],
)
def test_a_made_up_challenge_is_refused(server, facts):
    facts = json.loads(json.dumps(facts).replace('"DEAL"', json.dumps(deal_in("binary").facts())))
    assert refused(server.http.get(f"/vs/{packed(1, 'challenge', 'Ada', '', '', *facts)}")) == (
        422,
        "bad_link",
    )
