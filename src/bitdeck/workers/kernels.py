"""Filling the disk cache of kernels, in processes that end afterwards: compiling leaves one large."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import closing

from bitdeck import catalog
from bitdeck.bots import search
from bitdeck.workers.process import LOW, Worker

log = logging.getLogger("bitdeck")

MOST_SECONDS = 120  # for compiling, perhaps on an old laptop
AT_ONCE = 2  # games that nobody has opened yet; each takes about 200 MB
# The priority of what a player waits for, between the server's and LOW. Lower ones starve on a busy machine.
AWAITED = 5


def load(game: str) -> None:
    search.of(game).warm_up(catalog.start(game))


def _had_to_compile(game: str) -> bool:
    from bitdeck.search.tree import simulator

    load(game)
    return bool(vars(simulator(catalog.kernel(game)))["__wrapped__"].stats.cache_misses)


class Kernels:
    def __init__(self, then: Callable[[str], object]) -> None:
        """`then` is told of each game that was not in the cache before."""
        self._then = then
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._lanes: list[asyncio.Task[None]] = []

    def compile_all(self) -> None:
        async def lane(games: Iterator[str]) -> None:
            for game in games:
                if game not in self._jobs:
                    await self.compile(game, LOW)

        games = iter(catalog.names())
        self._lanes = [asyncio.create_task(lane(games)) for _lane in range(AT_ONCE)]

    def compile(self, game: str, priority: int = AWAITED) -> asyncio.Task[None]:
        """Begin at once, unless it has begun."""
        if game not in self._jobs:
            self._jobs[game] = asyncio.create_task(self._compile(game, priority))
        return self._jobs[game]

    async def _compile(self, game: str, priority: int) -> None:
        if not catalog.has_kernel(game):
            return
        worker = Worker(priority)
        try:
            if await asyncio.to_thread(_compile_in, worker, game):
                self._then(game)
        except Exception as error:
            # The first search will try again.
            log.warning("Compiling the search for %s failed: %r", game, error)
        finally:
            worker.shut_down()

    def close(self) -> None:
        for task in [*self._lanes, *self._jobs.values()]:
            task.cancel()


def _compile_in(worker: Worker, game: str) -> bool:
    with closing(worker):
        return worker.call(_had_to_compile, game, seconds=MOST_SECONDS)
