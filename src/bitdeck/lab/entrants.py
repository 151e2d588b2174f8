"""The match that a user asks for, with bots that are built in or come from a file."""

import secrets
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bitdeck import bots, catalog, text
from bitdeck.core.errors import BadOption, BitdeckError, UnknownName
from bitdeck.core.options import Options
from bitdeck.lab import remote
from bitdeck.lab.bot_file import Program
from bitdeck.lab.faults import MOVE_SECONDS, Fault
from bitdeck.lab.match import BuiltIn, Entrant, Match, Player
from bitdeck.text import _, n_, one_line, quoted
from bitdeck.workers.process import Worker

MOST_WORKERS = 16  # four bots in four rotations


class _BotWorkers(threading.local):
    """The processes of users' bots. Each thread keeps its own, as a start takes longer than a batch."""

    def __init__(self) -> None:
        self.workers: dict[tuple[str, int], Worker] = {}

    def worker(self, key: tuple[str, int]) -> Worker:
        worker = self.workers[key] = self.workers.pop(key, Worker(untrusted=True))
        # An executor may outlive many matches, so close the worker that has been idle the longest.
        if len(self.workers) > MOST_WORKERS:
            self.workers.pop(next(iter(self.workers))).close()
        return worker


_bot_workers = _BotWorkers()


@dataclass(frozen=True)
class FromFile:
    name: str
    program: Program
    move_seconds: float
    # A bot that is named twice gets two processes, so that its seats cannot share their hands.
    key: str = field(default_factory=secrets.token_hex)

    def player(self, seed: str, rotation: int) -> Player:
        # A process for each rotation, so that none meets a deal twice and remembers the other hand.
        return remote.player(_bot_workers.worker((self.key, rotation)), self.program, self.move_seconds, seed)


def named(typed: str) -> BuiltIn | Program:
    """What a name, `path/to/file.py` or `file.py:Name` stands for. A file is read, but not run."""
    if not any(sign in typed for sign in ":./\\"):
        try:
            return BuiltIn(bots.bot(typed).name)
        except UnknownName as error:
            raise UnknownName(f"{error} {_how_to_name()}") from error
    if typed.lower().endswith(".py"):
        return Program(Path(typed).resolve(), _read(typed), "", text.language())
    path, _colon, class_name = typed.rpartition(":")
    if not (path and class_name.isidentifier()):
        raise UnknownName(f"{quoted(typed, 200)}: {_how_to_name()}")
    return Program(Path(path).resolve(), _read(path), class_name, text.language())


def entrant(typed: str, move_seconds: float = MOVE_SECONDS) -> Entrant:
    """The bot that is `named` so. A file is tried out at once."""
    if isinstance(found := named(typed), BuiltIn):
        return found
    with closing(Worker(untrusted=True)) as worker:
        check_loaded(typed, remote.load(worker, found, move_seconds))
    return FromFile(one_line(typed), found, move_seconds)


def check_loaded(typed: str, answer: str | Fault) -> None:
    if isinstance(answer, Fault):
        raise BitdeckError(_("{bot} cannot be loaded. {reason}", bot=one_line(typed), reason=answer))


def _read(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except FileNotFoundError as error:
        raise UnknownName(f"{one_line(path)}: " + _("There is no such file.")) from error
    except OSError as error:
        cause = _("The file cannot be read: {cause}", cause=error.strerror)
        raise BitdeckError(f"{one_line(path)}: {cause}") from error


def _how_to_name() -> str:
    return _("Name a bot of your own by its file and its class, as in mybot.py:MyBot.")


def read_match(
    game: str,
    names: Sequence[str],
    games: int,
    seed: int,
    options: Mapping[str, str] | None = None,
    move_seconds: float = MOVE_SECONDS,
    keeps_records: bool = False,
) -> Match:
    """A match as a user asks for it. The games are rounded up to whole deals."""
    chosen = catalog.game(game)
    rules = chosen.options.from_link(options or {})
    if rules.seats != len(names):
        raise BadOption(_wrong_number(rules, options or {}, len(names)))
    entrants = tuple(entrant(name, move_seconds) for name in names)
    for each in entrants:
        if isinstance(each, BuiltIn):
            bots.bot_for(chosen.name, each.name)
    return Match(chosen.name, rules, entrants, -(-games // rules.seats), seed, keeps_records)


def _wrong_number(rules: Options, given: Mapping[str, str], bots: int) -> str:
    problem = n_(
        "This game has {n} seat, so it needs {n} bot, not {bots}.",
        "This game has {n} seats, so it needs {n} bots, not {bots}.",
        rules.seats,
        bots=bots,
    )
    for name, option in rules.declared().items():
        for value in option.values:
            with suppress(BadOption):
                if rules.from_link({**given, name: str(value)}).seats == bots:
                    return f"{problem} " + _("Or use --option {name}={value}.", name=name, value=value)
    return problem
