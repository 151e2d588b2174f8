"""Nothing shows a gate that the teacher has left out."""

import re
from itertools import combinations, islice
from random import Random

import pytest

from bitdeck import catalog
from bitdeck.classroom.activity import Activity
from bitdeck.core.errors import BitdeckError
from bitdeck.core.gates import Gate
from bitdeck.learner.counting import Try, count
from bitdeck.learner.progress import Progress
from bitdeck.plugin.exercise import LEVELS
from bitdeck.plugin.gate_choice import FIRST_GATES, read_gates, takes_gates
from bitdeck.tutor.tasks import steps_of, versions_of, work_on
from tests.support.pdfs import ordered, texts
from tests.support.progress import carried

GAMES = [game for game in catalog.games() if game.gates]
LESSONS = [
    (game.name, gates, version)
    for game in GAMES
    for chapter in game.teaching.chapters
    for gates, version in versions_of(game.name, chapter).items()
    if gates
]


def named(*things):
    return set(re.findall(r"(?<![A-Z])(?:XOR|N?AND|N?OR)(?![A-Z])", " ".join(map(str, things))))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_every_pair_of_gates_gives_puzzles_and_exercises_of_those_alone(game):
    for gates in combinations(game.gates, 2):
        for level in LEVELS:
            for kind in (kind for kind in game.teaching.puzzles if takes_gates(kind.positions)):
                for setup in islice(kind.positions(Random(0), level, gates=gates), 1):
                    task = kind.task(setup)
                    shown = setup if isinstance(setup, str) else setup.move
                    shown = shown or [task.view.hand, game.teaching.positions.write(task.view.board)[0]]
                    assert named(shown, task.what.note.text) <= set(gates), (kind.name, level)
            for make in filter(takes_gates, game.exercises):
                made = make(Random(0), level, gates=gates)
                assert named(made.question, made.answer, made.given) <= set(gates), (make.__name__, level)


def test_a_narrowed_lesson_is_solved_by_its_hints_and_its_progress_can_be_saved():
    progress = Progress()
    for game, gates, lesson in LESSONS:
        steps = steps_of(lesson.steps)
        assert len(steps) >= 4
        for number in range(1, len(steps) + 1):
            work = work_on(f"{game}.{lesson.name}.{number}")
            said = [work.task.what.note.text, work.task.praise, *(hint.text for hint in work.hints())]
            if gates == FIRST_GATES:
                assert named(work.view.hand, *said) <= set(gates)
            done = work.solved()[0]
            assert done.made
            count(progress, Try(True, work=done))
    assert progress.steps["digitalo.first_and_or"] == 6
    assert "digitalo.first" not in progress.steps
    assert carried(progress) == progress


@pytest.mark.parametrize("typed", ["AND,OR", " or , and ", ["UND", "oder"], "∧ ∨", "AND,UND,OR"])
def test_gates_are_read_in_every_spelling(typed):
    assert read_gates(catalog.game("digitalo").gates, typed) == (Gate.AND, Gate.OR)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"gates": "AND"}, "at least two"),
        ({"gates": "AND,NOT"}, 'no gate "NOT"'),
        ({"gates": 5}, 'no gate "5"'),
        ({"gates": "OR,XOR"}, "needs the gates AND and OR"),
        ({"game": "binary", "gates": "AND,NOR"}, "Choose from: AND, OR, XOR"),
        ({"game": "digit", "gates": "AND,OR"}, "no gates"),
    ],
)
def test_a_choice_that_cannot_be_kept_is_refused(given, message):
    with pytest.raises(BitdeckError, match=message):
        Activity.read({"activity": "lesson", "game": "digitalo", "topic": "first"} | given)


def test_games_and_the_puzzles_after_them_keep_to_the_choice():
    games = Activity.read({"activity": "games", "game": "digitalo", "gates": "UND ODER"})
    assert (games.rules.gates, games.path) == (FIRST_GATES, "puzzles/digitalo/finish?gates=AND,OR")


def test_pages_hand_the_choice_on(server):
    assert 'data-lesson="digitalo.first_and_or"' in server.http.get("/learn/digitalo/first?gates=AND,OR").text
    page = server.http.get("/puzzles/digitalo/referee?gates=nand,nor").text
    for source in (re.search('data-source="(.*?)"', page)[1], "practice/digitalo/negation?gates=NAND,NOR"):
        for _puzzle in range(3):
            work = work_on(server.http.get(f"/api/{source}").json()["task"])
            assert named(work.view.hand, work.view.board.pyramids) <= {"NAND", "NOR"}


def test_a_worksheet_asks_what_was_chosen():
    asked = {"tasks": "wrong_gates", "difficulty": "3", "gates": "OR,XOR"}
    sheet = " ".join(texts(ordered("digitalo", "worksheet", rules=asked, versions="1")))
    assert sheet.count("Findthewronggates") == 6
    assert "Which" not in sheet
    assert "AND" not in sheet
