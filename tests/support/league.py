"""Leagues of the bots in `in`, with their results in `out`, both in the current folder."""

import json
from pathlib import Path

from tests.support.commands import command


def bot(line="pass", top=""):
    return f"{top}\nclass Bot:\n    def choose(self, view):\n        {line}\n        return view.legal()[0]\n"


def hand_in(**sources):
    Path("in").mkdir(exist_ok=True)
    for name, source in sources.items():
        Path("in", f"{name}.py").write_text(source, "utf-8")


def results(line, *more):
    done = command("league", *line.split(), "--out=out", "--json", *more)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def league(line, *more):
    """The ranking by name. It is played without a sandbox, which not every system has."""
    return {each["name"]: each for each in results(line, "--trust", *more)["ranking"]}
