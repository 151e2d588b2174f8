"""A program written against release 170b611 keeps working. The product may offer more, never less."""

import json

import pytest

from tests.release import tours

RELEASE = json.loads(tours.SAMPLE.read_text())
WITH_PETTINGZOO = [pytest.param(tour, marks=pytest.mark.rl) for tour in (tours.environments, tours.commands)]


def lost(tour):
    today = tour()
    gone = {
        name: {fact for fact in facts.split("|") if fact} - today[name] if name in today else "all of it"
        for name, facts in RELEASE[tour.__name__].items()
    }
    return {name: facts for name, facts in gone.items() if facts}


@pytest.mark.slow
@pytest.mark.parametrize("tour", [tours.python, tours.flags, *WITH_PETTINGZOO])
def test_its_names_and_commands_still_work(tour):
    assert lost(tour) == {}


def test_its_routes_still_answer():
    assert lost(tours.routes) == {}


def test_the_tours_leave_out_no_route_and_no_flag():
    described = {name.removeprefix("OpenAPI ") for name in RELEASE["routes"] if name.startswith("OpenAPI")}
    assert described <= set(RELEASE["routes"])
    lines = tours.COMMANDS | {"serve": f"{tours.SERVE} --port --data --database"}
    unused = {
        flag
        for command, line in lines.items()
        for flag in RELEASE["flags"][f"bitdeck {command}"].split("|")
        if flag.startswith("--") and flag not in line.split()
    }
    assert unused == {"--lan", "--cluster"}  # tests/cli runs these, on a network and a cluster
