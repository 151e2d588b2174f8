"""How soon a review gives its first verdict, and its last, beside live tables."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import Server, report
from thinking import between_humans, first_move, for_seconds

from bitdeck import read_record
from bitdeck.bots import search
from bitdeck.bots.solving import POSITIONS
from bitdeck.tutor import hints, review

SLOW_SOLITAIRE = Path(__file__).parents[1] / "tests/tutor/slow_solitaire.json"
GAMES = [("binary", {}), ("digitalo", {"level": "hard", "max_rounds": 30}), ("digit", {"variant": "plus"})]


def verdict_times(server, record, seat):
    """The seconds until the first verdict, and until the last."""
    started = time.perf_counter()
    with server.http.stream("POST", f"/api/review?seat={seat}", content=record, timeout=120) as events:
        lines = (line for line in events.iter_lines() if '"so_far"' in line or '"summary"' in line)
        times = [time.perf_counter() - started for _line in lines]
    return times[0], times[-1]


def both_seats(server, record):
    firsts, lasts = zip(*(verdict_times(server, record, seat) for seat in (0, 1)), strict=True)
    return max(firsts), sum(lasts)


def reviews(folder):
    with Server(folder) as server, ThreadPoolExecutor(1) as reviewer:
        for game, _options in GAMES:
            server.http.get(f"/play/{game}").raise_for_status()
            first_move(server, game)  # so that compiling is over
        quiet = between_humans(server, for_seconds(5))
        for game, options in GAMES:
            table = server.open_table(game, ("bot:greedy", "bot:greedy"), **options)
            moves = table.play_out()["version"]
            running = reviewer.submit(both_seats, server, table.record().content)
            delay = between_humans(server, lambda: not running.done())  # noqa: B023
            first, whole = running.result()
            yield f"{game}: the first verdict after {first:.2f} s (goal: 1 s)", first < 1
            line = f"{game}: {moves} moves reviewed in {whole:.1f} s (goal: 5 s)"
            line += f"; other tables' p99 {delay:.0f} ms, {delay / quiet:.1f} × a quiet server (goal: 100 ms)"
            yield line, whole < 5 and delay < 100


def slow_solitaire():
    """A Flip-Flop game that is lost at its first move, against the solver's proof of that."""
    turns, _last = review.turns_of(read_record(SLOW_SOLITAIRE.read_bytes()))
    proof = seconds(search.of("flipflop").solution, turns[1].view, POSITIONS)
    hint = max(seconds(hints.advised, turn.view) for turn in turns)
    whole = sum(seconds(hints.weighed, turn.view, turn.move, review.effort(len(turns))) for turn in turns)
    for what, taken, goal in (("its slowest hint", hint, 1), ("its review", whole, 5)):
        line = f"flipflop, {what}: {taken:.2f} s of search, {taken / proof:.2f} × one proof (goal: {goal} s)"
        yield line, taken < goal


def seconds(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return time.process_time() - started


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report([*reviews(Path(scratch)), *slow_solitaire()])
