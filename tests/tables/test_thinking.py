"""Search behind a real server."""

import asyncio
import time
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

import bitdeck
from bitdeck.chores import first_of
from bitdeck.tables.par import Pars
from bitdeck.tables.table import Seat, Table, TableSettings
from bitdeck.web.routing import Call
from bitdeck.workers.kernels import Kernels
from bitdeck.workers.search import SearchWorker, effort
from tests.support.games import after, playthrough
from tests.support.server import ENGLISH, Server, eventually, refused
from tests.tutor.test_review import HANDS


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


def test_a_service_with_no_home_caches_in_its_data_folder_and_compiles_an_opened_game_first(tmp_path):
    env = {
        name: value for name, value in ENGLISH.items() if name not in ("BITDECK_WARM_UP", "NUMBA_CACHE_DIR")
    }
    with Server(tmp_path, env=env | {"HOME": str(tmp_path / "absent")}) as server:
        children = psutil.Process(server.process.pid).children
        eventually(lambda: [child.nice() for child in children()] == [10, 10])
        server.http.get("/play/digit").raise_for_status()
        compiling = eventually(lambda: len(found := children()) == 3 and found)
        eventually(lambda: sorted(child.nice() for child in compiling) == [5, 10, 10])
        eventually(lambda: list(tmp_path.glob("cache/*")), 120)
    assert not any(child.is_running() for child in compiling)


@pytest.mark.slow
def test_only_a_kernel_that_was_not_cached_starts_the_search_unasked(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))

    async def told():
        games = []
        await Kernels(games.append).compile("binary")
        return games

    assert [asyncio.run(told()) for _start in range(2)] == [["binary"], []]


def test_many_at_once_get_less_effort_and_slow_work_holds_none_of_them_up():
    view = playthrough("binary", 0)[1][8].view(1)

    async def efforts():
        with closing(SearchWorker(warm_up=False)) as searcher:
            endless = asyncio.create_task(searcher.low_priority(time.sleep, 600))
            found = await asyncio.gather(*(searcher.run(slice, view) for _pupil in range(32)))
            assert not endless.done()
            endless.cancel()
            return [arguments.stop for arguments in found]

    assert max(asyncio.run(efforts())[1:16]) < 0.3
    assert [effort(1, 0), effort(4, 0.1), effort(10, 0), effort(10, 0.5), effort(1, 5)] == [
        1,
        1,
        0.5,
        0.25,
        0,
    ]


def test_the_search_of_a_caller_who_has_gone_is_never_begun(tmp_path):
    async def begun():
        left = asyncio.Event()
        leaving, staying = (
            Call(None, "/", {}, {}, {}, b"", "", gone.wait) for gone in (left, asyncio.Event())
        )
        with closing(SearchWorker(warm_up=False)) as searcher:
            asked = [
                call.unless_gone(searcher.low_priority((tmp_path / name).touch))
                for call, name in ((staying, "first"), (leaving, "second"), (staying, "third"))
            ]
            left.set()
            await asyncio.gather(*asked, return_exceptions=True)
        return {file.name for file in tmp_path.iterdir()}

    assert asyncio.run(begun()) == {"first", "third"}


def test_a_par_rests_while_nobody_waits_and_then_goes_on():
    start, searched = bitdeck.start("flipflop"), []
    table = Table.new(start, [Seat(0, "greedy")], "", TableSettings(shuffle="1"), by_lot=False).resigned(0)

    async def search(choose, view):
        searched.append(view)
        await asyncio.sleep(0.01)
        return choose(view)

    async def par():
        pars = Pars(SimpleNamespace(low_priority=search))
        await first_of(pars.of(table), asyncio.sleep(0.001))
        await asyncio.sleep(0.05)
        assert len(searched) == 1
        return await asyncio.gather(pars.of(table), pars.of(table))

    assert [end.scores for end in asyncio.run(par())] == [[0], [0]]
    assert len(searched) == 1 + 26


def test_master_with_no_effort_still_takes_a_plain_trick():
    state = after("binary", HANDS)
    assert state.play(bitdeck.bot("master", 0).choose(state.view(1), 0)).scores[1] > 0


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


def test_flipflops_par_is_a_cleared_table(server):
    table = server.open_table("flipflop", ("human",), level="hard")
    table.post("resign", 0)
    assert server.http.get(f"{table.path}/par", timeout=120).json()["score"] == 0


def test_strong_takes_any_number_of_seats(server):
    table = server.open_table("digit", ("bot:strong", "bot:strong", "bot:greedy"), players=3)
    assert table.play_out()["winners"] == bitdeck.read_record(table.record().content).replay().winners
