"""A class's results as a spreadsheet."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any

from bitdeck import catalog
from bitdeck.classroom.gradebook import Notes
from bitdeck.classroom.ranking import ranking, unranked
from bitdeck.classroom.room import Room, Sitting
from bitdeck.classroom.spreadsheet import Sheet, spreadsheet
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import read_progress
from bitdeck.text import _


def _pupils(room: Room, notes: Notes, sittings: Sequence[Sitting]) -> Sheet:
    def row(number: int, progress: Progress) -> list[Any]:
        shares = [result.share for each in sittings if (result := each.own_results().get(number))]
        counts = [each for each in notes.counts if each.pupil == number]
        found = [
            _(catalog.teaching(game).questions.MISCONCEPTIONS[beliefs.diagnosis].title)
            for game, beliefs in progress.beliefs.items()
            if beliefs.diagnosis
        ]
        figures = (
            len(shares),
            shares.count(1),
            sum(0 < share < 1 for share in shares),
            sum(progress.steps.values()),
        )
        answered = sum(each.answers for each in counts), sum(each.wrong for each in counts)
        return [
            room.pupils[number].name,
            *figures,
            sum(progress.solved.values()),
            *answered,
            "; ".join(found),
        ]

    heads = (
        _("Games"),
        _("Wins"),
        _("Draws"),
        _("Lesson steps"),
        _("Puzzles solved"),
        _("Answers"),
        _("Wrong"),
    )
    rows = [
        row(each.number, read_progress(each.progress)) for each in notes.pupils if each.number in room.pupils
    ]
    return _("Pupils"), [_("Name"), *heads, _("Likely misconceptions")], sorted(rows)


def _topics(room: Room, notes: Notes) -> Sheet:
    answers, wrong = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for each in notes.counts:
        if pupil := room.pupils.get(each.pupil):
            key = pupil.name, catalog.game(each.game).title, _(each.topic)
            answers[key], wrong[key] = answers[key] + each.answers, wrong[key] + each.wrong
    heads = [_("Name"), _("Game"), _("Topic"), _("Answers"), _("Wrong")]
    return _("Topics"), heads, [[*key, answers[key], wrong[key]] for key in sorted(answers)]


def _games(room: Room, sittings: Sequence[Sitting], when: Any) -> Sheet:
    def player(sitting: Sitting, seat: int) -> str:
        if (number := sitting.pupils[seat]) is None:
            return _("Computer")
        name = room.pupils[number].name if number in room.pupils else "–"
        return _("Computer, for {name}", name=name) if seat in sitting.stand_ins else name

    rows = [
        [
            when(each),
            catalog.game(each.game).title,
            player(each, seat),
            ", ".join(player(each, other) for other in range(len(each.pupils)) if other != seat),
            result.score,
            result.share,
        ]
        for each in sittings
        for seat, result in enumerate(each.results or ())
        if each.pupils[seat] in room.pupils
    ]
    return (
        _("Games"),
        [_("Date"), _("Game"), _("Name"), _("Against"), _("Final score"), _("Share of the win")],
        rows,
    )


def _tournaments(room: Room, sittings: Sequence[Sitting], when: Any) -> Sheet:
    rounds = [list(games) for _round, games in groupby(sittings, lambda each: each.round)]
    rows = [
        [when(games[0]), catalog.game(games[0].game).title, place, room.pupils[pupil].name, percent, played]
        for games in rounds
        for place, pupil, percent, played in [
            *ranking(games, room.pupils),
            *((None, each, None, 0) for each in unranked(games, room.pupils)),
        ]
    ]
    return _("Tournaments"), [_("Date"), _("Game"), _("Place"), _("Name"), _("Percent"), _("Games")], rows


def workbook(room: Room, notes: Notes, sittings: Sequence[Sitting], minutes_east: int = 0) -> bytes:
    """Times are so many minutes ahead of UTC."""

    def when(sitting: Sitting) -> datetime:
        return datetime.fromtimestamp(sitting.began_at, UTC).replace(tzinfo=None) + timedelta(
            minutes=minutes_east
        )

    games, tournaments = _games(room, sittings, when), _tournaments(room, sittings, when)
    return spreadsheet([_pupils(room, notes, sittings), _topics(room, notes), games, tournaments])
