"""A league keeps the bots from the computer, and the computer's faults from the bots."""

import os
import shutil
import site
import socket
import subprocess
import venv
from functools import partial
from itertools import count
from pathlib import Path

import psutil
import pytest

from bitdeck.lab.league import legs, machine, plan, sandbox
from bitdeck.lab.league.submissions import Submission
from tests.support.commands import command
from tests.support.league import bot, hand_in, league, results
from tests.support.processes import all_gone
from tests.support.server import BITDECK, ENGLISH, eventually

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
LINE = "binary in random --games 2 --workers 1"
WORDS = ["league", *LINE.split(), "--out=out"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


def reasons(facts):
    return {each["name"]: [one["reason"] for one in each["reasons"]] for each in facts["ranking"]}


@pytest.mark.bubblewrap
@pytest.mark.parametrize("course", ["course", "."])
def test_with_no_flag_a_bot_has_the_courses_code_and_nothing_else(folder, monkeypatch, course):
    (folder / "course").mkdir()
    (folder / course / "given.py").write_text(bot())
    (folder / "export.zip").touch()
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([course, str(ROOT / "src")]))
    monkeypatch.setenv("LECTURERS_OWN", "1")
    private = [str(folder / name) for name in ("out/progress.jsonl", "in/blind.py", "export.zip")]
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = f"""
import given, glob, os, socket
found = [*filter(os.path.exists, {private}), *{{*os.environ}} & {{"LECTURERS_OWN"}}]
found += ["writable"] * os.access(given.__file__, os.W_OK)
found += ["processes"] * (len(glob.glob("/proc/[0-9]*")) > 1)
with socket.socket() as own:
    found += ["network"] * (not own.connect_ex({server.getsockname()}))
open("notes", "w").close()
assert not found, len(found)
class Mine(given.Bot): pass
"""
        hand_in(blind=source)
        facts = results(LINE)
        assert (facts["sandbox"], reasons(facts)["blind"]) == ("bubblewrap", [])
        assert "in a sandbox (bubblewrap)" in (folder / "out/league.html").read_text("utf-8")
        shutil.rmtree("out")
        facts = results(LINE, "--trust")
    assert facts["sandbox"] == "none"
    assert reasons(facts)["blind"][0].endswith("AssertionError: 7")


@pytest.mark.bubblewrap
def test_the_sandbox_takes_a_linked_environment_around_the_submissions_and_a_yardstick(folder):
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "ours.pth").write_text("\n".join([str(ROOT / "src"), *site.getsitepackages()]))
    (folder / "link").symlink_to(folder)
    blind = bot(top=f"import os; assert not os.path.exists({str(folder / 'in')!r})")
    hand_in(blind=blind)
    (folder / "late.py").write_text(blind)
    words = [folder / "link/bin/python", "-m", "bitdeck", *WORDS, "late.py:Bot"]
    done = subprocess.run(words, env=ENGLISH | {"PYTHONPATH": ""}, capture_output=True, text=True)
    assert (done.returncode, "forfeit" in done.stderr, "forfeited" in done.stdout) == (0, False, False), done


@pytest.mark.bubblewrap
def test_in_the_sandbox_a_bots_own_faults_are_told_apart_and_stop_nothing():
    hand_in(
        heap=bot("bytearray(10**9)"),
        hang=bot("9**9**9**9"),
        search=bot("bitdeck.analyse(view)", "import bitdeck"),
        full=bot("open('/dev/full', 'wb', 0).write(b'x')"),
    )
    ranking = results("binary in --games 2 --megabytes 200 --move-seconds 1")["ranking"]
    causes = {each["name"]: each["reasons"][0]["cause"] for each in ranking}
    assert causes == {"heap": "memory", "hang": "timeout", "search": "search", "full": "error"}


@pytest.mark.parametrize("program", [None, pytest.param("#!/bin/sh\nexit 1", marks=pytest.mark.posix)])
def test_without_a_working_sandbox_no_code_runs_unless_it_is_trusted(folder, monkeypatch, program):
    hand_in(a=bot(top=f"open({str(folder / 'ran')!r}, 'w')"))
    if program:
        (folder / "temp/bwrap").write_text(program)
        (folder / "temp/bwrap").chmod(0o700)
    monkeypatch.setenv("PATH", str(folder / "temp"))
    done = command(*WORDS, "in/a.py:Bot")
    assert (done.returncode, "bubblewrap" in done.stderr, "--trust" in done.stderr) == (1, True, True)
    assert sorted(path.name for path in folder.iterdir()) == ["in", "temp"]
    assert "without a sandbox (--trust)" in command(*WORDS, "--trust").stdout
    assert (folder / "ran").exists()


@pytest.mark.bubblewrap
def test_the_results_name_the_weakest_sandbox_of_all_runs(folder):
    hand_in(first=bot())
    assert [results(LINE, *flags)["sandbox"] for flags in (["--sandbox=nice"], [])] == ["command"] * 2
    shutil.rmtree("out")
    (folder / "out").mkdir()
    shutil.copy(ROOT / "tests/samples/league-1.jsonl", "out/progress.jsonl")
    assert results("binary in greedy --games 4")["sandbox"] == "unknown"


@pytest.mark.bubblewrap  # for a small disk
@pytest.mark.parametrize("writes", ["pass", "open('notes', 'wb', 0).write(b'x')"])
def test_a_full_temporary_folder_stops_the_league_and_is_nobodys_loss(folder, writes):
    # It fills up in the league's first game: then either this bot fails, or the next one's start.
    fill = "os.system('rm a.py; cp /dev/zero ../../filler')"
    fill = f"if os.path.exists(FLAG) and 'trial 0' in open(JOURNAL).read(): {fill}"
    top = f"import os; FLAG, JOURNAL = {str(folder / 'fill')!r}, {str(folder / 'out/progress.jsonl')!r}"
    hand_in(a=bot(f"{fill}\n        {writes}", top))
    (folder / "fill").touch()
    small = ["bwrap", "--dev-bind", "/", "/", "--size", "4000000", "--tmpfs", folder / "temp"]
    settings = ENGLISH | {"TMPDIR": str(folder / "temp")}
    done = subprocess.run([*small, *BITDECK, *WORDS, "--trust"], env=settings, capture_output=True, text=True)
    assert (done.returncode, done.stdout, "Traceback" in done.stderr) == (1, "", False)
    assert "no bot loses a game" in done.stderr
    assert str(folder / "temp") in done.stderr
    (folder / "fill").unlink()
    assert league(LINE)["a"]["forfeits"] == 0


@pytest.mark.posix
def test_a_process_that_is_killed_once_loses_nothing_but_one_that_always_is_does(folder):
    kill, once = "os.kill(os.getpid(), 9)", repr(str(folder / "once"))
    (folder / "once").touch()
    hand_in(
        always=bot(kill, "import os"),
        unlucky=bot(f"if view.seat and os.path.exists({once}): os.remove({once}); {kill}", "import os"),
    )
    assert {name: each["forfeits"] for name, each in league(LINE).items()} == {
        "unlucky": 0,
        "random": 0,
        "always": 4,
    }
    assert not (folder / "once").exists()


@pytest.mark.posix
def test_a_kill_while_the_computer_is_out_of_memory_is_no_forfeit(folder, monkeypatch):
    monkeypatch.setattr(machine, "kills_for_memory", count().__next__)
    victim = Submission(
        "Ada", "a.py", files={"a.py": bot("os.kill(os.getpid(), 9)", "import os").encode()}, file_name="a.py"
    )
    conditions = legs.Conditions(10, 1000, sandbox.Sandbox(sandbox.NONE), "en", folder / "temp")
    with pytest.raises(machine.MachineFault, match="memory ran out while Ada played"):
        legs.fairly(partial(legs.try_out, plan.read_rules("binary", {}, 2, 1), victim), conditions)


@pytest.mark.posix
@pytest.mark.parametrize("flags", [["--trust"], pytest.param([], marks=pytest.mark.bubblewrap)])
def test_a_killed_league_leaves_neither_code_nor_process(folder, flags):
    hand_in(slow=bot("open('playing', 'w').close(); 9**9**9**9"))

    def is_playing():
        try:
            family = psutil.Process(run.pid).children(recursive=True)
            # A sandbox's folder can be reached only through /proc.
            homes = [f"/proc/{each.pid}/cwd" if psutil.LINUX else each.cwd() for each in family]
            return any(Path(home, "playing").exists() for home in homes) and family
        except (OSError, psutil.Error):
            return False

    settings = ENGLISH | {"TMPDIR": str(folder / "temp")}
    words = [*BITDECK, *WORDS, "--move-seconds=60", *flags]
    with subprocess.Popen(words, env=settings, stderr=subprocess.DEVNULL, process_group=0) as run:
        try:
            family = eventually(is_playing, seconds=60)
        finally:
            os.killpg(run.pid, 9)
    eventually(lambda: all_gone(family) and not any((folder / "temp").iterdir()))
