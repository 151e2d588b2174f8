"""The server's `Searcher`: a process for what a player at a table waits for, and one for all other search."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from bitdeck.core.state import View
from bitdeck.tables.errors import TableProblem
from bitdeck.workers.kernels import AWAITED, MOST_SECONDS, Kernels, load
from bitdeck.workers.process import LOW, Worker, WorkerDied

T = TypeVar("T")
log = logging.getLogger("bitdeck")

MOST_MEGABYTES = 245
# In seconds: the wait that the line aims at, and about what a search with full effort takes.
PATIENCE, FULL_SEARCH = 1.0, 0.2


def effort(in_line: int, waited: float) -> float:
    """The first in line gets an even share of the time that it has left. The search sets a floor."""
    return min(max(PATIENCE - waited, 0) / (FULL_SEARCH * max(in_line, 1)), 1)


def _megabytes() -> float:
    import psutil

    return float(psutil.Process().memory_info().rss / 1e6)


class _Line:
    """A process that takes calls in the order they come."""

    def __init__(self, priority: int) -> None:
        self._worker, self.queue = Worker(priority), ThreadPoolExecutor(1, "search")
        self._no_restart_before = 0.0

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """For the queue's thread."""
        for _attempt in range(2):
            try:
                result = self._worker.call(function, *arguments, seconds=MOST_SECONDS)
                self._restart_if_large()
                return result
            except WorkerDied as death:
                if not self._worker.is_shut_down:
                    log.warning("The search process ended with status %s.", death)
        raise TableProblem.SEARCH_DOWN()

    def load(self, game: str) -> None:
        if not self._worker.is_shut_down:
            self.queue.submit(self.call, load, game)

    def _restart_if_large(self) -> None:
        """A process that has compiled a kernel stays large. A new one loads it from the disk cache."""
        if time.monotonic() > self._no_restart_before and self._worker.call(_megabytes) > MOST_MEGABYTES:
            self._worker.close()
            # If the cache cannot be written, every new process compiles again: restart at most hourly.
            self._no_restart_before = time.monotonic() + 3600

    def close(self) -> None:
        self.queue.shutdown(wait=False, cancel_futures=True)
        self._worker.shut_down()


class SearchWorker:
    def __init__(self, warm_up: bool) -> None:
        """Without `warm_up`, each process starts and compiles only at its first search."""
        # Both run below the server, so that it answers players first.
        self._urgent, self._patient = _Line(AWAITED), _Line(LOW)
        # A new install is about to be tried. Any other saves the memory until someone opens a game.
        self._kernels = Kernels(then=self._urgent.load) if warm_up else None
        self._opened: set[str] = set()
        self._in_line = 0

    def start(self) -> None:
        if self._kernels:
            self._kernels.compile_all()

    def prepare(self, game: str) -> None:
        if self._kernels and game not in self._opened:
            self._opened.add(game)
            self._kernels.compile(game).add_done_callback(lambda _done: self._load(game))

    def _load(self, game: str) -> None:
        self._urgent.load(game)
        self._patient.load(game)

    async def run(self, function: Callable[[View[Any], float], T], view: View[Any]) -> T:
        if self._kernels:
            await asyncio.shield(self._kernels.compile(view.game))
        asked = time.monotonic()

        def search() -> T:
            return self._urgent.call(function, view, effort(self._in_line, time.monotonic() - asked))

        self._in_line += 1
        try:
            return await asyncio.wrap_future(self._urgent.queue.submit(search))
        finally:
            self._in_line -= 1

    async def low_priority(self, function: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.wrap_future(self._patient.queue.submit(self._patient.call, function, *arguments))

    def close(self) -> None:
        if self._kernels:
            self._kernels.close()
        self._urgent.close()
        self._patient.close()
