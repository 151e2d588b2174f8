"""`bitdeck study` on all cores: its speed beside the arena's, and its memory as the games grow."""

import subprocess
import time
from contextlib import suppress

import psutil
from common import report

from tests.support.server import BITDECK

GAMES = 100_000


def measured(*arguments):
    """Seconds, and the most megabytes that the command and its workers held together."""
    started, most = time.perf_counter(), 0
    with psutil.Popen([*BITDECK, *map(str, arguments), "--seed", "1"], stdout=subprocess.DEVNULL) as command:
        while command.poll() is None:
            with suppress(psutil.Error):
                most = max(most, sum(each.memory_info().rss for each in [command, *command.children()]))
            time.sleep(0.05)
    assert command.returncode == 0
    return time.perf_counter() - started, most / 1e6


def figures():
    for game in ("digitalo", "binary", "digit"):
        measured("study", game, "--games", 2000)  # compiles
        arena = measured("arena", game, "greedy", "greedy", "--games", 1000)[0] * GAMES / 1000
        seconds, megabytes = measured("study", game, "--games", GAMES)
        yield (
            f"{game}: {GAMES} games in {seconds:.1f} s, {arena / seconds:.0f} × the arena (goal: 30 s)",
            seconds < 30,
        )
    growth = measured("study", "digit", "--games", 10 * GAMES)[1] / megabytes
    yield f"ten times the games take {growth:.2f} × the {megabytes:.0f} MB (goal: 1.1 ×)", growth < 1.1


if __name__ == "__main__":
    report(list(figures()))
