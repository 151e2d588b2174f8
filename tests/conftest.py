import asyncio
import inspect
import os
import re
import signal
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import settings

from bitdeck import catalog
from tests.support.browser import chromium
from tests.support.postgres import Postgres
from tests.support.server import BITDECK, ENGLISH, Server
from tests.support.site import built

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")
# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Most servers of the tests live for a second, and never search.
os.environ["BITDECK_WARM_UP"] = ENGLISH["BITDECK_WARM_UP"] = "0"
# With no network, a test that installs fails at once: pip would try again for minutes.
os.environ |= {"PIP_RETRIES": "0", "PIP_TIMEOUT": "15", "PIP_DEFAULT_TIMEOUT": "15"}
Server.may_fork = sys.platform == "linux"


def pytest_sessionstart(session):
    """Before tests run side by side, or each of them would compile the same kernels."""
    if getattr(session.config.option, "numprocesses", None) and not hasattr(session.config, "workerinput"):
        flags = ["--stronger", "strong", "--games", "1", "--workers", "1"]
        commands = [
            [*BITDECK, "study", game.name, *flags]
            for game in catalog.games()
            if catalog.has_kernel(game.name)
        ]
        for running in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
            running.wait()


def starts_a_server(function, seen):
    """Whether it names `Server`, or a function of the tests that does."""
    function = inspect.unwrap(function)
    if function in seen or not (inspect.isfunction(function) and function.__module__.startswith("tests.")):
        return function is Server
    seen.add(function)
    words = set(re.findall(r"\w+", inspect.getsource(function)))
    named = [value for name, value in function.__globals__.items() if name in words]
    modules = [each for each in named if inspect.ismodule(each) and each.__name__.startswith("tests.")]
    named += [value for module in modules for name, value in vars(module).items() if name in words]
    return any(starts_a_server(each, seen) for each in named if inspect.isfunction(each) or each is Server)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark by what a test uses, so that `run.py test --quick` needs no list of tests."""
    known = cache(lambda function: starts_a_server(function, set()))
    for item in items:
        fixtures = [each[-1].func for each in item._fixtureinfo.name2fixturedefs.values()]
        if "browser" in item.fixturenames:
            item.add_marker("chromium")
        if "www" in item.fixturenames or any(map(known, [item.function, *fixtures])):
            item.add_marker("server")
    _share_out(items)


def _share_out(items):
    """A file's tests, or an engine's, stay in one process, which starts what they share once.

    The short ones come last, so that all processes end together. One file of the site's comes first and
    builds it, so that the other processes need not wait for that.
    """
    for item in items:
        engine = item.callspec.params.get("engine") if hasattr(item, "callspec") else None
        item.add_marker(pytest.mark.xdist_group(engine.__name__ if engine else item.module.__name__))
    items.sort(
        key=lambda item: (
            item.path.name != "test_visits.py",
            not (item.get_closest_marker("chromium") or "engine" in item.fixturenames),
        )
    )


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(autouse=True)
def _no_loop_of_the_browsers(request):
    """Playwright leaves its event loop marked as running, and then no other could start."""
    loop = asyncio._get_running_loop()
    if "browser" not in request.fixturenames:
        asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.postgresql)])
def database(request, tmp_path):
    """The address of a new, empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/bitdeck.sqlite3"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(scope="session")
def www(tmp_path_factory, worker_id):
    """A web space with the site on it, shared by all test processes."""
    base = tmp_path_factory.getbasetemp()
    return built((base if worker_id == "master" else base.parent) / "www")
