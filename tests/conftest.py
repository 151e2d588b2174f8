import subprocess

import pytest
from hypothesis import settings

from bitdeck import catalog
from tests.support.browser import chromium
from tests.support.postgres import Postgres
from tests.support.server import BITDECK, Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Before tests run side by side, or each of them would compile the same kernels."""
    if getattr(session.config.option, "numprocesses", None) and not hasattr(session.config, "workerinput"):
        flags = ["--stronger", "strong", "--games", "1", "--workers", "1"]
        commands = [[*BITDECK, "study", game.name, *flags] for game in catalog.games()]
        for running in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
            running.wait()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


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
