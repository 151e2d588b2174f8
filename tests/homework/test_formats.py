"""A homework's link, and what is kept of a pupil's work."""

import json
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitdeck import codes
from bitdeck.classroom.activity import topics
from bitdeck.classroom.plans import read_plan
from bitdeck.classroom.ready import ready_plans
from bitdeck.core.errors import BitdeckError
from bitdeck.homework.assignment import MOST_PARTS, MOST_TIMES, Homework
from bitdeck.homework.standing import Standing
from bitdeck.homework.tally import AtHand, Tally
from bitdeck.learner.file import LONGEST_WORK
from bitdeck.learner.progress import Go, Skill
from bitdeck.packing import packed, unpacked
from bitdeck.tutor.diagnosis import SLIPS, Beliefs
from tests.support.tasks import TAUGHT
from tests.web.test_odd_input import altered

SAMPLE = json.loads((Path(__file__).parents[1] / "samples/homework-1.json").read_text("utf-8"))
HOMEWORK = Homework.read(SAMPLE["title"], SAMPLE["parts"])
PROGRESS_FILE = json.loads((Path(__file__).parents[1] / "samples/progress-3.json").read_bytes())
(KEPT_2,) = PROGRESS_FILE["homework"][HOMEWORK.key]["copies"]
PUZZLES = {"activity": "puzzles", "game": "digitalo", "topic": "referee"}


def counts(standing):
    return [[each.done, each.right, each.at_hand.slipped, each.table] for _part, each in standing.parts]


@pytest.mark.parametrize("kept", [SAMPLE["kept"], KEPT_2], ids=["1", "2"])
def test_the_samples_open_whole(kept):
    assert Homework.of_link(SAMPLE["link"]) == HOMEWORK
    standing = Standing.read(HOMEWORK, kept)
    assert (counts(standing), standing.misconceptions) == (SAMPLE["tallies"], SAMPLE["misconceptions"])
    assert standing.progress.diagnoses == {"digitalo": "or_as_xor"}
    assert standing.score == 100 * (2 + 5 + 18 / 2) // 36


@pytest.mark.parametrize("form", ["{}.", " {}\r\n", "{})", "{}/"])
def test_a_link_survives_a_chat(form):
    assert Homework.of_link(form.format(HOMEWORK.link)) == HOMEWORK


def test_a_link_that_is_cut_off_is_refused():
    for length in range(len(HOMEWORK.link) - 1):
        with pytest.raises(BitdeckError, match="link"):
            Homework.of_link(HOMEWORK.link[:length])


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (packed(3, "new"), "later Bitdeck"),
        (packed(1, " " * 10**6, [PUZZLES]), "link"),
        ("A" * 10**6, "link"),
        (packed(1, "t" * 101, [PUZZLES]), "at most 100"),
        (packed(1, "", []), "1 to 40 parts"),
        (packed(1, "", [PUZZLES] * 41), "1 to 40 parts"),
        (packed(1, "", [PUZZLES | {"count": 31}]), "from 1 to 30"),
        (packed(1, "", [PUZZLES | {"gates": "AND"}]), "two gates"),
        (packed(1, "", [{"activity": "talk"}]), "lesson, puzzles, games"),
    ],
    ids=range(9),
)
def test_limits(link, words):
    with pytest.raises(BitdeckError, match=words):
        Homework.of_link(link)


@given(st.text(max_size=100))
def test_any_title_comes_back_with_the_same_key(title):
    homework = Homework.read(title, [PUZZLES])
    assert Homework.of_link(homework.link).key == homework.key


def odd_words(word, rounds=600):
    """Well packed, with one odd value inside."""
    version, facts = unpacked(word, LONGEST_WORK)
    for seed in range(rounds):
        odd = altered(facts, Random(seed))
        text = json.dumps([version, *odd] if isinstance(odd, list) else odd)
        yield urlsafe_b64encode(zlib.compress(text.encode())).decode() + "x"


def test_an_odd_link_is_refused_or_can_be_used():
    outcomes = set()
    for word in odd_words(HOMEWORK.link):
        try:
            standing = Standing(Homework.of_link(word))
        except BitdeckError:
            outcomes.add("refused")
        else:
            outcomes.add((standing.score, standing.complete, bool(standing.kept)))
    assert outcomes == {"refused", (0, False, True)}


@pytest.mark.parametrize("kept", [SAMPLE["kept"], KEPT_2], ids=["1", "2"])
def test_odd_work_is_dropped_or_can_be_used(kept):
    outcomes = set()
    for word in odd_words(kept, 300):
        standing = Standing.read(HOMEWORK, word)
        assert 0 <= standing.score <= 100
        assert Standing.read(HOMEWORK, standing.kept).misconceptions == standing.misconceptions
        outcomes.add(standing.was_damaged)
    assert outcomes == {True, False}


def test_work_of_a_later_bitdeck_is_not_overwritten():
    with pytest.raises(BitdeckError, match="later Bitdeck"):
        Standing.read(HOMEWORK, packed(3))


def test_a_corrected_homework_keeps_the_work_on_each_part_that_has_not_changed():
    lesson, puzzles, games = SAMPLE["parts"]
    corrected = Homework.read("Another", [games, puzzles | {"topic": "finish"}, lesson])
    wanted = [SAMPLE["tallies"][2], [0, 0, False, ""], SAMPLE["tallies"][0]]
    assert counts(standing := Standing.read(corrected, KEPT_2)) == wanted
    assert counts(Standing.read(HOMEWORK, standing.kept)) == SAMPLE["tallies"], "if the teacher goes back"
    on_record = [part.name for part in HOMEWORK.parts]
    assert counts(Standing.read(corrected, SAMPLE["kept"], part_names=on_record)) == wanted
    assert Standing.read(corrected, SAMPLE["kept"]).tallies == {}


@pytest.mark.parametrize("length", [2, 9])
def test_a_finished_lesson_keeps_its_score_when_its_length_changes(length):
    homework = Homework.read("", [{"activity": "lesson", "game": "digitalo", "topic": "target"}])
    standing = Standing(homework, {homework.part_keys[0]: Tally(length, length, length, length)})
    assert (standing.complete, standing.score) == (True, 100)


def test_the_fullest_work_fits_what_scorm_keeps():
    rng = Random(0)
    parts = [
        {"activity": "puzzles", "game": game.name, "topic": topic}
        for game in TAUGHT
        for topic in topics(game, "puzzles")
    ]
    parts += [{"activity": "games", "game": "digitalo"}] * MOST_PARTS
    standing = Standing(Homework.read("", [part | {"count": MOST_TIMES} for part in parts[:MOST_PARTS]]))
    for key in [*standing.homework.part_keys, *(rng.randbytes(3).hex() for _earlier_part in range(99))]:
        at_hand = AtHand(
            rng.randrange(20), rng.random() < 0.5, False, "".join(rng.choices(codes.ALPHABET, k=6))
        )
        standing.tallies[key] = Tally(
            rng.randrange(30, 99), rng.randrange(20), rng.randrange(20, 30), 30, at_hand
        )
    for game in TAUGHT:
        names = list(game.teaching.questions.MISCONCEPTIONS)
        odds = {name: round(rng.random(), 6) for name in [*names, *SLIPS]}
        standing.progress.beliefs[game.name] = Beliefs(
            odds, {name: rng.randrange(999) for name in names}, 9999
        )
        standing.found |= {f"{game.name}.{name}" for name in names}
        for kind in game.teaching.puzzles * 20:
            standing.progress.skills[f"{game.name}.{kind.name}"] = Skill(2, -1)
            positions = tuple(rng.randbytes(4).hex() for _move in range(4))
            standing.progress.goes[f"{game.name}.{kind.name}/{positions[0]}"] = Go(
                rng.randrange(9999), 3, answered=positions
            )
    assert len(standing.kept) < LONGEST_WORK
    assert Standing.read(standing.homework, standing.kept).parts == standing.parts


@pytest.mark.parametrize("plan", ready_plans().values(), ids=ready_plans())
def test_a_ready_lesson_keeps_all_but_its_talks(plan):
    steps = [step.activity for step in plan.steps if step.activity.activity != "talk"]
    parts = [part.activity for part in Homework.of_plan(plan).parts]
    assert [(each.topic, each.options, each.gates) for each in parts] == [
        (each.topic, each.options, each.gates) for each in steps
    ]


def test_minutes_become_puzzles_and_a_tournament_a_game():
    plan = read_plan("""title = "T"
        step = [
            {title = "a", minutes = 7, activity = "puzzles", game = "digitalo", topic = "referee"},
            {title = "b", minutes = 99, activity = "puzzles", game = "digitalo", topic = "referee"},
            {title = "c", minutes = 20, activity = "tournament", game = "digit"},
        ]""")
    assert [(part.name, part.count) for part in Homework.of_plan(plan).parts] == [
        ("puzzles.digitalo.referee", 7),
        ("puzzles.digitalo.referee", 30),
        ("games.digit", 1),
    ]
