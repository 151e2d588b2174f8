"""What goes back to the platform: a page for each student, and a spreadsheet by their IDs."""

import json
import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from bitdeck.lab.league import report
from bitdeck.lab.league.journal import Journal
from bitdeck.lab.league.plan import League
from bitdeck.lab.league.platforms import Student, feedback_folder
from bitdeck.lab.league.report import Facts
from bitdeck.lab.league.results_folder import FEEDBACK, MARKS, PAGE, STUDENTS
from bitdeck.lab.league.standings import Duel, Game, duels
from bitdeck.lab.league.submissions import Submission
from bitdeck.text import _

SIGNS, FORFEIT = "-=+", "!"  # by half points


def files(facts: Facts, league: League, journal: Journal) -> dict[str, bytes]:
    """By their paths in the folder of results."""
    everyone = [*league.members, *league.without_bot]
    students = {each.name: each.student for each in everyone if isinstance(each, Submission) and each.student}
    lines = {line["name"]: line for line in facts["ranking"]}
    played = defaultdict[str, list[Duel]](list)
    for duel in duels(league, journal.done):
        played[league.members[duel.bot].name].append(duel)
    pages = {
        name: _Page(facts, league, journal, lines[name]).html(played[name]).encode() for name in students
    }
    paths = _paths(students)
    found = {paths[name]: page for name, page in pages.items()}
    sheet = _("Ranking")
    found[MARKS] = report.spreadsheet({sheet: _marks(students, lines, paths)}, columns=9)
    if folders := {name: folder for name, each in students.items() if (folder := feedback_folder(each))}:
        with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, folder in folders.items():
                archive.writestr(f"{folder}/{PAGE}", pages[name])
        found[FEEDBACK] = packed.getvalue()
    return found


def _paths(students: Mapping[str, Student]) -> dict[str, str]:
    """No two are alike, even where a disk ignores case."""
    paths, taken = {}, set()
    for name, student in students.items():
        stem = "-".join(re.findall(r"\w+", f"{student.name[:50]} {student.id or ''}"[:70])) or "_"
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        paths[name] = f"{STUDENTS}/{stem}.html"
    return paths


def _marks(
    students: Mapping[str, Student], lines: Mapping[str, Facts], paths: Mapping[str, str]
) -> Iterator[Sequence[Any]]:
    yield [
        "ID",
        _("Name"),
        _("Login"),
        _("Score"),
        _("Place"),
        _("Forfeits"),
        _("Reason"),
        _("File"),
        _("Page"),
    ]
    for name, student in sorted(students.items(), key=lambda each: each[0].casefold()):
        line = lines[name]
        yield [
            *(student.id and int(student.id), student.name, student.login),
            *(line["score"], line["place"], line["forfeits"]),
            "\n".join(each["reason"] for each in line["reasons"]),
            *(line["file"], paths[name]),
        ]


class _Page:
    """It names no other student, not even in a record. Nor has it the seed, which gives every deal away."""

    def __init__(self, facts: Facts, league: League, journal: Journal, own: Facts) -> None:
        self._facts, self._league, self._journal, self._own = facts, league, journal, own
        self._playing = {line["name"] for line in facts["ranking"] if line["plays"]}
        self._names = {
            line["name"]: _("Bot {number}", number=row) if line["file"] and line is not own else line["name"]
            for row, line in enumerate(facts["ranking"], start=1)
        }

    def html(self, played: Sequence[Duel]) -> str:
        against, forfeits = defaultdict[str, list[Duel]](list), dict[str, Game]()
        for duel in played:
            against[self._league.members[duel.rival].name].append(duel)
            if fault := _fault(duel):
                forfeits.setdefault(fault[0], duel.game)
        return report.html(
            self._facts,
            "student.html",
            own=self._own,
            names=self._names,
            rivals=[self._games(name, against[name]) for name in self._names if name in against],
            records={cause: self._record(game) for cause, game in forfeits.items()},
        )

    def _games(self, rival: str, played: list[Duel]) -> dict[str, Any]:
        played.sort(key=lambda duel: (duel.game.deal, duel.game.leg.rotation))
        lost = next((duel.game for duel in played if not duel.points), None)
        return {
            "name": self._names[rival],
            "score": self._own["against"][rival],
            "counts": rival in self._playing or len(self._playing) < 2,
            "signs": "".join(FORFEIT if _fault(duel) else SIGNS[duel.points] for duel in played),
            "lost": lost and self._record(lost),
        }

    def _record(self, game: Game) -> dict[str, Any] | None:
        """As a link that holds the whole file."""
        leg, league = game.leg, self._league
        try:
            record = json.loads((self._journal.folder.path / league.record_path(leg, game.deal)).read_bytes())
        except (OSError, ValueError):  # The lecturer has removed it.
            return None
        seated = [*leg.bots[leg.rotation :], *leg.bots[: leg.rotation]]
        record["bots"] = [self._names[league.members[bot].name] for bot in seated]
        data = b64encode(json.dumps(record).encode()).decode()
        return {"number": league.game_number(leg, game.deal), "link": f"data:application/json;base64,{data}"}


def _fault(duel: Duel) -> list[str] | None:
    return duel.game.played.faults[duel.game.leg.bots.index(duel.bot)]
