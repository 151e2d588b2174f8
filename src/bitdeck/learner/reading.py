"""Progress as JSON's values, for the database, the site's storage, a file and homework alike.

The format is in docs/reference/formats.md. Every value is checked for its shape, and none against
today's lessons, games or bots: what they no longer know stays stored, and is not shown.
"""

import json
from collections.abc import Callable
from datetime import date
from typing import Any

from bitdeck.core.errors import BitdeckError
from bitdeck.learner.earlier import upgraded
from bitdeck.learner.progress import Go, Progress, Result, Skill
from bitdeck.plugin.exercise import LEVELS
from bitdeck.plugin.teaching import require
from bitdeck.text import _, quoted
from bitdeck.tutor.diagnosis import Beliefs

FORMAT = 3
MOST_POINTS, MOST_STEPS, MOST_COUNT, LONGEST_NAME, MOST_DEPTH = 10_000, 999, 10**9, 80, 20
DAMAGED = ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError

# Gives what a stored value stands for, or raises one of DAMAGED.
Shape = Callable[[Any], Any]


class BadProgress(BitdeckError):
    code = "bad_progress"


def damaged_at(part: str) -> BadProgress:
    return BadProgress(_("This saved progress is damaged at {name}.", name=quoted(part)))


def whole(least: int = 0, most: int = MOST_COUNT) -> Shape:
    def read(value: Any) -> Any:
        require(type(value) is int and least <= value <= most)
        return value

    return read


def flag(value: Any) -> bool:
    require(value in (0, 1))
    return bool(value)


def name(value: Any) -> str:
    require(isinstance(value, str) and len(value) <= LONGEST_NAME and value.isprintable())
    return str(value)


def _day(value: Any) -> str:
    require(str(date.fromisoformat(value)) == value)
    return str(value)


def _share(value: Any) -> Any:
    require(type(value) in (int, float) and 0 <= value <= 1)
    return value


def by(key: Shape, part: Shape) -> Shape:
    return lambda value: {key(each): part(inside) for each, inside in value.items()}


def many(kind: Callable[[Any], Any], item: Shape) -> Shape:
    def read(value: Any) -> Any:
        require(isinstance(value, list))
        return kind(map(item, value))

    return read


def row(kind: Callable[..., Any], *parts: Shape) -> Shape:
    return lambda value: kind(*(part(each) for part, each in zip(parts, value, strict=True)))


def _beliefs(value: Any) -> Beliefs:
    odds, signs = by(name, _share)(value["odds"]), by(name, whole())(value["signs"])
    require(signs.keys() <= odds.keys())
    return Beliefs(odds, signs, whole()(value.get("answers", 0)))


def _depth(value: Any) -> int:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + max(map(_depth, inside), default=0)


def _foreign(value: Any) -> str:
    """Only what can be written again."""
    require(_depth(value) <= MOST_DEPTH)
    return json.dumps(value, sort_keys=True, allow_nan=False, ensure_ascii=False).encode().decode()


_STEPS, _LEVEL = by(name, many(set, whole(1, MOST_STEPS))), whole(LEVELS[0], LEVELS[-1])
_SHAPES: dict[str, Shape] = {
    "done": _STEPS,
    "flawless": _STEPS,
    "stars": by(name, whole(0, 3)),
    "skills": by(name, row(Skill, _LEVEL, whole(-9, 9))),
    "peaks": by(name, _LEVEL),
    "solved_at": by(name, by(name, whole())),
    "practice": by(name, whole()),
    "beliefs": by(name, _beliefs),
    "goes": by(name, row(Go, whole(), whole(), flag, flag, many(tuple, name), lambda day: day and _day(day))),
    "beaten": by(name, many(set, name)),
    "best": by(name, whole(0, MOST_POINTS)),
    "daily_puzzles": by(_day, whole()),
    "caught_up": by(_day, whole()),
    "daily_deals": by(name, by(_day, row(Result, whole(0, MOST_POINTS), flag))),
    "origin": name,
}


def read_progress(stored: Any) -> Progress:
    """From any format up to today's. Raises BadProgress."""
    part = "format"
    try:
        version = whole(1)(stored.get("format", 1))
        if version > FORMAT:
            raise BadProgress(_("This progress comes from a later Bitdeck. Update Bitdeck."))
        progress = Progress()
        for part, value in (stored if version == FORMAT else upgraded(stored)).items():
            if part in _SHAPES:
                setattr(progress, part, _SHAPES[part](value))
            elif part != "format":
                progress.unknown[name(part)] = _foreign(value)
    except BitdeckError:
        raise
    except DAMAGED as error:
        raise damaged_at(part) from error
    return progress


def plain(value: Any) -> Any:
    """As JSON's values."""
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, set | tuple):
        return list(map(plain, sorted(value) if isinstance(value, set) else value))
    return plain(vars(value)) if isinstance(value, Beliefs) else value


def written(progress: Progress) -> dict[str, Any]:
    unknown = {part: json.loads(text) for part, text in progress.unknown.items()}
    known = {part: plain(value) for part in _SHAPES if (value := getattr(progress, part))}
    return {"format": FORMAT} | unknown | known
