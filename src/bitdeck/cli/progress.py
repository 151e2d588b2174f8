"""For commands that play many games: a progress bar, and a Ctrl-C that keeps the results."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _
from bitdeck.workers.process import WorkerDied


@contextmanager
def signals() -> Iterator[list[int]]:
    """Ctrl-C is only noted, so that it never strikes in the middle of a record or a sum."""
    caught: list[int] = []
    before = {
        each: signal.signal(each, lambda number, _frame: caught.append(number))
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield caught
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def plain_console(stderr: bool = False) -> Console:
    # A file or a pipe has no width to keep to.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 10_000
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


@contextmanager
def playing(console: Console, seed: int, games: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the number of games played so far."""
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(_("Seed {seed}", seed=seed), total=games)
    try:
        with bar if sys.stderr.isatty() else nullcontext():
            yield lambda played: bar.update(task, completed=played)
    except (WorkerDied, OSError, MemoryError) as error:
        raise BitdeckError(
            _("A process that plays the games has failed. If memory is short, try fewer --workers.")
        ) from error
