"""The lessons that come with Bitdeck, and the guide that shows them."""

import html
import re

import pytest

from bitdeck import text
from bitdeck.classroom.activity import LESSON
from bitdeck.classroom.ready import UNIT, ready_plans
from bitdeck.draw import symbols
from bitdeck.tutor import path
from tests.support.classes import Teacher
from tests.support.pdfs import ordered, texts


def test_the_unit_leads_from_bits_to_the_adder_and_the_games_keep_their_lessons():
    assert list(UNIT) == [
        "bits",
        "and-or",
        "more-gates",
        "circuits",
        "stories",
        "de-morgan",
        "half-adder",
        "full-adder",
    ]
    assert {"digitalo", "binary", "digit"} <= ready_plans().keys()


@pytest.mark.parametrize("name", ready_plans())
def test_a_ready_lesson_takes_45_minutes_has_its_answers_and_is_the_same_in_every_language(name):
    plans = []
    for language in text.LANGUAGES:
        with text.speaking(language), symbols.drawn_in("iec-german" if language == "de" else "ansi"):
            plans.append(ready_plans()[name])
    assert len({plan.aims[0] for plan in plans}) == 3
    shapes = [
        [plan.sheet, *((step.minutes, step.activity, len(step.questions)) for step in plan.steps)]
        for plan in plans
    ]
    assert shapes[0] == shapes[1] == shapes[2]
    assert (sum(step.minutes for step in plans[0].steps), len(plans[0].aims)) == (45, 3)
    assert all(answer for plan in plans for step in plan.steps for _question, answer in step.asked)


@pytest.mark.parametrize("name", ["and-or", "digitalo"])
def test_a_lessons_worksheet_has_tables_and_circuits_and_nothing_that_was_not_taught(name):
    plan = ready_plans()[name]
    sheet = " ".join(texts(ordered(plan.worksheet, "worksheet", rules=plan.sheet.query(), versions=1)))
    assert {"gate_table", "circuit_output"} <= set(plan.sheet.tasks)
    assert "fall" not in sheet
    assert bool(re.search("XOR|NAND|NOR", sheet)) == (name == "digitalo")


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_every_link_of_the_guide_and_the_plans_leads_somewhere(server, language):
    pages = ["/guide", *(f"/guide/{name}" for name in ready_plans())]
    found = (server.http.get(page, headers={"accept-language": language}).text for page in pages)
    links = {
        html.unescape(link).lstrip("./")
        for page in found
        for link in re.findall('<a [^>]*href="(.*?)"', page)
    }
    assert {page[1:] for page in pages} <= links
    for link in links if language == "de" else ():
        if "lang=" not in link and "symbols=" not in link:
            assert server.http.get(f"/{link}").status_code == 200, link


def test_every_step_of_the_path_is_an_activity_that_both_screens_show(server):
    api = Teacher(server)
    (pupil,) = api.admit()
    for stop in (stop for stops in path.stages().values() for stop in stops if stop.step.what != "bots"):
        game, (what, topic) = stop.game.name, stop.step[:2]
        api.do("activity", activity=what, game=game, topic=topic)
        if what == LESSON:
            task = f"{game}.{topic}.1"
        else:
            task = server.http.get(f"/api/{stop.address}", headers=pupil.learner).json()["task"]
        api.do("projector", task=task, solved=True)
        assert "solved" in api.http.get(f"{api.path}/screen", headers=api.headers).json()["picture"]
        assert stop.title in html.unescape(api.http.get(api.path, headers=api.headers).json()["parts"]["now"])
