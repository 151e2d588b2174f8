"""A fourth language is its .po files alone. Here Polish, with three plural forms, is added to a copy."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages import mofile, pofile

import bitdeck
from tools import texts

pytestmark = pytest.mark.slow
POLISH = {
    "The name of this language, in this language": "Polski",
    "The gate symbols that schools teach in this language: iec or ansi": "iec",
    "Run the server alone.": "Uruchom sam serwer.",
    "{n} card left": ("{n} karta", "{n} karty", "{n} kart"),
}
ASKED = """if True:
    import json, sys
    from bitdeck import catalog, text
    from bitdeck.draw.symbols import usual_style
    at_import = "babel" in sys.modules
    catalog.games()
    with text.speaking(text.best_language(["pl-PL"])):
        cards = [text.n_("{n} card left", "{n} cards left", n) for n in (1, 2, 5, 22)]
    names = list(text.LANGUAGES.items())
    print(json.dumps([names, usual_style("pl"), cards, at_import, "babel" in sys.modules]))
"""
ANSWER = [
    [["en", "English"], ["de", "Deutsch"], ["it", "Italiano"], ["pl", "Polski"]],
    "iec",
    ["1 karta", "2 karty", "5 kart", "22 karty"],
    False,
]


def python(home, *arguments, language="en"):
    env = os.environ | {"PYTHONPATH": str(home), "BITDECK_LANG": language, "PYTHONUTF8": "1"}
    return subprocess.check_output([sys.executable, *arguments], env=env, encoding="utf-8")


def catalogs(home, pattern):
    for path in list(home.rglob(pattern)):
        yield path, texts.translations(path.parent, path.stem)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("polish")
    shutil.copytree(Path(bitdeck.__file__).parent, home / "bitdeck", ignore=shutil.ignore_patterns("*.nb?"))
    python(home, texts.__file__, "pl")
    for path, catalog in catalogs(home, "pl.po"):
        for english in filter(catalog.get, POLISH):
            catalog[english].string = POLISH[english]
        with path.open("wb") as file:
            pofile.write_po(file, catalog)
    return home


def test_it_has_its_name_its_symbols_and_its_plurals(home):
    assert json.loads(python(home, "-c", ASKED)) == [*ANSWER, True]


@pytest.mark.parametrize("language", ["pl_PL.UTF-8", "Polish_Poland"])
def test_the_commands_speak_it(home, language):
    assert "Uruchom sam serwer." in python(home, "-m", "bitdeck", "--help", language=language)


def test_its_lesson_plans_are_english_until_they_are_translated(home):
    (home / "bitdeck/games/digit/plans/pl.toml").write_text(
        'title = "Figury"\n[[step]]\ntitle = "Start"\nminutes = 5\nactivity = "talk"\n'
    )
    script = """if True:
        from bitdeck.classroom.ready import ready_plans
        from bitdeck.text import speaking
        with speaking("pl"):
            polish = ready_plans()
        print(polish["digit"].title, polish["binary"] == ready_plans()["binary"])
    """
    assert python(home, "-c", script).split() == ["Figury", "True"]


def test_the_tool_keeps_a_translators_header(home):
    assert "nplurals=3" in (first := texts.header(home / "bitdeck/text/locale/pl.po"))
    assert "Last-Translator" in first


def test_compiled_files_serve_without_babel(home, tmp_path):
    shutil.copytree(home, tmp_path, dirs_exist_ok=True)
    for path, catalog in catalogs(tmp_path, "*.po"):
        with path.with_suffix(".mo").open("wb") as file:
            mofile.write_mo(file, catalog)
        path.unlink()
    assert json.loads(python(tmp_path, "-c", ASKED)) == [*ANSWER, False]
