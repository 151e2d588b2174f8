"""What a league sets up in a bot's process: a folder, one core's threads, a cap on memory, no search."""

import os
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NoReturn

from bitdeck import bots
from bitdeck.bots.sampling import Sampling
from bitdeck.bots.solving import Solving

OUT_OF_MEMORY, SEARCHED = 77, 78  # exit statuses
_capped = False


def move_in(folder: Path, files: Mapping[str, bytes], megabytes: int, may_search: bool) -> str:
    """The answer is empty, or says why the files could not be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)  # A sandbox has a /tmp of its own.
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        return f"{folder.parent}: {error.strerror}"
    os.chdir(folder)
    if not may_search:
        _bar_search()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    _cap(megabytes * 10**6)
    # Thirty bots' prints would bury the league's own messages.
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    return ""


def _bar_search() -> None:
    def end(*_arguments: object, **_named: object) -> NoReturn:
        os._exit(SEARCHED)  # An error could be caught.

    for way in Sampling, Solving:
        # The budgets too: working one out imports Numba, and the bot would be told that it was too slow.
        for method in "full_budget", "budget", "best", "rated", "solution":
            setattr(way, method, end)
    for name, level in bots.LEVELS.items():
        if level.searches:  # `strong` does so only for some moves
            bots.LEVELS[name] = level._replace(decide=end)


def _cap(most: int) -> None:
    global _capped
    _capped = True
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    else:
        threading.Thread(target=watch_memory, args=(most,), daemon=True).start()


def watch_memory(most: int) -> None:
    """For systems that enforce no limit themselves."""
    import psutil

    process = psutil.Process()
    while process.memory_info().rss <= most:
        time.sleep(0.05)
    os._exit(OUT_OF_MEMORY)


def end_if_out_of_memory(error: BaseException) -> None:
    """At the cap, there may be no memory left to report the error with."""
    if _capped and isinstance(error, MemoryError):
        os._exit(OUT_OF_MEMORY)
