"""A league's pieces of work. In each, every submission has a new process and a new folder."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from bitdeck import text
from bitdeck.core.errors import BitdeckError
from bitdeck.core.state import View
from bitdeck.lab import limits, remote
from bitdeck.lab.bot_file import Program
from bitdeck.lab.entrants import check_loaded
from bitdeck.lab.faults import NO_BOT, Fault
from bitdeck.lab.league import machine, sandbox
from bitdeck.lab.league.machine import MachineFault
from bitdeck.lab.league.sandbox import Sandbox
from bitdeck.lab.league.submissions import Submission
from bitdeck.lab.match import BuiltIn, Entrant, Match, Player
from bitdeck.text import _
from bitdeck.workers.process import Worker

T = TypeVar("T")

STRIKES = 3
CHECK_SECONDS = 3
COSTLY = "timeout", "exit", "memory", "search"  # Each takes seconds, or a new process.


@dataclass(frozen=True)
class Absent:
    """A bot that forfeits without being asked."""

    name: str
    fault: Fault

    def player(self, seed: str, rotation: int) -> Player:
        return lambda _view: self.fault


Member = Submission | BuiltIn | Absent


class Conditions(NamedTuple):
    move_seconds: float
    megabytes: int
    sandbox: Sandbox
    language: str
    scratch: Path | None  # for the bots' folders, unless the sandbox has its own place for them
    second_try: bool = False


class Played(NamedTuple):
    """One game. The lists go by the bots' order in the pairing."""

    won: list[bool]
    leads: list[int]
    faults: list[list[str] | None]


class _Killed(Exception):
    """A bot's process was ended by a signal, perhaps from outside."""


class _Guest:
    """A submission in its process."""

    def __init__(self, bot: Submission, conditions: Conditions, worker: Worker, folder: Path) -> None:
        self.name, self._bot, self._conditions = bot.name, bot, conditions
        self._worker, self._folder = worker, folder
        source = bot.files.get(bot.file_name, b"")
        self._program = Program(folder / bot.file_name, source, bot.class_name, conditions.language)
        self._strikes: list[Fault] = []
        self._kills = machine.kills_for_memory()
        self.faults: list[Fault] = []

    def move_in(self) -> None:
        """None of the bot's code has run in the process yet, so what fails here is not its fault."""
        if self._worker.running:
            return
        setting = self._folder, self._bot.files, self._conditions.megabytes, self._bot.is_yardstick
        if problem := remote.ask(self._worker, remote.LOAD_SECONDS, limits.move_in, *setting):
            if isinstance(problem, Fault):
                problem = _("Python did not start. {reason}", reason=problem)
            raise MachineFault(problem)

    def load(self) -> str | Fault:
        self.move_in()
        return self._judged(remote.load(self._worker, self._program, self._conditions.move_seconds))

    def player(self, seed: str, rotation: int) -> Player:
        choose = remote.player(self._worker, self._program, self._conditions.move_seconds, seed)

        def answer(view: View[Any]) -> str | Fault:
            if self.struck_out:
                return self.struck_out
            self.move_in()
            return self._judged(choose(view))

        return answer

    def note(self, fault: Fault | None) -> None:
        """How a game has ended for it."""
        self._strikes = [*self._strikes, fault] if fault and fault.cause in COSTLY else []

    @property
    def struck_out(self) -> Fault | None:
        if len(self._strikes) < STRIKES:
            return None
        skipped = _("It failed {games} games in a row, so it was not asked again.", games=STRIKES)
        return replace(self._strikes[-1], more=skipped)

    def _judged(self, answer: str | Fault) -> str | Fault:
        if isinstance(answer, str):
            return answer
        self.faults.append(answer)
        status = answer.detail if answer.cause == "exit" else None
        if status == limits.OUT_OF_MEMORY:
            return Fault("memory", self._conditions.megabytes)
        if status == limits.SEARCHED:
            return Fault("search")
        if status in machine.KILLED and not self._conditions.second_try:
            raise _Killed
        if status in machine.KILLED and machine.kills_for_memory() > self._kills:
            raise MachineFault(
                _("Its memory ran out while {bot} played. Try fewer --workers.", bot=self.name)
            )
        return replace(answer, more=str(answer.more).replace(f"{self._folder}{os.sep}", ""))


@contextmanager
def _guest(bot: Submission, conditions: Conditions) -> Iterator[_Guest]:
    scratch, folder = conditions.scratch, sandbox.OWN_FOLDER
    with ExitStack() as stack:
        if scratch:
            folder = Path(stack.enter_context(TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True)))
        worker = stack.enter_context(closing(Worker(untrusted=True, sandbox=conditions.sandbox.command)))
        yield (guest := _Guest(bot, conditions, worker, folder))
    if scratch:
        machine.check_room(scratch, guest.faults, believed=conditions.sandbox.kind == sandbox.NONE)


def fairly(work: Callable[[Conditions], T], conditions: Conditions) -> T:
    """Work in which a process was killed is done once more. Only then does that count against the bot."""
    with text.speaking(conditions.language):
        try:
            try:
                return work(conditions)
            except _Killed:
                return work(conditions._replace(second_try=True))
        except OSError as error:
            raise MachineFault(str(error)) from error


def check_sandbox(conditions: Conditions) -> None:
    def start(conditions: Conditions) -> None:
        with _guest(Submission("", ""), conditions) as guest:
            guest.move_in()

    try:
        fairly(start, conditions)
    except MachineFault as fault:
        if conditions.sandbox.kind == sandbox.NONE:
            raise
        if conditions.sandbox.kind == sandbox.COMMAND:
            problem = _("Python and Bitdeck do not start in this --sandbox. {reason}", reason=fault.args[0])
            raise BitdeckError(problem) from fault
        problem = _(
            "The sandbox bubblewrap does not start here. It needs user namespaces, which a container or "
            "AppArmor may forbid: docs/league.md says what to do."
        )
        raise BitdeckError(f"{problem}\n{sandbox.how_to_do_without()}") from fault


def check_yardstick(bot: Submission, conditions: Conditions) -> None:
    """That one does not load is the lecturer's slip, and no result."""
    with _guest(bot, conditions) as guest:
        check_loaded(bot.name, guest.load())


def _loaded(guest: _Guest, bot: Submission) -> str | Fault:
    if bot.problem:
        return Fault(NO_BOT, more=bot.problem)
    if isinstance(found := guest.load(), Fault) and found.cause != "search":
        return Fault(NO_BOT, more=_("It does not load. {reason}", reason=found))
    return found


@dataclass(frozen=True)
class _Hurried:
    """A bot whose moves `random` makes once the time is up, so that a slow one holds no check up."""

    name: str
    guest: _Guest
    until: float

    def player(self, seed: str, rotation: int) -> Player:
        own, quick = self.guest.player(seed, rotation), BuiltIn("random").player(seed, rotation)
        return lambda view: (own if time.monotonic() < self.until else quick)(view)


def check(match: Match, bot: Submission, conditions: Conditions) -> list[str] | None:
    """Its first fault in a game from each seat."""
    with _guest(bot, conditions) as guest:
        if isinstance(found := _loaded(guest, bot), Fault):
            return found.texts()
        for seat in range(match.seats):
            hurried = _Hurried(bot.name, guest, time.monotonic() + CHECK_SECONDS)
            trial = replace(match, entrants=(hurried, BuiltIn("random"))[: match.seats])
            if forfeit := trial.play_game(-1 - seat, seat).forfeit:
                return forfeit.fault.texts()
    return None


def try_out(match: Match, bot: Submission, conditions: Conditions) -> str | list[str]:
    """The bot's name in its file, or the fault that keeps it out of every game."""
    with _guest(bot, conditions) as guest:
        if isinstance(found := _loaded(guest, bot), Fault):
            return found.texts()
        trial = replace(match, entrants=(guest, BuiltIn("random"))[: match.seats])
        for game in range(STRIKES):
            # On deals that the league does not have.
            forfeit = trial.play_game(-1 - game, game % match.seats).forfeit
            if not (forfeit and forfeit.fault.cause in COSTLY):
                return found
            guest.note(forfeit.fault)
        return guest.struck_out.texts() if guest.struck_out else found


def play(
    match: Match, members: Sequence[Member], rotation: int, deals: range, conditions: Conditions
) -> list[tuple[Played, str]]:
    """Each game with its record. The seats stay the same, so no process meets a deal twice."""
    with ExitStack() as stack:
        entrants: list[Entrant] = [
            stack.enter_context(_guest(each, conditions)) if isinstance(each, Submission) else each
            for each in members
        ]
        match, games, bots = replace(match, entrants=tuple(entrants)), [], range(len(entrants))
        for deal in deals:
            game = match.play_game(deal, rotation)
            faults = {each.bot: each.fault for each in (game.forfeit, game.later_forfeit) if each}
            for bot, entrant in enumerate(entrants):
                if isinstance(entrant, _Guest):
                    entrant.note(faults.get(bot))
            texts = [faults[bot].texts() if bot in faults else None for bot in bots]
            played = Played([bot in game.winners for bot in bots], list(game.leads), texts)
            games.append((played, game.record or ""))
        return games
