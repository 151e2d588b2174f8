"""The examples run as their page says."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.support.commands import command
from tests.support.server import BITDECK, ENGLISH

ROOT = Path(__file__).parents[1]
TAKER = "examples/taker.py:Taker"


def run(*words):
    env = ENGLISH | {"no_proxy": "*"}
    return subprocess.run(words, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)


def live(*words):
    return run(sys.executable, "examples/live.py", *words)


def code_in(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)


def test_the_page_shows_the_code_of_the_examples():
    bot, training = code_in("write-a-bot.md")
    assert bot == (ROOT / "examples/taker.py").read_text("utf-8")
    assert training in (ROOT / "examples/learner.py").read_text("utf-8")


@pytest.mark.rl
def test_the_code_about_the_environments_runs():
    blocks = code_in("reference/environments.md")
    assert len(blocks) == 3
    for block in blocks:
        exec(block, {})


def test_the_bot_beats_random_in_the_arena():
    match = run(
        *BITDECK, "arena", "binary", TAKER, "random", "--games=20", "--seed=1", "--workers=1", "--json"
    )
    taker = json.loads(match.stdout)["bots"][0]
    assert taker["forfeits"] == 0
    assert taker["interval"][0] > 0.5


def test_the_bot_plays_a_live_table_from_its_link(server):
    table = server.open_table("binary", join=False)
    played = live(TAKER, f"{server.url}/t/{table.code}?lang=en#top")
    assert played.returncode == 0, played.stderr
    seen = table.see()
    assert seen["over"]
    assert seen["players"][0]["name"] == "Taker"
    assert f"Scores by seat: {seen['scores']}" in played.stdout


def test_a_bot_imagines_at_a_live_table(server, tmp_path):
    (tmp_path / "hungry.py").write_text("import random\n" + code_in("reference/python.md")[0])
    table = server.open_table("binary", join=False)
    assert server.http.get(f"{table.path}/imagined").json()["code"] == "bad_token"
    played = live(f"{tmp_path}/hungry.py:Hungry", f"{server.url}/t/{table.code}", "--pause", "0,01")
    assert played.returncode == 0, played.stderr
    assert table.see()["over"]


@pytest.mark.parametrize(("python", "flags"), [(["-I", "-S"], []), ([], ["--plain"])])
def test_a_bot_that_reads_text_plays_with_or_without_bitdeck(server, tmp_path, python, flags):
    (tmp_path / "text.py").write_text(
        "class Text:\n    def choose(self, view): return view.legal()[0].upper()"
    )
    table = server.open_table("binary", join=False)
    where = f"{server.url}/t/{table.code}"
    played = run(sys.executable, *python, "examples/live.py", f"{tmp_path}/text.py:Text", where, *flags)
    assert played.returncode == 0, played.stderr
    assert table.see()["over"]


def test_a_bug_in_a_bot_is_shown_and_gets_it_no_other_view(server, tmp_path):
    (tmp_path / "text.py").write_text(
        "class Text:\n    def choose(self, view): return view.legal()[0].upper()"
    )
    played = live(
        f"{tmp_path}/text.py:Text", f"{server.url}/t/{server.open_table('binary', join=False).code}"
    )
    assert (played.returncode, "AttributeError" in played.stderr) == (1, True)


def test_a_refused_move_is_explained_and_a_mended_bot_comes_back_by_code(server, tmp_path):
    (tmp_path / "rash.py").write_text("class Rash:\n    def choose(self, view): return 'bonus OR'")
    table = server.open_table("binary", join=False)
    where = table.code[:3].lower(), table.code[3:], "--server", server.url.removeprefix("http://")
    rash = live(f"{tmp_path}/rash.py:Rash", *where)
    assert rash.returncode == 1
    assert re.fullmatch(r"The bot chose bonus OR\. .+\n", rash.stderr)
    assert live(TAKER, *where, "--back", re.search("--back '(.+)'", rash.stdout)[1]).returncode == 0
    assert table.see()["over"]


@pytest.mark.parametrize(
    ("bot", "path", "says"),
    [
        (TAKER, "/t/{}", "plays binary, but the table is for digit"),
        (TAKER, "/t/AAAAAA", "table"),
        (TAKER, "/learn", "neither a table's link nor its code"),
        ("examples/taker.py", "/t/{}", "by its file and its class"),
        ("examples/taker.py:Giver", "/t/{}", "no class or object Giver"),
    ],
)
def test_a_mistake_gets_one_line_and_takes_no_seat(server, bot, path, says):
    table = server.open_table("digit", join=False)
    refused = live(bot, server.url + path.format(table.code))
    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    assert says in line
    assert table.see()["players"][0]["free"]


@pytest.mark.rl
@pytest.mark.bubblewrap
def test_the_learner_saves_what_it_learned_and_enters_the_league(tmp_path):
    (tmp_path / "in").mkdir()
    trained = run(
        sys.executable, shutil.copy(ROOT / "examples/learner.py", tmp_path / "in"), "--games=15", "--deals=3"
    )
    assert re.fullmatch(r"Against random: [\d.]+% ± [\d.]+% in 6 games\n", trained.stdout)
    assert np.load(tmp_path / "in/learner.npy").any()
    flags = "--option=level=medium", "--games=2", "--json", "--out", tmp_path / "out"
    ranking = json.loads(command("league", "digitalo", tmp_path / "in", "random", *flags).stdout)["ranking"]
    assert {each["class"]: each["forfeits"] for each in ranking} == {"Learner": 0, None: 0}
