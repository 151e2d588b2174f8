from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bitdeck.lab import limits, remote
from bitdeck.lab.bot_file import Program
from bitdeck.lab.league.plan import Entry, League, read_rules
from bitdeck.lab.league.standings import Standings
from bitdeck.lab.league.submissions import Folder, told_apart
from bitdeck.lab.match import BuiltIn
from bitdeck.workers.process import Worker, WorkerDied

BOT = "class Bot:  # Größe\r\n    def choose(self, view): return view.legal()[0]\r\n"
MOODLE = "_assignsubmission_file"


def test_a_folder_is_read_as_a_learning_platform_exports_it(tmp_path):
    files = {
        "__MACOSX/Kurs/._a.py": "",
        f"Kurs/Ju\u0308rgen M_1{MOODLE}/bot.py": "import base\nclass Mine(base.Bot): pass",
        f"Kurs/Ju\u0308rgen M_1{MOODLE}/base.py": BOT,
        f"Kurs/Ju\u0308rgen M_1{MOODLE}/train.py": "import bot",
        f"Kurs/Ju\u0308rgen M_1{MOODLE}/data/w.npy": "",
        f"Kurs/Lea_2{MOODLE}_/bot.py": BOT,
        f"Kurs/Lea_2{MOODLE}_/progress.jsonl": "",
        f"Kurs/Lea_3{MOODLE}_/bot.py": "class Bot:\n    def chose(self): pass",
        f"Kurs/Lea_3{MOODLE}_/env/pyvenv.cfg": "",
        f"Kurs/Lea_3{MOODLE}_/env/lib/other.py": BOT,
        f"Kurs/Tim_4{MOODLE}_/all.zip": "",
        f"Kurs/Uwe_5{MOODLE}_my bot.PY": BOT,
        "Kurs/greedy.py": f"import os, tools, zoe\n{BOT}",
        "Kurs/greedy.npy": "",
        "Kurs/tools.py": "def choose(moves): open('table.txt')",
        "Kurs/table.txt": "",
        "Kurs/zoe.py": BOT,
        "Kurs/.DS_Store": "",
        "Kurs/out/league.html": "",
    }
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, "utf-16" if "Uwe" in name else "utf-8-sig")
    folder = Folder(tmp_path, tmp_path / "Kurs/out")
    assert {each.name: sorted(each.files) for each in told_apart(folder.submissions(), ["greedy"])} == {
        "Jürgen M": ["base.py", "bot.py", "data/w.npy", "train.py"],
        "Lea (2)": ["bot.py", "progress.jsonl"],
        "Lea (3)": ["bot.py"],
        "Uwe": ["my bot.PY"],
        "greedy.py": ["greedy.npy", "greedy.py", "table.txt", "tools.py"],
        "zoe": ["zoe.py"],
    }
    assert folder.left_out() == [f"Tim_4{MOODLE}_/all.zip: This is no zip file, or it is damaged."]
    assert [each.name for each in folder.without_bot()] == ["Tim"]


def read(tmp_path, files):
    for name, source in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source, "utf-8")
    return Folder(tmp_path / "in", tmp_path / "in/results/week1")


@pytest.mark.parametrize(
    "source",
    [
        "from example import Bot as Given\nclass Mine(Given): pass",
        "import example\nclass Mine(\n    Mixin,\n    example.Bot,\n): pass",
        "from parts.middle import Middle\nclass Mine(Middle): pass",
        "from our_course import Base\nclass Mine(Base): pass",
        "import our_course.bots as given\nclass Mine(given.Base): pass",
        "from not_installed import Base\nclass Mine(Base): pass",
        "class Mine:\n    choose = staticmethod(min)",
    ],
)
def test_a_bot_that_inherits_choose_is_no_helper_of_the_example_beside_it(tmp_path, monkeypatch, source):
    files = {
        "course/our_course/__init__.py": "from .bots import Base",
        "course/our_course/bots.py": BOT.replace("Bot", "Base"),
        "in/Anna/example.py": BOT,
        "in/Anna/mine.py": source,
        "in/Anna/parts/middle.py": BOT.replace("Bot", "First") + "class Middle(First): pass",
        "in/Anna/errors.py": "import bitdeck\nclass Stuck(bitdeck.BitdeckError): pass",
        "in/zoe.py": BOT,
    }
    monkeypatch.syspath_prepend(tmp_path / "course")
    found = read(tmp_path, files).submissions()
    assert [(each.path, set(each.not_taken)) for each in found] == [
        ("Anna/mine.py", {"Anna/example.py", "Anna/parts/middle.py"}),
        ("zoe.py", set()),
    ]


def test_every_student_is_a_bot_or_has_a_row_without_one(tmp_path):
    journal = '\n{"plan": {"format": 1}}'
    files = {
        "pyvenv.cfg": "",
        "lib/package.py": BOT,
        "marks.csv": "",
        "last week/progress.jsonl": journal,
        "last week/records/1.json": "",
        "results/week1/league.html": "",
        "Ada/bot.py": BOT,
        "Ada/progress.jsonl": journal,
        "Ada/records/1.json": "",
        "Ben/pyvenv.cfg": "",
        "Ben/lib/package.py": BOT,
        "Ben/src/bot.py": BOT,
        "Cem/pyvenv.cfg": "",
        "Dora/a.py": "import b",
        "Dora/b.py": "import a",
        f"Eva_1{MOODLE}_essay.pdf": "",
        f"Fay_2{MOODLE}_bot.py": f"{BOT}# Eva_1{MOODLE}_essay",
        "gus.ipynb": "",
        "Ada.zip": "",
    }
    folder = read(tmp_path, {f"in/{name}": source for name, source in files.items()})
    assert {each.name: len(each.files) for each in folder.submissions()} == {
        "Ada": 1,
        "Ben": 1,
        "Fay": 1,
    }
    assert [each.name for each in folder.without_bot()] == ["Cem", "Dora", "Eva", "gus"]


@pytest.mark.posix
def test_a_students_link_fetches_nothing_from_outside_their_folder(tmp_path):
    read(tmp_path, {"in/Ada/bot.py": BOT, "in/Ben/bot.py": BOT, "late/bot.py": BOT})
    links = {"Ada/own.txt": "bot.py", "Ada/rival.txt": "../Ben/bot.py", "Ada/all": "..", "Late": "../late"}
    for name, target in links.items():
        (tmp_path / "in" / name).symlink_to(target)
    folder = read(tmp_path, {})
    assert [sorted(each.files) for each in folder.submissions()] == [["bot.py", "own.txt"], *[["bot.py"]] * 2]
    assert [note.partition(":")[0] for note in folder.left_out()] == ["Ada/all", "Ada/rival.txt"]


def test_a_file_loads_however_it_was_saved_and_its_last_own_bot_plays():
    def load(source):
        return str(remote.load(worker, Program(Path("random.py"), source, "", "en"), 10))

    with closing(Worker(untrusted=True)) as worker:
        assert {load(BOT.encode(code)) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")} == {"Bot"}
        more = "import bitdeck, random\nclass New(Bot): pass\nrival = bitdeck.bot(random.choice(['greedy']))"
        assert load((BOT + more).encode()) == "New"
        assert load(b"import types\nplain = types.SimpleNamespace(choose=min)") == "plain"
        assert "no class with a method choose" in load(b"")
        assert "RTF" in load(b"{\\rtf1 class Bot}")


def test_the_watch_ends_a_process_that_is_too_large():
    with closing(Worker()) as worker, pytest.raises(WorkerDied, match=str(limits.OUT_OF_MEMORY)):
        worker.call(limits.watch_memory, 10**6, seconds=60)


def ranking(strengths, games, seed):
    """Of made-up games, which a bot wins in proportion to its strength."""
    bots = [BuiltIn(str(number)) for number in range(len(strengths))]
    entries = [Entry(number, bot.name) for number, bot in enumerate(bots)]
    league, rng = League(read_rules("binary", {}, games, 0), bots, 1, 1, [], entries=entries), Random(seed)

    def game(one, other):
        won = rng.random() * (strengths[one] + strengths[other]) < strengths[one]
        return [won, not won], [0, 0], [None, None]

    return Standings(
        league, {leg.key: [game(*leg.bots) for _ in leg.deals] for leg in league.legs()}
    ).ranking()


@pytest.mark.parametrize("games", [2, 10, 60])
def test_equal_bots_are_seldom_separated_and_the_intervals_hold(games):
    lines = [line for seed in range(60) for line in ranking([1] * 4, games, seed)]
    assert sum(len(line["not_separated_from"]) for line in lines) >= 0.93 * 3 * len(lines)
    assert sum(line["interval"][0] <= 0.5 <= line["interval"][1] for line in lines) >= 0.93 * len(lines)


def test_clear_gaps_are_separated():
    assert [line["places"] for line in ranking([1, 5, 5, 25], 120, 0)] == [[1, 1], [2, 3], [2, 3], [4, 4]]
