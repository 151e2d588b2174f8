"""Names, the lobby and the rematch."""

import pytest

from tests.support.server import TableClient, refused

TWO, THREE = ("human",) * 2, ("human",) * 3
FAMILY = "\u200d".join("👩👩👧")


def names(table):
    return [player["name"] for player in table.see()["players"]]


def hosted(server, seats=THREE):
    """With the host at seat 0."""
    table = server.open_table("digit", seats, join=False, players=len(seats))
    table.tokens[0] = table.post("seats", "host").json()["token"]
    return table


def wishes(table):
    return [seat["wants_rematch"] for seat in table.see()["seats"]]


def following(table):
    after = TableClient(table.http, table.see()["rematch"], None)
    after.tokens = table.tokens
    return after


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("\u3164", "Player 2"),
        ("Lea\u3164", "Lea 2"),
        ("L\u0435a", "L\u0435a 2"),
        (" LEA", "LEA 2"),
        ("Nibb1e", "Nibb1e 2"),
        ("Han\u00adna\u202e", "Hanna"),
        (FAMILY * 24, FAMILY * 24),
        ("ليلى", "ليلى"),
    ],
)
def test_no_name_is_invisible_or_passes_for_another(server, typed, shown):
    table = server.open_table("digit", (*TWO, "bot:greedy"), join=False, players=3)
    table.join("Lea")
    table.join(typed)
    assert names(table) == ["Lea", shown, "Nibble"]
    table.post("name", 1, name="Tom")
    table.post("name", 1, name=typed)
    table.post("name", 0, name="Lea")
    assert names(table) == ["Lea", shown, "Nibble"]


def test_only_a_seats_holder_names_it_and_within_the_limit(server):
    table = server.open_table("digit", TWO)
    assert refused(table.post("name", name="Eve")) == (401, "bad_token")
    assert refused(table.post("name", 0, name=FAMILY * 25)) == (422, "bad_name")
    assert names(table) == ["Player 1", "Player 2"]


def test_a_guest_leaves_the_lobby_or_the_host_frees_the_seat(server):
    table = hosted(server)
    for action, who in (("leave", 1), ("seats/1/free", 0)):
        table.join("Ada")
        assert refused(table.post("seats/0/free", 1)) == (403, "host_only")
        assert table.post(action, who).json()["players"][1]["free"]
        assert refused(table.get(1)) == (401, "bad_token")
        assert refused(table.post("return", return_code=table.return_codes[1])) == (403, "bad_return_code")
        assert "Ada" not in table.get().text
    assert refused(table.post("leave", 0)) == (409, "host_stays")
    for seat in (0, 1, 3, -1):
        assert refused(table.post(f"seats/{seat}/free", 0)) == (409, "seat_in_use")
    table.post("seats/2/bot", 0)
    assert table.post("seats/2/free", 0).json()["players"][2]["free"]


def test_in_play_only_a_deserted_seat_is_freed_and_the_game_waits_for_its_next_player(server):
    table = hosted(server)
    for _guest in range(2):
        table.join()
    hand = table.see(2)["view"]["hand"]
    assert refused(table.post("leave", 2)) == (409, "already_started")
    assert refused(table.post("seats/2/free", 0)) == (409, "seat_in_use")
    table.post("resign", 2)
    move = table.see(0)["legal"][0]
    assert table.post("seats/2/free", 0).json()["legal"] == []
    assert refused(table.move(0, move)) == (409, "not_started")
    assert table.see(table.join("Ben"))["view"]["hand"] == hand
    assert table.move(0, move).status_code == 200


def test_a_rematch_is_dealt_only_once_both_agree(server):
    table = server.open_table("binary", TWO)
    assert refused(table.post("rematch/offer", 0)) == (409, "not_over")
    table.post("resign", 0)
    assert refused(table.post("rematch/offer")) == (401, "bad_token")
    for action, seat, then in (
        ("offer", 0, [True, None]),
        ("decline", 0, [None, None]),
        ("offer", 0, [True, None]),
        ("decline", 1, [None, False]),
        ("offer", 1, [None, True]),
        ("offer", 1, [None, True]),
    ):
        assert (table.post(f"rematch/{action}", seat).json()["rematch"], wishes(table)) == (None, then)
    code = table.post("rematch/offer", 0).json()["rematch"]
    assert table.post("rematch/decline", 1).json()["rematch"] == code
    assert table.post("rematch", 0).json() == {"code": code, "seat": 1}
    assert (following(table).see(0)["seat"], wishes(following(table))) == (1, [None, None])


def test_a_declined_rematch_is_opened_by_nobody_but_the_one_who_declined(server):
    table = server.open_table("binary", TWO)
    table.post("resign", 0)
    table.post("rematch/decline", 1)
    assert refused(table.post("rematch", 0)) == (409, "rematch_declined")
    assert (table.see()["rematch"], wishes(table)) == (None, [None, False])
    assert table.post("rematch", 1).json()["code"] == table.see()["rematch"]


def test_nobody_waits_for_a_player_who_has_gone_but_they_can_still_join(server):
    table = server.open_table("digit", THREE, players=3)
    for seat in (2, 1):
        table.post("resign", seat)
        gone = table.tokens.pop(seat)
    table.play_out(max)
    table.post("rematch/offer", 0)
    assert [player["bot"] for player in following(table).see()["players"]] == [True, True, False]
    table.tokens[1] = gone
    assert table.post("rematch", 1).json()["seat"] == 0
