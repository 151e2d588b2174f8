"""run.py, in a project that is small enough to set up several times."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import run

PROJECT = """[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "bitdeck"
version = "1"
scripts = { bitdeck = "bitdeck.__main__:main" }
"""


def said(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.strip()


@pytest.mark.installs
def test_it_recovers_from_an_interrupted_set_up_and_a_moved_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    first, second = tmp_path / "Downloads", tmp_path / "Jörg Müller"
    (first / "src/bitdeck").mkdir(parents=True)
    shutil.copy(run.__file__, first)
    (first / "pyproject.toml").write_text(PROJECT)
    (first / "constraints.txt").touch()
    (first / "src/bitdeck/__init__.py").touch()
    (first / "src/bitdeck/__main__.py").write_text("print(ascii(__file__)); main = int")

    # Cut short while pip was writing: a package is half there.
    said(sys.executable, "-m", "venv", "--without-pip", first / ".venv")
    (first / ".venv/made-in").touch()
    shutil.copy(sys.executable, first / ".venv" / run.BIN.name / f"pip{Path(run.PYTHON).suffix}")
    assert "Downloads" in said(sys.executable, first / "run.py")

    first.rename(second)
    assert "J\\xf6rg" in said(sys.executable, second / "run.py")
    assert "J\\xf6rg" in said(second / ".venv" / run.BIN.name / "bitdeck")
    assert [file.read_bytes().isascii() for file in second.rglob("*bitdeck.pth")] == [True]


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (((3, 9), "macosx-10.9-universal2", "arm64"), "3.11 or later"),
        (((3, 14), "macosx-10.15-universal2", "x86_64"), "3.13"),
        (((3, 13), "win-arm64", "ARM64"), "64-bit"),
        (((3, 13), "win32", "AMD64"), "64-bit"),
    ],
)
def test_a_python_without_wheels_is_told_what_to_install(python, advice):
    assert advice in run.obstacle(*python)


def test_the_usual_pythons_meet_no_obstacle():
    assert run.obstacle((3, 13), "macosx-10.13-universal2", "x86_64") is None
    assert run.obstacle((3, 15), "macosx-10.15-universal2", "arm64") is None
    assert run.obstacle((3, 11), "win-amd64", "ARM64") is None
