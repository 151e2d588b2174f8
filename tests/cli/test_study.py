import json
import os
import re
import signal
import subprocess
import time

import psutil
import pytest
from distributed import Client, LocalCluster

from bitdeck import catalog
from bitdeck.lab import study as lab
from bitdeck.lab.counts import Counts
from bitdeck.lab.verdict import quick_look, remarks
from tests.support.commands import command
from tests.support.server import BITDECK, ENGLISH, eventually

pytestmark = pytest.mark.slow


def study(*arguments):
    return command("study", *arguments)


def counted(game, games, **options):
    rules, counts = catalog.game(game).options.read(options), Counts()
    planned = lab.Study(game, (rules,), games, seed=1)
    for piece in range(planned.deals):
        counts.merge(planned.play_deal(piece)[1])
    return counts.facts(rules.seats)


@pytest.mark.parametrize(
    ("game", "options"),
    [("binary", {}), ("digitalo", {"level": "hard", "bits": 3, "max_rounds": 5}), ("digit", {"players": 3})],
)
def test_the_kernels_games_come_out_as_those_by_the_rules(game, options, monkeypatch):
    quick = counted(game, 20_000, **options)
    monkeypatch.setattr(lab, "IN_THE_KERNEL", ())
    slow = counted(game, 120, **options)
    figures = [
        [*each["wins"], *map(each.get, ["draws", "unfinished", "moves", "points", "skill"])]
        for each in (quick, slow)
    ]
    for exact, rough in zip(*figures, strict=True):
        low, high = rough["interval"] or [rough["mean"]] * 2
        assert abs(exact["mean"] - rough["mean"]) <= 0.8 * (high - low)


def test_a_grid_as_a_table_as_json_and_as_a_report(tmp_path):
    grid = [
        "digitalo",
        "--option",
        "bits=3,8",
        "--option",
        "copies=2",
        "--option",
        "Copies=9",
        "--seed",
        "5",
        "--games",
        "1100",
    ]
    shown = study(*grid, "--html", tmp_path / "report.html")
    assert "Left out: bits=8 copies=2: This deck has 20 cards" in shown.stderr
    assert re.search(r"^bits=3 copies=2 +\d+\.\d±\d\.\d", shown.stdout, re.M)
    report = (tmp_path / "report.html").read_text("utf-8")
    assert (report.count("<svg"), re.findall("src=|href=|url[(]", report)) == (15, [])
    one, three = (json.loads(study(*grid, "--json", "--workers", workers).stdout) for workers in "13")
    assert (one, one["complete"], [each["games"] for each in one["results"]]) == (three, True, [1100] * 3)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--option", "bits=3,99"], 'bits cannot be "99"'),
        (["--option", "bits=8", "--option", "copies=1"], "This deck has 10 cards"),
        (["--bot", "best"], "There is no bot"),
        (["--html", "/no/such/folder/report.html"], "Cannot write"),
        (["--cluster", "ftp://"], "No Dask cluster"),
    ],
)
def test_a_mistake_gets_one_message(flags, message):
    failed = study("digitalo", *flags)
    assert (failed.returncode, message in failed.stderr, "Traceback" in failed.stderr) == (1, True, False)


@pytest.mark.server
def test_a_cluster_that_loses_a_worker_gives_the_same_result():
    flags = ["binary", "--bot", "strong", "--games", "24", "--seed", "3", "--json"]
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        words = [*BITDECK, "study", *flags, "--cluster", cluster.scheduler_address]
        with subprocess.Popen(words, env=ENGLISH, stdout=subprocess.PIPE) as running:
            pids = client.run(os.getpid)
            busy = eventually(lambda: [worker for worker, tasks in client.processing().items() if tasks], 60)
            psutil.Process(pids[busy[0]]).kill()
            clustered = json.loads(running.communicate(timeout=200)[0])
    assert (clustered["complete"], clustered) == (True, json.loads(study(*flags).stdout))


@pytest.mark.posix
def test_ctrl_c_prints_the_result_so_far():
    words = [*BITDECK, "study", "binary", "--games", "100000000", "--json", "--workers", "1"]
    with subprocess.Popen(words, env=ENGLISH, stdout=subprocess.PIPE) as running:
        eventually(psutil.Process(running.pid).children)
        time.sleep(0.2)
        running.send_signal(signal.SIGINT)
        assert (json.loads(running.communicate()[0])["complete"], running.returncode) == (False, 130)


@pytest.mark.parametrize(
    ("game", "options", "warnings"),
    [
        ("binary", {}, ["Lopsided"]),
        ("digitalo", {}, ["Many draws", "Skill hardly shows"]),
        (
            "digitalo",
            {"level": "medium", "gates": ["AND"], "copies": 20, "max_rounds": 30},
            ["It drags on"],
        ),
        ("digit", {"variant": "solitaire"}, []),
        *((game.name, preset, []) for game in catalog.games() for preset in game.presets.values()),
    ],
)
def test_a_quick_look_warns_of_what_is_wrong_and_of_no_preset(game, options, warnings):
    said = remarks(game, quick_look(game, catalog.game(game).options.read(options)))
    assert [re.split("[!:]", text)[0] for text, warning in said if warning][
        : len(warnings) or None
    ] == warnings
