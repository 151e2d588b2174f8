"""Search behind a real server."""

import psutil

import bitdeck
from tests.support.server import Server, eventually, refused


def test_search_has_a_process_that_is_restarted_and_ends_with_the_server(tmp_path):
    server = Server(tmp_path).start()
    try:
        searchers = psutil.Process(server.process.pid).children
        server.open_table("binary").play_one()
        assert searchers() == []
        table = server.open_table("binary", ("human", "bot:master"))
        table.play_one()
        (first,) = searchers()
        first.kill()
        assert all(table.play_one()["version"] for _turn in range(4))
        (second,) = searchers()
        assert second.pid != first.pid
        assert "Search failed" not in server.log.read_text()
    finally:
        server.kill()
    eventually(lambda: not second.is_running() or second.status() == psutil.STATUS_ZOMBIE)


def test_a_move_can_be_taken_back_while_the_bot_thinks(server):
    table = server.open_table("binary", ("bot:master", "human"))
    hand = table.see(1)["view"]["hand"]
    for _again in range(10):
        table.play_one()
        assert table.post("takeback", 1).json()["view"]["hand"] == hand
    table.play_one()
    assert len(table.await_human()["view"]["played"]) == 6


def test_par_comes_after_a_solitaire_game_only(server):
    table = server.open_table("digit", ("human",), variant="solitaire")
    assert refused(server.http.get(f"{table.path}/par")) == (409, "not_over")
    table.post("resign", 0)
    par = server.http.get(f"{table.path}/par", timeout=120).json()
    assert 0 <= par["score"] < 15
    assert f"with {par['score']} minus point" in par["text"]
    assert server.http.get(f"{table.path}/par").json() == par
    assert refused(server.http.get(f"{server.open_table('digit').path}/par")) == (422, "no_par")


def test_strong_takes_any_number_of_seats(server):
    table = server.open_table("digit", ("bot:strong", "bot:strong", "bot:greedy"), players=3)
    assert table.play_out()["winners"] == bitdeck.read_record(table.record().content).replay().winners
