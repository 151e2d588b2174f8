"""A process of its own for work that may be slow, hang or crash: search, printing and users' bots.

Pebble and loky do not serve here. With both, a busy worker outlives a parent that is killed. Pebble's time
limit leaves running what a bot has started, and loky has no time limit.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, BinaryIO, TypeVar

T = TypeVar("T")

LOW = 10  # a priority, as `nice` counts it. At the lowest, a busy machine would never finish a print.
_ON_WINDOWS = {LOW: "BELOW_NORMAL_PRIORITY_CLASS"}
LONGEST_JSON = 100_000


class WorkerDied(Exception):
    """The process ended before it answered. The argument is its exit status."""


class WorkerHung(WorkerDied):
    """The process was ended, because its time was up."""


class Worker:
    """Runs one call at a time. Its process starts with the first call, and again after it has died.

    An `untrusted` one answers in JSON, since a pickle could run code here. `sandbox` is a command that
    the process is started through.
    """

    def __init__(self, priority: int = 0, untrusted: bool = False, sandbox: Sequence[str] = ()) -> None:
        self._settings, self._starting = (priority, untrusted, sandbox), threading.Lock()
        self._process: _Process | None = None
        self.is_shut_down = False

    @property
    def running(self) -> bool:
        """Whether the next call goes to the same process as the last, and so finds its globals."""
        return self._process is not None

    def call(self, function: Callable[..., T], *arguments: Any, seconds: float | None = None) -> T:
        """Return or raise what the function does in the process. Arguments and results are pickled.

        `seconds` includes the start of the process, if this call needs one.
        """
        question = pickle.dumps((function, arguments))
        with self._starting:
            if self.is_shut_down:
                raise WorkerDied(None)
            process = self._process = self._process or _Process(*self._settings)
        try:
            result, error = process.ask(question, seconds)
        except (OSError, EOFError, ValueError, RecursionError, pickle.UnpicklingError) as cause:
            self.close()
            raise (WorkerHung if process.timed_out else WorkerDied)(process.returncode) from cause
        except BaseException:
            self.close()  # or the next call would get this one's answer
            raise
        if error is not None:
            raise error
        answer: T = result
        return answer

    def close(self) -> None:
        """End the process and all that it started. A call under way in another thread raises WorkerDied."""
        with self._starting:
            process, self._process = self._process, None
            if process:
                with suppress(OSError), process:
                    process.kill_family()
                process.wait()

    def shut_down(self) -> None:
        """Close for good: later calls raise WorkerDied instead of starting a process."""
        self.is_shut_down = True
        self.close()


class _Process(subprocess.Popen[bytes]):
    timed_out = False

    def __init__(self, priority: int, untrusted: bool, sandbox: Sequence[str]) -> None:
        self._untrusted = untrusted
        # Nothing is written to this pipe. It closes when the parent dies, which is how the child finds out.
        theirs, ours = os.pipe()
        self._lifeline = os.fdopen(ours, "wb")
        program = f"from {__name__} import serve; serve({theirs}, {untrusted})"
        try:
            super().__init__(
                # -P: a `random.py` in the current folder must not replace Python's own.
                [*sandbox, sys.executable, "-P", "-c", program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=[theirs] if sys.platform == "linux" else [],
                process_group=0,  # so that the terminal's Ctrl-C reaches only the parent
                creationflags=getattr(subprocess, _ON_WINDOWS.get(priority, ""), 0),
                env=os.environ | {"PYTHONHASHSEED": "0"},  # so that a set has the same order in every worker
            )
        finally:
            os.close(theirs)
        if priority and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, priority)

    def ask(self, question: bytes, seconds: float | None) -> Any:
        assert self.stdin
        assert self.stdout
        alarm = threading.Timer(seconds or 0, self._time_out)
        alarm.daemon = True
        if seconds is not None:
            alarm.start()
        try:
            self.stdin.write(question)
            self.stdin.flush()
            if self._untrusted:
                answer = json.loads(self.stdout.readline(LONGEST_JSON)), None
            else:
                answer = pickle.load(self.stdout)
        finally:
            alarm.cancel()
        if alarm.is_alive():
            alarm.join()
        if self.timed_out:  # just as the answer came
            raise TimeoutError
        return answer

    def _time_out(self) -> None:
        self.timed_out = True
        self.kill_family()

    def kill_family(self) -> None:
        import psutil  # here, so that a worker starts without it

        descendants = []
        if self.returncode is None:
            with suppress(psutil.Error):
                descendants = psutil.Process(self.pid).children(recursive=True)
        self.kill()
        self._lifeline.close()
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()


def _die_with_parent(lifeline: int) -> None:
    """Linux kills this process group when the pipe closes. A thread cannot, during a sum like `9**9**9`."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _listen(source: BinaryIO, jobs: SimpleQueue[Any]) -> None:
    try:
        while True:
            jobs.put(pickle.load(source))
    except EOFError:
        pass  # The parent is gone, so this process goes too, even in the middle of a call.
    except Exception:
        sys.excepthook(*sys.exc_info())
    os._exit(0)


def _answer(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        try:
            answer = pickle.dumps((None, error))
            pickle.loads(answer)
        except Exception:  # Not every error survives being pickled.
            return pickle.dumps((None, RuntimeError(repr(error))))
        return answer


def _answer_in_json(function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    return json.dumps(function(*arguments)).encode() + b"\n"


def serve(lifeline: int, untrusted: bool) -> None:
    """The worker process's main loop."""
    _die_with_parent(lifeline)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    source, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # These two pipes carry the calls, so a bot's `input` and `print` must go elsewhere.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs = SimpleQueue[Any]()
    threading.Thread(target=_listen, args=(source, jobs), daemon=True).start()
    while True:
        answer = (_answer_in_json if untrusted else _answer)(*jobs.get())
        with suppress(BrokenPipeError):
            answers.write(answer)
            answers.flush()
