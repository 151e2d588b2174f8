"""The computer's part in a league. Its faults stop the run, since they are no bot's."""

import errno
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bitdeck.core.errors import BitdeckError
from bitdeck.lab.faults import Fault
from bitdeck.text import _

# SIGHUP, SIGKILL and SIGTERM, as Python reports them and as a sandbox passes them on.
KILLED = -1, -9, -15, 129, 137, 143
LEAST_FREE = 10**6

# Its input ends when the league does, however that ends. The bots' processes may take a moment longer.
_SWEEPER = """
import os, shutil, sys, time
sys.stdin.read()
for attempt in range(50):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.1)
"""


class MachineFault(BitdeckError):
    """The argument is the cause."""

    def __str__(self) -> str:
        return _(
            "This computer has failed, and no bot loses a game for it: {cause}\n"
            "Put that right, and run the same command again to go on.",
            cause=self.args[0],
        )


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that is removed even if this process is killed."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(TemporaryDirectory(prefix="bitdeck-", ignore_cleanup_errors=True))
            sweeper = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _SWEEPER, folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            raise MachineFault(str(error)) from error
        with sweeper:
            yield Path(folder)


def check_room(scratch: Path, faults: Sequence[Fault], believed: bool) -> None:
    """Bots fail in any way on a full disk. Unless they are `believed`, their saying so is not enough."""
    codes = [f"[Errno {code}]" for code in (errno.ENOSPC, errno.EDQUOT)]
    said = believed and any(code in str(fault.more) for fault in faults for code in codes)
    if said or (faults and shutil.disk_usage(scratch).free < LEAST_FREE):
        raise MachineFault(_("The temporary folder {folder} is full.", folder=scratch.parent))


def kills_for_memory() -> int:
    """How many processes Linux has ended so far because memory ran out."""
    with suppress(OSError, KeyError):
        return int(dict(map(str.split, Path("/proc/vmstat").read_text().splitlines()))["oom_kill"])
    return 0
