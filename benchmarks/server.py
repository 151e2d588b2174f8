"""Start-up, memory, the time to answer a move and the weight of a first page, beside a bare FastAPI app."""

import re
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urljoin

from common import Server, bare_server, megabytes, percentile, report

GAMES = [("digitalo", {"level": "hard"}), ("binary", {"play_to": 100}), ("digit", {"variant": "plus"})]


def timed(call, *arguments, **named):
    started = time.perf_counter()
    call(*arguments, **named)
    return time.perf_counter() - started


def ready_seconds(make, folder):
    """The median of five starts, each on a new database."""
    seconds = []
    for run in range(5):
        server = make(folder / f"start-{make.__name__}-{run}")
        seconds.append(timed(server.start))
        server.stop()
    return median(seconds)


def move_seconds(server):
    rng, seconds = Random(0), []
    for game, options in GAMES:
        enough = len(seconds) + 300
        while len(seconds) < enough:
            table = server.open_table(game, **options)
            while len(seconds) < enough and not (seen := table.await_human())["over"]:
                body = {"version": seen["version"], "move": rng.choice(seen["legal"])}
                seconds.append(timed(lambda: table.post("moves", 0, **body).raise_for_status()))  # noqa: B023
    return seconds


def kilobytes(server, path, fetched):
    """A page and all that it loads, as sent."""
    if path in fetched:
        return 0
    fetched.add(path)
    answer = server.http.get(path).raise_for_status()
    loads = re.findall(r'(?:<link[^>]* href=| src=|url\(| from )"([^"]+\.(?:css|js|svg))"', answer.text)
    return answer.num_bytes_downloaded / 1000 + sum(
        kilobytes(server, urljoin(path, each), fetched) for each in loads
    )


def main(folder):
    ready, bare_ready = ready_seconds(Server, folder), ready_seconds(bare_server, folder)
    with bare_server(folder / "bare") as bare:
        rows = [
            timed(bare.http.post, "/rows", json={"version": number, "move": "stop"}) for number in range(900)
        ]
        bare_move, bare_memory = 1000 * percentile(rows, 95), megabytes(bare)
    with Server(folder / "bitdeck") as server:
        move, memory = 1000 * percentile(move_seconds(server), 95), megabytes(server)
        table = server.open_table("digitalo")
        home = kilobytes(server, "/", set())
        at_table = kilobytes(server, f"/t/{table.code}", set()) + table.get(0).num_bytes_downloaded / 1000
    report(
        [
            (f"ready in {ready:.2f} s, {ready / bare_ready:.1f} × the bare app (goal: under 2 s)", ready < 2),
            (
                f"{memory:.0f} MB, {memory / bare_memory:.1f} × the bare app (goal: under 150 MB)",
                memory < 150,
            ),
            (
                f"move p95 {move:.1f} ms, {move / bare_move:.1f} × the bare route (goal: under 30 ms)",
                move < 30,
            ),
            (
                f"home page {home:.0f} KB, table {at_table:.0f} KB compressed (goal: under 150 KB)",
                max(home, at_table) < 150,
            ),
        ]
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
