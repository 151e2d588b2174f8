import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

import bitdeck
from tests.support.commands import command
from tests.support.processes import all_gone
from tests.support.server import BITDECK, ENGLISH, eventually

pytestmark = pytest.mark.slow
BOTS = """\
import os, random, sys
from pathlib import Path
from beside import pick

class Dice:
    def __init__(self):
        self.moves = 0
    def choose(self, view):
        self.moves += 1
        print("thinking")
        return str(pick(view.legal())).upper() if self.moves % 2 else view.legal()[0]

class Faulty:
    def choose(self, view):
        match Path("plan").read_text().split()[count()]:
            case "raise": return random.choice([])
            case "exit": sys.exit(1)
            case "die": os._exit(7)
            case "input": return input()
            case "illegal": return "draw " + str(view.hand[0])
            case "nonsense": return "[/bold]"
            case "loop":
                while True: pass

def count():
    with Path("count").open("a") as file:
        return file.write("x") and file.tell() - 1

class Stuck:
    def choose(self, view):
        if Path("stick").exists():
            Path("stuck").touch()
            9 ** 9 ** 9
        return view.legal()[0]

class Silent:
    def choose(self, view): pass

class Idle: pass

silent = Silent()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    (tmp_path / "class/my.py").write_text(BOTS)
    (tmp_path / "class/beside.py").write_text("from random import choice as pick")
    (tmp_path / "broken.py").write_text("class Bot:\n    def choose(self, view)\n")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def arena(line, language="en"):
    done = command("arena", *line.split(), language=language)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout, done.stderr


def records(folder):
    files = sorted(folder.iterdir())
    return [(json.loads(data := file.read_text()), bitdeck.read_record(data).replay()) for file in files]


def test_a_seed_gives_one_result_with_any_number_of_workers(capfd):
    line = "binary class/my.py:Dice greedy --games 6 --json"
    _status, first, err = arena(f"{line} --workers 1")
    result = json.loads(first)
    assert arena(f"{line} --workers 2 --seed {result['seed']}")[:2] == (0, first)
    assert [bot["forfeits"] for bot in result["bots"]] == [0, 0]
    printed = capfd.readouterr()  # by the bot's process
    assert (err, printed.out, printed.err.replace("thinking", "").strip()) == ("", "", "")
    assert "thinking" in printed.err


def test_each_deal_is_played_from_every_seat_and_the_records_bear_the_result_out(folder):
    status, out, err = arena(
        "digit greedy random random --option players=3 --games 5 --workers 1 --records r --json"
    )
    result, games = json.loads(out), records(folder / "r")
    assert (status, result["games"], result["deals"], result["complete"]) == (0, 6, 2, True)
    assert err == "Each deal is played 3 times, so there will be 6 games.\n"
    dealt = [tuple(record["moves"][:10]) for record, _end in games]
    assert dealt == [dealt[0]] * 3 + [dealt[3]] * 3 != [dealt[0]] * 6
    seats = [record["bots"].index("greedy") for record, _end in games]
    assert sorted(seats[:3]) == sorted(seats[3:]) == [0, 1, 2]
    ends, greedy = [(seat, end) for seat, (_, end) in zip(seats, games, strict=True)], result["bots"][0]
    assert greedy["wins"] == sum(end.winners == [seat] for seat, end in ends)
    assert greedy["game_score"] == pytest.approx(sum(end.scores[seat] for seat, end in ends) / 6)
    assert greedy["interval"][0] <= greedy["score"] <= greedy["interval"][1]
    assert sum(bot["score"] for bot in result["bots"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("plan", "reasons"),
    [
        ("raise exit die nothing", ['my.py", line 16, in choose', "IndexError", "SystemExit: 1", "status 7"]),
        ("loop illegal nonsense input", ["more than 1 s", "Nothing is dealt now", '"[/bold]" is not a move']),
    ],
)
def test_a_faulty_bot_loses_that_game_and_the_run_goes_on(folder, plan, reasons):
    (folder / "plan").write_text(plan)
    status, out, err = arena(
        "binary class/my.py:Faulty random --games 4 --workers 1 --move-seconds 1 --records r --json"
    )
    faulty, other = json.loads(out)["bots"]
    assert (status, faulty["forfeits"], faulty["score"], other["wins"]) == (0, 4, 0, 4)
    assert [forfeit["seat"] for forfeit in faulty["first_forfeits"]] == [0, 1, 0]
    assert [reason for reason in reasons if reason not in err] == []
    assert "random.py" not in err
    assert "bot_file.py" not in err
    assert err.count("Legal moves: ") == err.count("): ? ?") == 3
    assert "class/my.py:Faulty forfeited 1 more game." in err
    assert [end.winners for _record, end in records(folder / "r")] == [[1], [0], [1], [0]]


SPY = """\
import builtins, json
games = []
class Spy:
    def __init__(self):
        self.hand = None
        games.append(self)
    def choose(self, view):
        if not self.hand:
            self.hand, known = sorted(map(str, view.hand)), vars(builtins).setdefault("known", [])
            with open("log", "a") as log:
                print(json.dumps([view.seat, self.hand, known, len(games)]), file=log)
            known.append(self.hand)
        return view.legal()[0]
"""


@pytest.mark.parametrize("table", ["binary {} random", "digit random {} random --option players=3"])
def test_no_memory_holds_another_hand_of_the_same_deal(folder, table):
    (folder / "spy.py").write_text(SPY)
    arena(table.format("spy.py:Spy") + " --games 6 --seed 5 --workers 1")
    seen = [json.loads(line) for line in (folder / "log").read_text().splitlines()]
    assert [games for *_rest, games in seen] == [1] * 6
    assert any(known for _seat, _hand, known, _games in seen)
    for seat, _hand, known, _games in seen:
        assert not [hand for other, hand, *_rest in seen if other != seat and hand in known]


def test_among_three_the_others_share_a_forfeited_game(folder):
    _status, out, _err = arena(
        "digit class/my.py:silent random random --option players=3 --games 3 --records r --json"
    )
    assert [(bot["score"], bot["draws"]) for bot in json.loads(out)["bots"]] == [(0, 0), (0.5, 3), (0.5, 3)]
    assert [record["bots"][end.turn] for record, end in records(folder / "r")] == ["class/my.py:silent"] * 3


def test_a_forfeit_in_solitaire_does_not_pass_for_a_good_score(folder):
    _status, out, err = arena(
        "digit class/my.py:Silent --option variant=solitaire --games 1 --records r --json"
    )
    (bot,) = json.loads(out)["bots"]
    assert (bot["losses"], bot["game_score"]) == (1, None)
    assert "Is a return missing?" in err
    assert [(end.over, end.winners) for _record, end in records(folder / "r")] == [(True, [])]


def test_the_table_is_in_the_users_language_and_a_name_stays_text(folder):
    (folder / "class").rename("[red]")
    status, out, err = arena("binary [red]/my.py:Silent [red]/my.py:Silent --games 2 --seed 7", "de")
    assert (status, out.splitlines()[0]) == (0, "Binary · 2 Partien · Startwert 7")
    assert out.splitlines()[5].split()[:3] == ["[red]/my.py:Silent", "#2", "50,0%"]
    assert "Fehlt ein return?" in err


def test_a_record_is_never_replaced_by_another_game(folder):
    line = "--games 2 --seed 1 --workers 1 --records r"
    assert [arena(f"binary greedy random {line}")[0] for _run in range(2)] == [0, 0]
    before = records(folder / "r")
    status, out, err = arena(f"binary random random {line}")
    assert (status, out, records(folder / "r")) == (1, "", before)
    assert "binary-1-00001.json already holds another game" in err


def test_a_file_in_the_way_of_a_late_record_is_found_before_any_game(folder):
    (folder / "r").mkdir()
    (folder / "r/binary-1-00040.json").write_text("my notes")
    status, out, err = arena("binary greedy random --games 40 --seed 1 --records r")
    assert (status, out, [file.read_text() for file in folder.glob("r/*")]) == (1, "", ["my notes"])
    assert "binary-1-00040.json is in the way" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("binary greedy clever", 'There is no bot "clever"'),
        ("digit random random random", "needs 2 bots, not 3. Or use --option players=3."),
        ("binary random random --option bonus", "KEY=VALUE"),
        ("binary random random --games 0", '--games cannot be "0". Allowed: 1–'),
        ("binary random random --records broken.py", "broken.py is a file, where a folder is needed"),
        ("binary random class/my", "as in mybot.py:MyBot"),
        ("binary random gone.py:Bot", "gone.py: There is no such file."),
        ("binary random broken.py:Bot", 'broken.py", line 2'),
        ("binary random class/my.py:dice", "Choose from: Dice, Faulty"),
        ("binary random class/my.py:Idle", "Idle is not a class or object with a method choose"),
    ],
)
def test_a_mistake_gets_one_message_before_any_game(line, message):
    status, out, err = arena(line)
    assert (status, out, err.count("bitdeck: ")) == (1, "", 1)
    assert message in err


@contextmanager
def stuck_run(folder):
    """A run that has played some games, and whose bot is now in a sum that nothing interrupts."""
    line = "binary class/my.py:Stuck random --games 1000000 --workers 1 --move-seconds 60 --records r --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BITDECK, "arena", *line.split()], env=ENGLISH, process_group=0, **pipes) as run:
        try:
            eventually(lambda: list(folder.glob("r/*")))
            (folder / "stick").touch()
            eventually((folder / "stuck").exists)
            family = psutil.Process(run.pid).children(recursive=True)
            assert len(family) == 3
            yield run
            eventually(lambda: all_gone(family))
        finally:
            run.kill()


@pytest.mark.posix
def test_ctrl_c_prints_the_results_so_far(folder):
    with stuck_run(folder) as run:
        os.killpg(run.pid, signal.SIGINT)
        out, err = run.communicate(timeout=20)
    result = json.loads(out)
    assert (run.returncode, err, result["complete"]) == (130, "", False)
    assert result["games"] == len(list(folder.glob("r/*"))) > 0


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a process ends only once its sum is done")
def test_no_process_outlives_a_killed_run(folder):
    with stuck_run(folder) as run:
        run.kill()
