"""Progress as it is stored, by this release and by earlier ones."""

import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bitdeck.learner import file
from bitdeck.learner.progress import Progress, Result, Skill
from bitdeck.learner.reading import BadProgress, read_progress, written
from bitdeck.web.tutor.notes import finding
from tests.support.games import SAMPLES
from tests.support.progress import carried, do, saved, stars_of
from tests.support.tasks import some_puzzles

FIRST, SECOND, LATEST = ((SAMPLES / f"progress-{number}.json").read_bytes() for number in (1, 2, 3))


def opened(data):
    return file.read_file(data)[0]


def test_what_the_first_release_stored_opens_whole():
    stored = json.loads((SAMPLES / "stored-progress-170b611.json").read_text())
    progress = read_progress(stored)
    assert (progress.steps, progress.solved) == (stored["steps"], stored["solved"])
    assert progress.skills == {"digitalo.referee": Skill(1, 1), "binary.work": Skill(2, 1)}
    assert (progress.diagnoses, progress.daily_puzzles) == ({"digitalo": "and_or"}, {"2026-12-01": 0})
    assert (progress.goes[stored["last_solved"]].solved, progress.unknown) == (True, {})
    assert carried(progress) == progress


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_opens(encoding):
    progress = opened(FIRST.decode().replace("\n", "\r\n").encode(encoding))
    assert (progress.solved["binary.work"], progress.best) == (6, {"digit": 3})
    assert stars_of(progress) == {
        "learn/binary/bits": 0,
        "learn/digit/first": 1,
        "puzzles/digitalo/referee": 1,
        "puzzles/binary/work": 2,
    }
    assert [progress.streak_on(date(2026, 12, day)) for day in (1, 2, 3)] == [1, 1, 0]


def test_a_file_of_format_2_opens_whole():
    progress = opened(SECOND)
    assert (progress.done["binary.bits"], progress.stars) == ({1, 2, 4}, {"digit.first": 2})
    assert progress.solved_at == {
        "0a1b2c3d": {"binary.work": 2},
        "7dfc8a0b": {"digitalo.referee": 11, "binary.work": 4},
    }
    assert (progress.peaks["digitalo.referee"], progress.goes["binary.bits.3"].slips) == (2, 2)
    assert (progress.beaten, progress.unknown) == ({"digitalo": {"random", "greedy"}}, {})
    assert progress.daily_deals == {"digit": {"2026-11-27": Result(4, True)}}
    assert (progress.daily_puzzles["2026-12-01"], progress.streak_on(date(2026, 12, 1))) == (2, 5)


def test_a_file_of_format_3_opens_and_is_written_again():
    assert file.as_file(*file.read_file(LATEST)) == json.loads(LATEST)


@pytest.mark.parametrize("sample", [SECOND, LATEST], ids=["2", "3"])
def test_what_is_not_known_is_carried_along_and_not_shown(sample):
    found = json.loads(sample) | {"badges": [{"owl": 2}], "beaten": {"chess": ["clever"]}}
    progress = Progress()
    progress.merge(
        opened(json.dumps(found).replace("and_or", "gone").replace("digit.first", "go.first").encode())
    )
    again = json.loads(saved(progress))
    assert (again["badges"], again["beaten"], "go.first" in again["done"]) == (
        found["badges"],
        found["beaten"],
        True,
    )
    assert (progress.diagnoses, "play/digitalo" in stars_of(progress)) == ({}, False)


def test_five_years_of_dailies_fit_a_file():
    progress, days = opened(LATEST), [str(date(2027, 1, 1) + timedelta(day)) for day in range(5 * 365)]
    progress.daily_puzzles = dict.fromkeys(days, 12)
    progress.daily_deals = {game: dict.fromkeys(days, Result(25, False)) for game in ("digit", "flipflop")}
    assert carried(progress) == progress


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut off"),
        (FIRST[:-9], "cut off"),
        (b"[" * 60_000, "damaged"),
        (FIRST + b" " * file.MOST_BYTES, "at most 512 KiB"),
        ((SAMPLES / "record-1.json").read_bytes(), "no saved progress"),
        (LATEST.replace(b'"format": 3', b'"format": 4'), "later Bitdeck"),
        (LATEST.replace(b'"format": 3', b'"deep": ' + b"[" * 30 + b"]" * 30 + b', "format": 3'), "deep"),
        (LATEST.replace(b'"format": 3', b'"odd": "\\ud800", "format": 3'), "odd"),
        (LATEST.replace(b"0.989937", b"NaN"), "beliefs"),
        (LATEST.replace(b"2026-12-01", b"2026-13-01"), "daily_puzzles"),
        (LATEST.replace(b'"copies"', b'"copy"'), "homework"),
        (SECOND.replace(b"[4, 1]", b"[4]"), "daily_deals"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_told_its_cause(data, cause):
    with pytest.raises(BadProgress, match=cause):
        file.read_file(data)


def places(value):
    for key, part in list(value.items() if isinstance(value, dict) else enumerate(value)):
        yield value, key
        if isinstance(part, dict | list):
            yield from places(part)


@given(
    st.sampled_from([SECOND, LATEST]),
    st.integers(0),
    st.sampled_from([..., None, True, -1, 0, 3, 10**30, 0.5, 1e999, "", "<b>", [], [[]], {}]),
)
def test_a_changed_file_is_refused_or_does_no_harm(sample, place, junk):
    found = json.loads(sample)
    within, key = (every := list(places(found)))[place % len(every)]
    if junk is ...:
        del within[key]
    else:
        within[key] = junk
    try:
        loaded = opened(json.dumps(found).encode())
    except BadProgress:
        return
    progress = opened(LATEST)
    progress.merge(loaded)
    assert all(0 <= stars <= 3 for stars in stars_of(progress).values())
    assert all(finding(game, progress) for game in progress.diagnoses)
    do(progress, "binary.first.1", *some_puzzles("digitalo", "referee", 1, 1))
    assert read_progress(json.loads(json.dumps(written(progress)))) == progress
