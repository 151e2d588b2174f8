"""UND, ODER and the signs."""

import re

import pytest

from bitdeck import catalog, text
from bitdeck.draw import symbols
from bitdeck.render import task_scene
from bitdeck.text.gate_names import respelled
from bitdeck.tutor.tasks import steps_of, work_on
from tests.support.classes import Teacher
from tests.support.pdfs import ordered, pages

ENGLISH = re.compile(r"(?<![A-Z])(AND|OR|NOT)(?![A-Z])")


@pytest.mark.parametrize(
    ("style", "language", "written"),
    [
        ("iec", "de", "AND0, NAND, XOR: (A AND NOT B) OR C, 01 XOR 11"),
        ("ansi-german", "en", "UND0, NAND, XOR: (A UND NICHT B) ODER C, 01 XOR 11"),
        ("iec-signs", "de", "UND0, NAND, XOR: (A ∧ ¬B) ∨ C, 01 ⊕ 11"),
        ("iec-signs", "it", "AND0, NAND, XOR: (A ∧ ¬B) ∨ C, 01 ⊕ 11"),
    ],
)
def test_a_sign_stands_only_in_a_term(style, language, written):
    with symbols.drawn_in(style):
        assert respelled("AND0, NAND, XOR: (A AND NOT B) OR C, 01 XOR 11", language) == written


def test_a_users_own_words_stay():
    with symbols.drawn_in("iec-german"):
        assert text._("{name} lays {card} and NOT.", name="OR", card="OR1") == "OR lays ODER1 and NICHT."


@pytest.mark.parametrize("game", [game for game in catalog.games() if game.gates], ids=lambda game: game.name)
def test_no_lesson_shows_an_english_name_to_a_german_class(game):
    with text.speaking("de"), symbols.drawn_in("iec-german"):
        for chapter in game.teaching.chapters:
            for number in range(1, len(steps_of(chapter.steps)) + 1):
                work = work_on(f"{game.name}.{chapter.name}.{number}")
                drawn = task_scene.drawn(work, None) + task_scene.drawn(*work.solved())
                said = [*re.findall('aria-label="(.*?)"', drawn), *(hint.text for hint in work.hints())]
                shown = " ".join([re.sub("<[^>]*>", " ", drawn), *said])
                assert not ENGLISH.search(shown), (
                    chapter.name,
                    number,
                    re.findall(r".{20}\b(?:AND|OR|NOT).{9}", shown),
                )


@pytest.mark.parametrize(("style", "names"), [("iec-german", ["UND", "ODER"]), ("iec-signs", "∧∨⊕")])
@pytest.mark.parametrize("kind", ["deck", "worksheet"])
def test_paper_has_the_names_in_its_fonts(style, names, kind):
    how = {"versions": 1} if kind == "worksheet" else {"parts": "cards", "size": "small"}
    printed = "".join(
        char["text"] for page in pages(ordered("binary", kind, "de", style, **how)) for char in page.chars
    )
    assert all(name in printed for name in names)
    assert "AND" not in printed


def test_the_pupils_take_over_the_teachers_names_and_moves_stay_english(server):
    api = Teacher(server)
    (pupil,) = api.admit()
    api.do("activity", activity="lesson", game="digitalo", topic="first")
    assert pupil.orders()["symbols"] == ""
    try:
        api.do("activity?symbols=iec-german", activity="lesson", game="digitalo", topic="first")
        assert pupil.orders()["symbols"] == "iec-german"
        assert server.http.post("/api/tasks", json={"task": "digitalo.first.1"}).json()["legal"] == [
            "lay AND1 1"
        ]
    finally:
        server.http.cookies.clear()
