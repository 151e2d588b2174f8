"""Progress of formats 1 and 2, in the terms of format 3."""

import secrets
from collections import Counter
from datetime import date, timedelta
from typing import Any

from bitdeck.learner.stars import lesson_stars

DAILY_PUZZLE = "puzzle"  # stands among the games in `dailies`
LONGEST_STREAK, LONGEST_LESSON = 400, 999
# Those formats hold no stars. They were won while the lessons had these lengths.
LENGTHS = {
    f"{game}.{lesson}": length
    for game, lessons in {
        "digitalo": {"first": 9, "not": 6, "terms": 6}
        | dict.fromkeys(["or", "tables", "allnand"], 5)
        | dict.fromkeys(["target", "and", "xor", "inverter", "nand", "nor", "half", "full"], 4),
        "binary": {"bits": 8, "first": 8, "count": 8, "cards": 7, "adding": 6, "adder": 5},
        "digit": {"first": 7},
        "flipflop": {"first": 6},
    }.items()
    for lesson, length in lessons.items()
}


def upgraded(stored: dict[str, Any]) -> dict[str, Any]:
    """Each step takes out what it understands. The rest passes as it is, for the reader to check."""
    old = dict(stored)
    new = _lessons(old) | _puzzles(old) | _goes(old) | _dailies(old)
    new["beliefs"] = old.pop("minds", {})
    return old | new


def _lessons(old: dict[str, Any]) -> dict[str, Any]:
    reached, ahead = old.pop("steps", {}), old.pop("ahead", {})
    done = {
        lesson: [*range(1, min(reached.get(lesson, 0), LONGEST_LESSON) + 1), *ahead.get(lesson, ())]
        for lesson in reached | ahead
    }
    stars = {
        lesson: lesson_stars(set(done[lesson]), set(old.get("flawless", {}).get(lesson, ())), length)
        for lesson, length in LENGTHS.items()
        if lesson in done
    }
    return {"done": done, "stars": {lesson: won for lesson, won in stars.items() if won}}


def _puzzles(old: dict[str, Any]) -> dict[str, Any]:
    # At first, a level and its run of three were one number.
    skills = {kind: [int(skill), int(skill % 1 * 3)] for kind, skill in old.pop("skill", {}).items()}
    runs = old.pop("runs", {})
    skills |= {kind: [level, runs.get(kind, 0)] for kind, level in old.pop("levels", {}).items()}
    peaks = Counter(old.pop("peaks", {})) | Counter({kind: level for kind, (level, _run) in skills.items()})
    origin, brought = old.pop("origin", "") or secrets.token_hex(4), old.pop("brought", {})
    own = Counter(old.pop("solved", {})) - sum(map(Counter, brought.values()), Counter[str]())
    solved_at = brought | ({origin: own} if own else {})
    return {"skills": skills, "peaks": peaks, "solved_at": solved_at, "origin": origin}


def _goes(old: dict[str, Any]) -> dict[str, Any]:
    seen, missed, finished = (
        {*old.pop(latest, ()), old.pop(last, "")} - {""}
        for latest, last in (("seen", "last_seen"), ("missed", "last_missed"), ("finished", "last_solved"))
    )
    slips = dict.fromkeys(missed, 1) | old.pop("slips", {})
    return {
        "goes": {
            task: [0, slips.get(task, 0), False, task in finished, [task] * (task in seen), ""]
            for task in sorted({*seen, *slips, *finished})
        }
    }


def _dailies(old: dict[str, Any]) -> dict[str, Any]:
    last, streak, tries = old.pop("daily", ""), old.pop("streak", 1), old.pop("daily_tries", 0)
    days = range(min(streak, LONGEST_STREAK) if last else 0)
    puzzles = {str(date.fromisoformat(last) - timedelta(back)): 0 if back else tries for back in days}
    deals = dict(old.pop("dailies", {}))
    puzzles |= {day: score for day, (score, _won) in deals.pop(DAILY_PUZZLE, {}).items()}
    return {"daily_puzzles": puzzles, "daily_deals": deals}
