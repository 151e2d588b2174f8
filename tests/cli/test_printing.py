import re
import subprocess
from contextlib import chdir

import psutil
import pytest

from tests.printing.test_exams import pdf_of, tasks_of
from tests.support.commands import command
from tests.support.pdfs import ordered, texts
from tests.support.server import BITDECK, ENGLISH


def run(folder, words):
    with chdir(folder):
        done = command(*words.split())
    return done.returncode, done.stderr


def test_the_flags_reach_the_page(tmp_path):
    assert run(
        tmp_path,
        "print Digitalo --out a.pdf --paper Letter --lang DE --option bits=5 --backs long --offset-y -1",
    ) == (0, "")
    expected = ordered(
        "digitalo", language="de", style="iec", paper="letter", rules={"bits": "5"}, backs="long", offset_y=-1
    )
    assert (tmp_path / "a.pdf").read_bytes() == expected
    assert run(tmp_path, "worksheet binary --out a.pdf --seed 7 --lang it --symbols iec") == (0, "")
    assert (tmp_path / "a.pdf").read_bytes() == ordered(
        "binary", "worksheet", language="it", style="iec", seed="7"
    )
    assert [file.name for file in tmp_path.iterdir()] == ["a.pdf"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("print chess --out old.pdf", "no game"),
        ("print digit --out old.pdf --lang fr", "en, de, it"),
        ("print digit --out old.pdf --option speed=1", "no option"),
        ("print digit --out old.pdf --layout images", ".zip"),
        ("test chess --out old.pdf", "ready lesson"),
        ("test bits --seed 7 --out old.pdf", "16 digits"),
        ("worksheet digit --out nowhere/new.pdf", "folder does not exist"),
        ("worksheet digit --out old.pdf/new.pdf", "Cannot write"),
        ("worksheet digit --out .", "is a folder"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_the_files_alone(tmp_path, words, cause):
    (tmp_path / "old.pdf").write_text("old")
    status, message = run(tmp_path, words)
    assert (status, message.count("\n"), cause in message) == (1, 1, True), message
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.pdf": "old"}


def test_a_full_disk_leaves_no_half_written_file(tmp_path):
    (tmp_path / "old.pdf").write_text("old")
    done = subprocess.run(
        [*BITDECK, "print", "digit", "--out", "old.pdf"],
        cwd=tmp_path,
        capture_output=True,
        env=ENGLISH,
        preexec_fn=lambda: psutil.Process().rlimit(psutil.RLIMIT_FSIZE, (4096, 4096)),
    )
    assert (done.returncode, b"Cannot write old.pdf" in done.stderr) == (1, True)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.pdf": "old"}


def test_a_test_comes_with_its_key(tmp_path):
    assert run(tmp_path, "test bits half-adder --out 7b.pdf") == (0, "")
    key = (tmp_path / "7b-key.pdf").read_bytes()
    (number,) = re.findall(r"(?:\d{4}-){3}\d{4}", texts(key)[0])
    tasks = tasks_of(["bits", "half-adder"])
    assert ((tmp_path / "7b.pdf").read_bytes(), key) == tuple(
        pdf_of(tasks, part, number) for part in ("exercises", "key")
    )
