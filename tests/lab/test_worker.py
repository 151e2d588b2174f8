import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from bitdeck.workers.pool import Pool
from bitdeck.workers.process import LOW, Worker, WorkerDied, WorkerHung
from tests.support.processes import all_gone
from tests.support.server import eventually


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


def test_results_and_errors_come_back_from_one_process(worker):
    process = worker.call(os.getpid)
    with pytest.raises(ZeroDivisionError):
        worker.call(divmod, 1, 0)
    with pytest.raises(EOFError):
        worker.call(input)
    with pytest.raises(RuntimeError, match="Odd"):
        worker.call(exec, "class Odd(Exception): pass\nraise Odd", {})
    assert worker.call(print, "noise") is None
    assert worker.call(os.getpid) == process != os.getpid()


def test_a_worker_starts_again_after_a_crash_or_a_hang(worker):
    with pytest.raises(WorkerDied) as death:
        worker.call(os._exit, 3)
    assert (death.type, death.value.args, worker.running) == (WorkerDied, (3,), False)
    process = worker.call(os.getpid)
    with pytest.raises(WorkerHung):
        worker.call(time.sleep, 600, seconds=0.05)
    assert not psutil.pid_exists(process)
    assert worker.call(abs, -1) == 1


def test_closing_ends_a_call_under_way_and_what_it_started(worker):
    process = psutil.Process(worker.call(os.getpid))
    with ThreadPoolExecutor(1) as thread:
        call = thread.submit(
            worker.call, subprocess.call, [sys.executable, "-c", "import time; time.sleep(60)"]
        )
        started = eventually(process.children)
        worker.close()
        assert isinstance(call.exception(20), WorkerDied)
    eventually(lambda: all_gone([process, *started]))


def test_a_low_priority_holds_after_a_restart_and_a_worker_that_is_shut_down_stays_so():
    worker = Worker(LOW)
    assert worker.call(os.nice, 0) == 10
    worker.close()
    assert worker.call(os.nice, 0) == 10
    worker.shut_down()
    with pytest.raises(WorkerDied):
        worker.call(os.getpid)
    assert not worker.running


def test_an_untrusted_worker_is_heard_only_in_json():
    with closing(Worker(untrusted=True)) as worker:
        assert worker.call(divmod, 7, 2) == [3, 1]
        with pytest.raises(WorkerDied):
            worker.call(str.ljust, "", 10**6)


def test_a_pool_drops_its_work_when_it_is_shut_down():
    with Pool(1) as pool:
        process = psutil.Process(pool.submit(os.getpid).result())
        calls = [pool.submit(time.sleep, 600) for _call in range(3)]
    assert all(call.done() for call in calls)
    assert all_gone([process])
