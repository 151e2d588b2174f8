"""A process of its own for work that may be slow, hang or crash."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar

T = TypeVar("T")


class WorkerDied(Exception):
    pass


class WorkerHung(WorkerDied):
    pass


class Worker:
    """Runs one call at a time. Its process starts with the first call, and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """What the function returns or raises there. All that crosses over is pickled."""
        # -P: a `random.py` in the current folder must not replace Python's own.
        command = [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"]
        process = self._process = self._process or subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert process.stdin
        assert process.stdout
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        alarm = threading.Timer(seconds or 0, give_up)
        alarm.daemon = True
        if seconds:
            alarm.start()
        try:
            process.stdin.write(pickle.dumps((function, arguments)))
            process.stdin.flush()
            result, error = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as cause:
            self.close()
            raise (WorkerHung if late.is_set() else WorkerDied)(process.returncode) from cause
        finally:
            alarm.cancel()
        if late.is_set():
            self.close()
        if error:
            raise error
        answer: T = result
        return answer

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()
            process.wait()


def _listen(source: BinaryIO, jobs: SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(source))
    except EOFError:
        pass  # The parent is gone, so this process goes too, even in the middle of a call.
    except Exception:
        sys.excepthook(*sys.exc_info())
    os._exit(0)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # What the work reads or prints must stay out of the conversation.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs = SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(source, jobs), daemon=True).start()
    while True:
        function, arguments = jobs.get()
        try:
            answer = pickle.dumps((function(*arguments), None))
        except Exception as error:
            answer = pickle.dumps((None, error))
        with suppress(BrokenPipeError):
            answers.write(answer)
            answers.flush()
