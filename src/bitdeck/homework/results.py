"""Hand-ins as tables: one for each homework, and one for each class round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from bitdeck.classroom.activity import PUZZLES, Activity
from bitdeck.classroom.ranking import compared, results_of
from bitdeck.classroom.spreadsheet import Sheet
from bitdeck.deals.deal import Deal
from bitdeck.deals.played import Played
from bitdeck.homework import roll
from bitdeck.homework.assignment import Homework
from bitdeck.homework.hand_in import HandedWork, HandIn
from bitdeck.homework.standing import Standing, misconceptions
from bitdeck.text import _, n_

# A part is hard for a class that gets less than this right at the first try.
HARD, MOST_HARD = 0.7, 3


class Pupil(NamedTuple):
    name: str
    standing: Standing
    words: list[str]  # of all their hand-ins


class Trouble(NamedTuple):
    title: str
    extent: str
    pupils: list[str]
    path: str | None  # where it can be practised


@dataclass
class HomeworkResults:
    homework: Homework
    hand_ins: dict[str, HandedWork]

    @property
    def key(self) -> str:
        return self.homework.key

    @property
    def title(self) -> str:
        return self.homework.heading

    @cached_property
    def rows(self) -> list[Pupil]:
        """A pupil is their name and their work's id. Work with no id goes with the first of its name."""
        pupils: dict[tuple[str, str], Pupil] = {}
        for word, each in sorted(self.hand_ins.items(), key=lambda item: not item[1].who):
            name = each.name.casefold()
            who = each.who or next((who for other, who in pupils if other == name), "")
            pupil = pupils.setdefault((name, who), Pupil(each.name, Standing(self.homework), []))
            pupil.standing.merge(each.standing)
            pupil.words.append(word)
        rows = sorted(pupils.values(), key=lambda each: roll.alphabetical(each.name))
        shown = roll.numbered(each.name for each in rows)
        return [each._replace(name=name) for each, name in zip(rows, shown, strict=True)]

    @property
    def typed_names(self) -> list[str]:
        return [self.hand_ins[each.words[0]].name for each in self.rows]

    @property
    def troubles(self) -> list[Trouble]:
        """The misconceptions, the most widespread first, and then the parts with the most slips."""
        found = []
        for key, title in misconceptions().items():
            if names := [each.name for each in self.rows if key in each.standing.found]:
                extent = n_("{n} pupil", "{n} pupils", len(names))
                found.append(Trouble(title, extent, names, self._practice(key).path))
        return sorted(found, key=lambda each: -len(each.pupils)) + self._hard_parts()

    def _practice(self, misconception: str) -> Activity:
        """It keeps to the homework's gates, if those can show the mistake."""
        game, _dot, topic = misconception.partition(".")
        chosen = [part.activity.gates for part in self.homework.parts if part.activity.game == game]
        gates = list(dict.fromkeys(chain(*chosen))) if all(chosen) else []
        narrowed = Activity(PUZZLES, game, topic, gates=gates)
        return Activity(PUZZLES, game, topic) if narrowed.gates_remark else narrowed

    def _hard_parts(self) -> list[Trouble]:
        hard = []
        for column in zip(*(each.standing.parts for each in self.rows), strict=True):
            activity, tallies = column[0][0].activity, [tally for _part, tally in column]
            right, tried = sum(each.right for each in tallies), sum(each.tried for each in tallies)
            if right < HARD * tried:
                extent = _("{right} of {all} right at the first try", right=right, all=tried)
                hard.append((right / tried, Trouble(activity.spoken(), extent, [], activity.path)))
        return [trouble for _share, trouble in sorted(hard, key=lambda each: each[0])[:MOST_HARD]]

    def facts(self) -> list[dict[str, Any]]:
        return [
            {
                "name": self.hand_ins[words[0]].name,
                "score": standing.score,
                "complete": standing.complete,
                "homework": self.homework.title,
                "parts": [
                    {
                        "name": part.name,
                        "done": tally.counted,
                        "size": tally.size,
                        "score": tally.score,
                        "stuck": tally.stuck,
                    }
                    for part, tally in standing.parts
                ],
                "misconceptions": standing.misconceptions,
            }
            for _name, standing, words in self.rows
        ]

    def sheets(self) -> list[Sheet]:
        """The first has a row for each pupil, with each part's score. A part not begun is left empty."""
        titles = [part.activity.spoken() for part in self.homework.parts]
        pupils = [
            [
                name,
                standing.score,
                _("Yes") if standing.complete else _("No"),
                *(tally.score if tally.tried else None for _part, tally in standing.parts),
                "; ".join(standing.misconceptions),
            ]
            for name, standing, _words in self.rows
        ]
        topics = [
            [name, title, tally.counted, tally.size, min(tally.right, tally.size), _("stuck") * tally.stuck]
            for name, standing, _words in self.rows
            for title, (_part, tally) in zip(titles, standing.parts, strict=True)
        ]
        # A spreadsheet is passed on without the page's note that these scores can be forged.
        heads = [_("Name"), _("Practice score in %"), _("All done"), *titles, _("Likely misconceptions")]
        counts = [_("Name"), _("Topic"), _("Done"), _("Asked for"), _("Right at the first try"), _("Remark")]
        return [(_("Pupils"), heads, pupils), (_("Topics"), counts, topics)]


class Player(NamedTuple):
    place: int | None  # None for a game that is not ranked
    name: str
    percent: float | None
    played: Played
    words: list[str]

    @property
    def outcome(self) -> str:
        return self.played.outcome

    @property
    def remark(self) -> str:
        return _("The bot would have played differently.") if self.played.bot_differs else ""


@dataclass
class RoundResults:
    deal: Deal
    hand_ins: dict[str, Played]

    @property
    def key(self) -> str:
        return self.deal.link

    @property
    def title(self) -> str:
        return self.deal.title

    @cached_property
    def rows(self) -> list[Player]:
        """Games against another bot than today's are ranked only if all are, as after an update."""
        games = {each: [word] for word, each in self.hand_ins.items()}
        ended = {at: each for at, each in enumerate(games) if each.end.over}
        ranked = {at: each for at, each in ended.items() if not each.bot_differs} or ended
        results = {at: results_of(each.end)[self.deal.seat] for at, each in ranked.items()}
        ranks = {rank.pupil: rank for rank in compared([results])}
        shown = roll.numbered(each.name for each in games)
        rows = [Player(None, name, None, each, games[each]) for name, each in zip(shown, games, strict=True)]
        for at, rank in ranks.items():
            rows[at] = rows[at]._replace(place=rank.place, percent=rank.percent)
        return sorted(rows, key=lambda each: (each.place or len(rows) + 1, roll.alphabetical(each.name)))

    @property
    def typed_names(self) -> list[str]:
        return [each.played.name for each in self.rows]

    def facts(self) -> list[dict[str, Any]]:
        return [
            {
                "name": played.name,
                "score": played.end.scores[self.deal.seat],
                "complete": played.end.over,
                "round": self.title,
                "place": place,
                "bot_differs": played.bot_differs,
            }
            for place, _name, _percent, played, _words in self.rows
        ]

    def sheets(self) -> list[Sheet]:
        heads = [_("Name"), _("Place"), _("Percent"), _("Result"), _("Remark")]
        rows = [[each.name, each.place, each.percent, each.outcome, each.remark] for each in self.rows]
        return [(_("Ranking"), heads, rows)]


Results = HomeworkResults | RoundResults


def sorted_out(hand_ins: Mapping[str, HandIn]) -> list[Results]:
    """In the order in which each homework or round first appears."""
    tables: dict[object, Results] = {}
    for word, each in hand_ins.items():
        if isinstance(each, Played):
            table: Any = tables.setdefault(each.deal, RoundResults(each.deal, {}))
        else:
            homework = each.standing.homework
            table = tables.setdefault(homework.key, HomeworkResults(homework, {}))
        table.hand_ins[word] = each
    return list(tables.values())


def sheets_of(tables: Sequence[Results], absent: Iterable[str] = ()) -> list[Sheet]:
    """With several tables, each sheet's name begins with its table's number."""
    sheets = [
        (f"{number} {title}" if tables[1:] else title, heads, rows)
        for number, table in enumerate(tables, start=1)
        for title, heads, rows in table.sheets()
    ]
    names = [[name] for name in absent]
    return [*sheets, *[(_("Missing"), [_("Name")], names)] * bool(names)]
