"""The installed product runs from another folder, with all that it needs inside."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import bitdeck
from tests.support.games import GAMES
from tests.support.server import ENGLISH, Server

ROOT = Path(__file__).parents[1]


def git_url(folder):
    """Of a repository that holds the working tree as it is."""
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for command in ("init -q", "add .", "-c user.name=test -c user.email=test@example.org commit -qm test"):
        subprocess.run(["git", *command.split()], cwd=folder, check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.installs
def test_an_install_serves_every_page_and_a_game(tmp_path, monkeypatch):
    """pip builds a wheel from a clone, which lacks whatever git ignores."""
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delitem(ENGLISH, "PYTHONPATH", raising=False)
    home = tmp_path / "venv"
    venv.create(home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    install = ["install", "--quiet", "--no-deps", "--no-compile", git_url(tmp_path / "source")]
    subprocess.run([sys.executable, "-m", "pip", "--python", home, *install], check=True)
    # The dependencies are borrowed; the link to our source, itself a .pth file, does not come with them.
    packages = next(home.glob("**/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = subprocess.check_output(
        [scripts / "python", "-c", "import bitdeck; print(bitdeck.__file__)"], text=True
    )
    assert Path(where.strip()).is_relative_to(packages)

    with Server(tmp_path / "elsewhere", command=[scripts / "bitdeck"]) as server:
        for path in ("/", "/replay", "/static/table.js", "/static/icon.svg", "/print/digit/deck/file"):
            server.http.get(path).raise_for_status()
        for game in GAMES:
            server.http.get(f"/static/games/{game}.css").raise_for_status()
            pages = {
                server.http.get(f"/rules/{game}?lang={lang}").text.count("Our ruling") > 0
                for lang in ("en", "de", "it")
            }
            assert pages == {True, False}
            seats = ("human", "bot:greedy")[: bitdeck.start(game).seats]
            assert "<svg" in server.open_table(game, seats).play_one()["picture"]
        assert "Gatter" in server.http.get("/rules/digitalo?lang=de").text
