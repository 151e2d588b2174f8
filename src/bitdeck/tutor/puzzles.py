"""Choosing a learner's next puzzle."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from functools import lru_cache
from itertools import chain, islice
from random import Random

from bitdeck import catalog
from bitdeck.core.errors import UnknownName
from bitdeck.core.exercise import LEVELS
from bitdeck.core.teaching import Choice, PuzzleKind, Question, Setting
from bitdeck.text import _, quoted
from bitdeck.tutor.diagnosis import Mind
from bitdeck.tutor.links import Linked, link_to

CANDIDATES = 36
AIMED = 0.8  # the others are left to chance, so that the answers follow no pattern


def _link(kind: PuzzleKind, setting: Setting) -> str:
    return link_to(Linked(setting.view, kind.name, setting.move))


def _choice(kind: PuzzleKind, setting: Setting) -> Choice | None:
    asked = kind.task(setting).what if setting.move else None
    return asked.choice if isinstance(asked, Question) else None


def next_puzzle(kind: PuzzleKind, level: int, mind: Mind, rng: Random) -> str:
    """Of the questions, mostly one that would show up what the learner is suspected of."""
    settings = kind.settings(rng, level)
    first = next(settings)
    choice = _choice(kind, first)
    if not choice or rng.random() > AIMED:
        return _link(kind, first)
    suspicions = {name: mind.suspicion(name) * rng.uniform(0.5, 1) for name in choice.believed}
    best, most = first, 0.0
    for setting in chain([first], islice(settings, CANDIDATES)):
        choice = _choice(kind, setting)
        telling = max((each for name, each in suspicions.items() if choice and choice.trips(name)), default=0)
        if telling > most:
            best, most = setting, telling
        if most == max(suspicions.values()):
            break
    return _link(kind, best)


def practice(game: str, misconception: str, level: int, rng: Random) -> str:
    """A question that this misconception gets wrong or, now and then, one that looks like it."""
    teaching = catalog.teaching(game)
    if misconception not in teaching.questions.MISCONCEPTIONS:
        raise UnknownName(_("There are no puzzles called {name}.", name=quoted(misconception)))
    kind = teaching.puzzles[0]

    def candidates() -> Iterator[tuple[Setting, Choice | None]]:
        for harder in range(level, LEVELS[-1] + 1):
            settings = kind.settings(rng, harder)
            # The lower levels may not have the gates that it is about.
            for setting in settings if harder == LEVELS[-1] else islice(settings, CANDIDATES):
                yield setting, _choice(kind, setting)

    if rng.random() > AIMED:
        return _link(kind, next(candidates())[0])
    return _link(
        kind, next(setting for setting, choice in candidates() if choice and choice.trips(misconception))
    )


def today() -> date:
    """By UTC, so that it is the same day for everyone."""
    return datetime.now(UTC).date()


@lru_cache(4)
def daily_puzzle(day: date) -> str:
    """The games and their kinds take turns. A game's first kind is a drill, and left out."""
    kinds = [kind for game in catalog.games() if game.teaching for kind in game.teaching.puzzles[1:]]
    kind = kinds[day.toordinal() * 2 % len(kinds)]
    return _link(kind, next(kind.settings(Random(f"daily/{day}"), LEVELS[-1])))
