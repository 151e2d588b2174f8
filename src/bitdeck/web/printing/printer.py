"""Printing on the server: one order at a time, in a process of its own that gives way to the players."""

import asyncio
from contextlib import closing
from typing import Any

from bitdeck.printing import press
from bitdeck.printing.order import Order
from bitdeck.problems import Problem
from bitdeck.text import _
from bitdeck.workers.process import LOW, Worker, WorkerDied

MOST_WAITING, MOST_SECONDS = 8, 60


def _in_a_process(order: Order, as_preview: bool) -> Any:
    # A new process for each order, so that no memory stays in use between orders.
    with closing(Worker(LOW)) as worker:
        try:
            return worker.call(press.preview if as_preview else press.printed, order, seconds=MOST_SECONDS)
        except WorkerDied as death:
            message = _("The server could not finish printing. Try again, or with fewer pages.")
            raise Problem("printer_busy", 503, message) from death


class Printer:
    def __init__(self) -> None:
        self._busy, self._waiting = asyncio.Lock(), 0

    async def run(self, order: Order, as_preview: bool) -> Any:
        if self._waiting >= MOST_WAITING:
            raise Problem("printer_busy", 503, _("The server is printing for others. Try again in a moment."))
        self._waiting += 1
        try:
            async with self._busy:
                return await asyncio.to_thread(_in_a_process, order, as_preview)
        finally:
            self._waiting -= 1
