"""A server whose search has much to do: with a cold cache, and then with 30 tables waiting on `master`."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
from common import Server, percentile, report

from tests.support.server import ENGLISH

TABLES, SECONDS = 30, 30
GAMES = [("digitalo", {"level": "hard"}), ("binary", {"play_to": 1000}), ("digit", {"variant": "plus"})]


def between_humans(server, going_on):
    """The 99th percentile of the time until the opponent's socket has a move."""
    rng, delays = Random(0), []
    while going_on():
        table = server.open_table("binary", ("human", "human"))
        with table.live(0) as first, table.live(1) as second:
            seen = [first(), second()]
            while going_on() and (turn := seen[0]["turn"]) is not None:
                time.sleep(0.03)
                started = time.perf_counter()
                table.post("moves", turn, version=seen[turn]["version"], move=rng.choice(seen[turn]["legal"]))
                seen = [first(), second()]
                delays.append(time.perf_counter() - started)
    return 1000 * percentile(delays, 99)


def for_seconds(seconds):
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() < deadline


def against_master(server, going_on):
    """Moves at once, again and again. Gives the times at which each of the bot's turns began and ended."""
    turns = []
    while going_on():
        table = server.open_table("binary", ("bot:master", "human"))
        seen = table.see(1)
        while going_on() and not seen["over"]:
            seen = table.post("moves", 1, version=seen["version"], move=seen["legal"][0]).json()
            while seen["turn"] == 0:
                asked, seen = time.perf_counter(), table.see(1, after=seen["version"], picture=False)
                turns.append((asked, time.perf_counter()))
    return turns


def main(folder):
    ENGLISH["NUMBA_CACHE_DIR"] = str(folder / "cache")
    started = time.perf_counter()
    with Server(folder / "server") as server, ThreadPoolExecutor(TABLES) as players:
        ready, quiet = time.perf_counter() - started, between_humans(server, for_seconds(8))
        started = time.perf_counter()
        tables = [server.open_table(game, ("bot:master", "human"), **options) for game, options in GAMES]
        first_moves = players.submit(lambda: [table.play_one() and table.await_human() for table in tables])
        compiling = between_humans(server, lambda: not first_moves.done())
        cold, going_on = time.perf_counter() - started, for_seconds(SECONDS)
        games = [players.submit(against_master, server, going_on) for _table in range(TABLES)]
        busy = between_humans(server, going_on)
        turns = sorted(turn for game in games for turn in game.result())
        memory = sum(child.memory_info().rss for child in psutil.Process(server.process.pid).children()) / 1e6
    # The clients' clocks see a turn a little after the server does.
    passed = sum(
        next_done < done - 0.05 and asked < later - 0.05
        for (asked, done), (later, next_done) in pairwise(turns)
    )
    wait = max(done - asked for asked, done in turns)
    report(
        [
            (
                f"cold cache: ready in {ready:.2f} s (goal: 2 s), all games compiled in {cold:.0f} s",
                ready < 2,
            ),
            *(
                (
                    f"{when}: p99 {ms:.0f} ms between humans, {ms / quiet:.1f} × quiet (goal: 100 ms)",
                    ms < 100,
                )
                for when, ms in (("while compiling", compiling), (f"{TABLES} tables waiting", busy))
            ),
            (
                f"{passed} of {len(turns)} bots' turns out of order; the longest wait {wait:.1f} s",
                passed == 0,
            ),
            (f"the search process: {memory:.0f} MB (goal: under 300 MB)", memory < 300),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
