"""The league that a user asks for: who plays whom, on which deals."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from unicodedata import normalize

from bitdeck import bots, catalog
from bitdeck.core.errors import BadOption, BitdeckError
from bitdeck.lab import entrants
from bitdeck.lab.league.submissions import Folder, Submission, told_apart
from bitdeck.lab.match import BuiltIn, Match
from bitdeck.text import _, one_line

LEG_DEALS = 20  # enough to outweigh starting two processes, and little to lose to an interruption
MOST_GAMES = 1_000_000  # each is a row in the spreadsheet


class Entry(NamedTuple):
    """A bot's number in the journal, and the name under which its records are filed."""

    number: int
    name: str


class Leg(NamedTuple):
    bots: tuple[int, ...]  # two; in a game for one, one
    rotation: int
    deals: range
    key: str  # in the journal


@dataclass(frozen=True)
class League:
    match: Match  # of every pairing, without its entrants
    members: Sequence[Submission | BuiltIn]
    move_seconds: float
    megabytes: int
    left_out: Sequence[str]
    without_bot: Sequence[Submission] = ()  # They play no game, and stand at the end of the ranking.
    entries: Sequence[Entry] = ()  # for the members, once a journal has entered them

    @property
    def games(self) -> int:
        return comb(len(self.members), self.match.seats) * self.match.games

    def legs(self) -> Iterator[Leg]:
        deals = range(self.match.deals)
        for first in deals[::LEG_DEALS]:
            for pairing in combinations(range(len(self.members)), self.match.seats):
                numbers = "-".join(str(self.entries[bot].number) for bot in pairing)
                for rotation in range(self.match.seats):
                    yield Leg(
                        pairing, rotation, deals[first : first + LEG_DEALS], f"{numbers}/{rotation}/{first}"
                    )

    def trial_key(self, bot: int) -> str:
        return f"trial {self.entries[bot].number}"

    def record_path(self, leg: Leg, deal: int) -> PurePosixPath:
        """Numbered and in plain letters, so that any system takes it and no two are alike."""
        names = [
            "-".join([str(number + 1), *re.findall("[A-Za-z0-9]+", _plain(name))])[:30]
            for number, name in (self.entries[bot] for bot in leg.bots)
        ]
        return PurePosixPath("records", "_".join(names), f"{self.game_number(leg, deal):05}.json")

    def game_number(self, leg: Leg, deal: int) -> int:
        return deal * self.match.seats + leg.rotation + 1

    def facts(self) -> dict[str, Any]:
        """All that a game depends on besides its bots, as JSON."""
        return {
            "game": self.match.game,
            "options": self.match.options.changed(),
            "seed": self.match.seed,
            "games": self.match.games,
            "move_seconds": self.move_seconds,
            "megabytes": self.megabytes,
        }

    def check_size(self) -> None:
        if len(self.members) < 2:
            raise BitdeckError(_("A league needs two bots or more. Add a built-in one, such as greedy."))
        if self.games > MOST_GAMES:
            facts = {"games": self.games, "most": MOST_GAMES}
            raise BadOption(
                _("That makes {games} games, and a league has at most {most}. Lower --games.", **facts)
            )


def _plain(name: str) -> str:
    return normalize("NFKD", name).encode("ascii", "ignore").decode()


def read_rules(game: str, options: Mapping[str, str], games: int, seed: int) -> Match:
    chosen = catalog.game(game)
    rules = chosen.options.from_link(options)
    if rules.seats > 2:
        raise BadOption(_("A league is for games with one or two players."))
    return Match(chosen.name, rules, (), -(-games // rules.seats), seed, keeps_records=True, plays_on=True)


def read_league(
    match: Match, folder: Path, named: Sequence[str], out: Path | None, move_seconds: float, megabytes: int
) -> League:
    handed_in = Folder(folder, out)
    submissions, left_out = handed_in.submissions(), handed_in.left_out()
    if not submissions:
        raise BitdeckError("\n".join([_("{folder} has no .py file.", folder=folder), *left_out[:5]]))
    built_in = []
    for typed in named:
        if isinstance(each := entrants.named(typed), BuiltIn):
            built_in.append(bots.bot_for(match.game, each.name))
        else:
            file, source, class_name, _language = each
            files = {file.name: source}
            submissions.append(
                Submission(
                    one_line(typed), one_line(str(file)), class_name, files, file.name, is_yardstick=True
                )
            )
    members: list[Submission | BuiltIn] = [
        *told_apart(submissions, built_in),
        *map(BuiltIn, dict.fromkeys(built_in)),
    ]
    without_bot = told_apart(handed_in.without_bot(), [each.name for each in members])
    return League(match, members, move_seconds, megabytes, left_out, without_bot)
