import json
import re
import shutil
import signal
import subprocess
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest

import bitdeck
from bitdeck.lab.league import plan
from tests.support.commands import command
from tests.support.league import bot, hand_in, league
from tests.support.server import BITDECK, ENGLISH, eventually

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
DICE = "from random import choice"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_broken_bots_lose_every_game_with_the_reason_and_a_hang_is_waited_for_three_times(folder):
    hand_in(
        crash=bot("1 / 0"),
        late=bot("assert view.facts()['round'] < 3"),
        hang=bot(f"open({str(folder / 'asked')!r}, 'a').write('x'); time.sleep(60)", "import time"),
        typo="class Bot:\n    def choose(self, view)\n",
    )
    ranking = league("binary in random --games 4 --move-seconds 1")
    assert [(each["place"], each["score"], each["forfeits"]) for each in ranking.values()] == [
        (1, 1, 0),
        *[(2, 0, 16)] * 4,
    ]
    reasons = {name: each["reasons"][0]["reason"] for name, each in ranking.items() if each["reasons"]}
    assert 'File "crash.py", line 4' in reasons["crash"]
    assert "more than 1 s" in reasons["hang"]
    assert re.match("It does not load.*SyntaxError", reasons["typo"], re.S)
    assert (folder / "asked").read_text() == "xxx"


@pytest.mark.posix
def test_memory_is_capped():
    hand_in(greedy=bot("heap = [b'x' * 10**7 for _ in range(60)]; __import__('time').sleep(1)"))
    [reason] = league("binary in greedy --games 2 --megabytes 200")["greedy.py"]["reasons"]
    assert (reason["cause"], reason["games"]) == ("memory", 2)


def test_the_files_bear_the_ranking_out_and_keep_names_as_text(folder):
    name = "=1+1 & Zoë"
    hand_in(**{name: bot("raise ValueError('<script>')"), "dice": bot("return choice(view.legal())", DICE)})
    ranking = league("binary in greedy --games 4 --seed 3")
    book = openpyxl.load_workbook("out/league.xlsx")
    assert [row[1:3] for row in book["Ranking"].values][1:] == [
        (n, each["score"]) for n, each in ranking.items()
    ]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    games = list(book["Games"].values)[1:]
    assert len(games) == len(list(folder.glob("out/records/*/*"))) == 12
    for _number, *seated, won_by, _forfeits, path in games:
        record = bitdeck.read_record((folder / "out" / path).read_bytes())
        assert record.bots == seated
        assert {seated[seat] for seat in record.replay().winners} == set(won_by.split("; "))
    page = (folder / "out/league.html").read_text("utf-8")
    assert "=1+1 &amp; Zoë" in page
    assert "&lt;script&gt;" in page
    assert "could guess so small a seed" in page
    assert not re.search("<script|src=|http", page)
    checked = command("arena", "binary", "in/dice.py:Bot", "greedy", "--games=4", "--seed=3", "--records=own")
    assert checked.returncode == 0
    own, leagues = (
        [json.loads(file.read_text())["moves"] for file in sorted(folder.glob(files))]
        for files in ("own/*", "out/records/*dice*greedy/*")
    )
    assert own == leagues


def test_a_bot_neither_rewrites_a_rival_nor_meets_a_deal_twice(folder):
    rival = str(folder / "in/rival.py")
    remember = (
        "seen = vars(builtins).setdefault('seen', []); seen.append(view); "
        "assert seen.count(view) == 1 and seen[0].seat == view.seat"
    )
    hand_in(a=bot(remember, f"import builtins; open({rival!r}, 'w').write('broken(')"), rival=bot())
    ranking = league("binary in random --games 2 --workers 1")
    assert [each["forfeits"] for each in ranking.values()] == [0, 0, 0]
    assert Path(rival).read_text() == "broken("
    again = command("league", "binary", "in", "random", "--games=4", "--out=out", "--trust")
    assert "This differs: games." in again.stderr


def test_in_a_game_for_one_the_better_result_on_a_deal_wins():
    hand_in(crash=bot("1 / 0"))
    ranking = league("digit in greedy random --games 1 --seed 1 --option variant=solitaire")
    assert [(name, each["score"]) for name, each in ranking.items()] == [
        ("greedy", 1),
        ("random", 0),
        ("crash", 0),
    ]


@pytest.mark.posix
def test_an_interrupted_league_goes_on_where_it_stopped(folder):
    wait = f"while view.seat and Path({str(folder / 'hold')!r}).exists(): time.sleep(0.05)"
    hand_in(slow=bot(wait, "import time; from pathlib import Path"))
    line, journal = "binary in random --games 4 --workers 1 --move-seconds 60", folder / "out/progress.jsonl"
    (folder / "hold").touch()
    words = [*BITDECK, "league", *line.split(), "--out=out", "--trust"]
    with subprocess.Popen(words, env=ENGLISH, stderr=subprocess.PIPE, text=True) as run:
        try:
            eventually(lambda: journal.exists() and "0-1/0/0" in journal.read_text(), seconds=60)
        finally:
            run.send_signal(signal.SIGINT)
        assert "Stopped after 2 of 4 games." in run.communicate(timeout=20)[1]
    assert run.returncode == 130
    (folder / "hold").unlink()
    before = journal.read_text()
    journal.write_text(before + '\n{"0-1/1/0": [[[tr')
    resumed = league(line)
    assert journal.read_text().count("0-1/0/0") == 1
    shutil.rmtree("out")
    assert league(line, "--seed", re.search(r'"seed": (\d+)', before)[1]) == resumed


def test_a_bot_gets_its_games_once_the_package_that_it_lacked_is_there(folder):
    hand_in(needy=bot(top=f"import sys; sys.path.append({str(folder)!r}); import package"))
    assert league("binary in random greedy --games 2")["needy"]["forfeits"] == 4
    (folder / "package.py").touch()
    assert league("binary in random greedy --games 2")["needy"]["forfeits"] == 0
    assert (folder / "out/progress.jsonl").read_text().count('"1-2/0/0"') == 1
    assert not any("resigned" in file.read_text() for file in folder.glob("out/records/*/*"))


@pytest.mark.parametrize("name", ["league.xlsx", "league.html", "progress.jsonl", "records", "students.xlsx"])
def test_a_file_of_someone_else_stops_the_league_before_any_work(folder, name):
    hand_in(a=bot())
    (folder / "out").mkdir()
    (folder / "out" / name).write_text("marks")
    done = command("league", "binary", "in", "random", "--out=out")
    assert (done.returncode, [file.read_text() for file in folder.glob("out/*")]) == (1, ["marks"])
    assert name in done.stderr


@pytest.mark.parametrize("listed", [True, False])
def test_results_are_written_again_until_the_lecturer_has_put_marks_in(folder, listed):
    Path("in/first.py").write_bytes(bot().encode())
    if not listed:  # as the release of journal 1 left its folder
        (folder / "out").mkdir()
        plan = (ROOT / "tests/samples/league-1.jsonl").read_text().split("\n")[1]
        (folder / "out/progress.jsonl").write_text(plan)
    for _run in range(2):
        league("binary in greedy --games 4")
        for name in () if listed else ("bitdeck-league.sha256", "students.xlsx", "students/first.html"):
            (folder / "out" / name).unlink()
    book = openpyxl.load_workbook("out/league.xlsx")
    book["Ranking"]["Z2"] = "very good"
    book.properties.created -= timedelta(minutes=1)
    book.save("out/league.xlsx")
    done = command("league", "binary", "in", "greedy", "--games=4", "--out=out", "--trust")
    assert "league.xlsx is in the way" in done.stderr
    assert openpyxl.load_workbook("out/league.xlsx")["Ranking"]["Z2"].value == "very good"


def test_a_bot_that_calls_the_search_forfeits_at_once_even_if_it_catches_errors(folder):
    # Importing Numba can use up a move's time, so the verdict must come without it.
    top = "import bitdeck, contextlib, sys; sys.modules['numba'] = None"
    calls = {name: f"bitdeck.bot({name!r}).choose(view)" for name in ("strong", "Mega", "greedy")}
    calls["analyse"] = "bitdeck.analyse(view)"
    calls["little"] = "bitdeck.analyse(view, 1)"
    calls["effort"] = "bitdeck.bot('master').choose(view, 0.5)"
    hand_in(
        **{f"by_{n}": bot(f"with contextlib.suppress(BaseException): {c}", top) for n, c in calls.items()}
    )
    hand_in(early=bot(top=f"{top}; bitdeck.analyse(bitdeck.dealt(bitdeck.start('flipflop'), 1).view(0))"))
    ranking = league("binary in --games 2")
    assert ranking.pop("by_greedy")["forfeits"] == 0
    assert [(each["forfeits"], each["reasons"][0]["cause"]) for each in ranking.values()] == [
        (12, "search")
    ] * 6
    assert "It called strong, master or analyse" in (folder / "out/league.html").read_text("utf-8")


def test_a_student_without_a_bot_has_a_row_with_the_reason_everywhere(folder):
    hand_in(a=bot())
    (folder / "in/Tim").mkdir()
    (folder / "in/Tim/work.ipynb").touch()
    ranking = league("binary in random --games 2")
    assert [(each["place"], each["score"]) for each in ranking.values()][2:] == [(3, 0)]
    assert (reason := ranking["Tim"]["reasons"][0]["reason"]).startswith(
        "work.ipynb: This notebook is damaged"
    )
    row = list(openpyxl.load_workbook("out/league.xlsx")["Ranking"].values)[-1]
    assert {"Tim", reason} <= set(row)
    assert f"<pre>{reason}</pre>" in (folder / "out/league.html").read_text("utf-8")
    assert reason in command("league", "binary", "in", "random", "--games=2", "--out=out", "--trust").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("binary in/a.py random", "This is no zip file"),
        ("binary nowhere random", "no such folder or zip file"),
        ("binary empty random", "work.ipynb: This notebook is damaged"),
        ("binary in", "needs two bots"),
        ("binary in clever", 'There is no bot "clever"'),
        ("digit in random --option players=3", "one or two players"),
        (f"binary in random greedy --games {plan.MOST_GAMES}", "Lower --games"),
        ("binary in random --out in", "a folder of its own"),
        ("binary in random --out in/a.py", "where a folder is needed"),
        ("binary in random --sandbox no-such-sandbox", "do not start in this --sandbox"),
        ("binary in in/a.py:Other --trust", "in/a.py:Other cannot be loaded"),
        ("binary in random --trust --sandbox nice", "not both"),
        ("binary in random --sandbox=", "--sandbox is empty"),
        ("binary in random --sandbox 'open", "quotation mark"),
    ],
)
def test_a_mistake_gets_one_message_before_any_game(folder, line, message):
    hand_in(a=bot())
    (folder / "empty").mkdir()
    (folder / "empty/work.ipynb").touch()
    done = command("league", "--out=out", *line.split())
    assert (done.returncode, done.stdout, done.stderr.count("bitdeck: ")) == (1, "", 1)
    assert message in done.stderr
    assert not (folder / "out").exists()
