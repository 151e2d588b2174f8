"""From a platform's export to what goes back to the students."""

import json
import re
import shutil
import sys
from base64 import b64decode
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

import bitdeck
from tests.support.commands import command
from tests.support.league import bot, hand_in, league, notebook, zipped

pytestmark = pytest.mark.slow
SAMPLES = Path(__file__).parents[1] / "samples"
MOODLE = "_assignsubmission_file"
DICE = bot("return choice(view.legal())", "from random import choice")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def export(files):
    named = {name.replace("/", f"{MOODLE}/", 1): data for name, data in files.items()}
    Path("export.zip").write_bytes(zipped(named, "cp850"))


def legs():
    return re.findall(r'"([\d-]+)/\d/\d+"', Path("out/progress.jsonl").read_text())


def test_each_student_gets_a_row_by_id_and_a_page_without_the_others(folder):
    export(
        {
            "Müller_11/bot.py": DICE,
            "Müller_11/bot_old.py": bot("1 / 0"),
            "Möller_12/work.zip": zipped({"work/bot.py": bot(top="import tools"), "work/tools.py": ""}),
            "Möller_13/bot.py": bot("raise ValueError('<script>')"),
            "=Zoë_14/essay.pdf": "",
        }
    )
    ranking = league("binary export.zip greedy --games 2 --seed 987654321")
    assert {name: each["id"] for name, each in ranking.items()} == {
        "greedy": None,
        "Müller": "11",
        "Möller (12)": "12",
        "Möller (13)": "13",
        "=Zoë": "14",
    }
    assert "bot.py was taken, and not bot_old.py." in (folder / "out/league.html").read_text("utf-8")
    sheet = openpyxl.load_workbook("out/students.xlsx").active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    marks = {row[0]: row for row in list(sheet.values)[1:]}
    assert {number: row[3:5] for number, row in marks.items()} == {
        int(each["id"]): (each["score"], each["place"]) for each in ranking.values() if each["id"]
    }
    with ZipFile("out/feedback.zip") as feedback:
        pages = {n: feedback.read(f"{row[1]}_{n}{MOODLE}_/league.html").decode() for n, row in marks.items()}
    for number, page in pages.items():
        assert page == (folder / "out" / marks[number][-1]).read_text("utf-8")
        records = [bitdeck.read_record(b64decode(data)) for data in re.findall('base64,([^"]+)', page)]
        assert all(record.replay().winners for record in records)
        assert bool(records) == (number != 14)
        words = re.sub('base64,[^"]+', "", page) + str([record.bots for record in records])
        assert set(re.findall("Müller|Möller|Zoë", words)) == {marks[number][1].lstrip("=")}
        assert set(re.findall(r"[(_](1[1-4])[)_]", words)) == {str(number)}
        assert ("ValueError: &lt;script&gt;" in page) == (number == 13)
        assert not re.search("987654321|<script|http", words)
    assert re.findall('"games">(.*?) ', pages[13]) == ["!!"] * 3
    assert re.findall(r"(Bot \d) <small>\(does not count", pages[11]) == ["Bot 4"]
    assert "essay.pdf: It is no bot" in pages[14]


def test_a_late_or_corrected_submission_plays_only_its_own_games_and_none_is_lost():
    line, first = "binary export.zip random --games 2 --seed 5", {"Ben_2/bot.py": DICE, "Cem_3/bot.py": bot()}
    export(first)
    before, played = league(line), len(legs())
    export(first | {"Ben_1/bot.py": DICE, "Cem_3/bot.py": DICE})  # The late one is a namesake, too.
    after = league(line)
    assert sorted(set(legs()[played:])) == ["0-4", "3-0", "3-2", "3-4", "4-2"]
    export(first)
    played = len(legs())
    assert (league(line), len(legs())) == (before, played)
    shutil.rmtree("out")
    export(first | {"Ben_1/bot.py": DICE, "Cem_3/bot.py": DICE})
    assert league(line) == after


@pytest.mark.parametrize("sample", ["league-1.jsonl", "league-2.jsonl"])
def test_a_stored_league_keeps_its_games_and_takes_a_late_submission(folder, sample):
    hand_in(early=DICE)
    Path("in/first.py").write_bytes(bot().encode())
    (folder / "out").mkdir()
    shutil.copy(SAMPLES / sample, "out/progress.jsonl")
    assert league("binary in greedy --games 4")["greedy"]["against"]["first"] == 1
    assert sorted(path.name for path in folder.glob("out/records/*")) == [
        "3-early_1-first",
        "3-early_2-greedy",
    ]


def test_broken_bots_give_nobody_points_and_stand_below():
    hand_in(dice=DICE)
    alone = league("binary in random greedy --games 4 --seed 2")
    once = "first = not hasattr(sys, 'seen'); sys.seen = True; assert view.seat or not first"
    hand_in(crash=bot("1 / 0"), one_seat=bot("assert view.seat"), typo="class", rare=bot(once, "import sys"))
    ranking = league("binary in random greedy --games 4")
    assert [each["plays"] for each in ranking.values()] == [True] * 4 + [False] * 3
    assert (ranking["rare"]["plays"], ranking["rare"]["forfeits"]) == (True, 6)
    Path("in/rare.py").unlink()
    ranking = league("binary in random greedy --games 4")
    for key in "score", "interval", "place", "places", "wins":
        assert [ranking[name][key] for name in alone] == [each[key] for each in alone.values()]


def test_the_files_are_written_even_if_the_ranking_cannot_be_printed(monkeypatch):
    export({"Ada_1/bot.py": bot()})
    monkeypatch.setattr("bitdeck.cli.league_show._report", lambda _facts: sys.exit(1))  # as after `| head`
    assert command("league", "binary", "export.zip", "random", "--games=2", "--trust", "--out=out").returncode
    assert Path("out/feedback.zip").exists()


def test_a_check_names_each_problem_and_writes_nothing(folder):
    cells = [
        "!pip install bitdeck\n%matplotlib inline\nimport bitdeck",
        "%%bash\nls",
        "a note to myself",
        bot("move = view.legal()[FIRST]; return helper(move)"),
        "FIRST = 0\ndef helper(move): return move",
        "move = bitdeck.analyse(None)\nwhile True: pass",
    ]
    export(
        {
            "Ada_1/work.ipynb": notebook(*cells),
            "Ben_2/work.ipynb": notebook("x = 1", bot("[][3]")),
            "Cem_3/bot.py": bot("assert not view.seat"),
            "Dora_4/bot.py": bot("time.sleep(60)", "import time"),
            "Eva_5/essay.pdf": "",
        }
    )
    words = "league", "binary", "export.zip", "--check", "--trust", "--move-seconds=2"
    done = command(*words, "--out=out", "--json")
    problems = {each["name"]: each["problem"] for each in json.loads(done.stdout)["checked"]}
    assert problems.pop("Ada") is None
    expected = {"Ben": "    [][3]", "Cem": "AssertionError", "Dora": "more than 2 s", "Eva": "It is no bot"}
    assert {name: part for name, part in expected.items() if part in problems[name]} == expected
    assert [path.name for path in folder.iterdir()] == ["export.zip"]
    export({"Ada_1/bot.py": bot(), "Ada_1/bot_old.py": bot()})
    assert command(*words).stdout.splitlines() == [
        "Ada (1) plays.",
        f"  Ada_1{MOODLE}/bot.py was taken, and not bot_old.py.",
        "Submissions that play: 1 of 1.",
    ]
