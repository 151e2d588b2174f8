"""Trying a student's bot. Only the student's own worker runs this, never a server or the site's worker.

The bot shares this Python, so the page trusts nothing that it is told: it gets data, and never markup.
"""

import json
import re
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from typing import Any

from bitdeck import bots, catalog, text
from bitdeck.core.errors import IllegalMove, MalformedMove
from bitdeck.core.options import Options
from bitdeck.core.state import View
from bitdeck.lab import bot_file
from bitdeck.lab.bot_file import Program
from bitdeck.lab.faults import Fault, illegal
from bitdeck.lab.match import BuiltIn, Entrant, Match, Outcome, Player
from bitdeck.lab.tally import Tally
from bitdeck.records import Record
from bitdeck.text import _
from bitdeck.web.records.saved import HUMAN

FILE = "bot.py"
MOST_PRINTED = 4000  # characters for each move, so that a loop that prints cannot flood the page

Tell = Callable[..., object]


class _Printed(StringIO):
    """Hands each text on at once, since the bot may never return."""

    def __init__(self, tell: Tell) -> None:
        super().__init__()
        self.pass_on, self.room = tell, MOST_PRINTED

    def write(self, words: str) -> int:
        if self.room >= 0:
            self.pass_on(printed=words if len(words) <= self.room else f"{words[: self.room]}…\n")
            self.room -= len(words)
        return len(words)


@dataclass
class Student:
    """The entrant that runs in this process, where the arena's has one of its own."""

    program: Program
    tell: Tell
    name: str = FILE
    loaded: bool = False

    def ask(self, function: Callable[..., bot_file.Answer], *arguments: Any) -> str | Fault:
        self.tell(thinking=True)
        sys.stdin = StringIO()  # Nobody answers `input()`, and `exit()` closes the old one.
        with redirect_stdout(printed := _Printed(self.tell)), redirect_stderr(printed):
            answer = function(*arguments)
        self.tell(thinking=False)
        return answer if isinstance(answer, str) else Fault(*answer)

    def player(self, seed: str, rotation: int) -> Player:
        """As in the arena, the file is run afresh at each game's first move."""
        self.loaded = False

        def choose(view: View[Any]) -> str | Fault:
            if not self.loaded:
                if isinstance(found := self.ask(bot_file.load, self.program, view.game, seed), Fault):
                    return found
                self.loaded = True
            return self.ask(bot_file.choose, view)

        return choose

    def failure(self, fault: Fault) -> dict[str, Any]:
        told = str(fault)
        lines = re.findall(rf'File "{re.escape(str(self.program.file))}", line (\d+)', told)
        if missing := re.search(r"ModuleNotFoundError: No module named '([\w.]+)", told):
            told += "\n\n" + _(
                "{name} is not available here. In the browser, a bot can import Python's standard "
                "library and bitdeck, and no other package.",
                name=missing[1],
            )
        return {
            "fault": told.replace(str(self.program.file), FILE),
            "line": int(lines[-1]) if lines else None,
            "loaded": self.loaded,
        }


def _lost(game: Outcome) -> dict[str, Any]:
    """With the arena's record, which opens from the student's seat and names the bots as the pages do."""
    record = json.loads(game.record or "")
    levels = [HUMAN if name == FILE else name for name in record.pop("bots")]
    names = [FILE if level == HUMAN else bots.LEVELS[level].title for level in levels]
    seat, score = levels.index(HUMAN), " : ".join(map(str, game.scores))
    if game.scores[0] == max(game.scores):  # Where fewer is better, 2 : 0 would look like a win.
        end = Record(record["game"], record.get("options", {}), record["moves"]).replay()
        score = catalog.game(record["game"]).words.score(end.view(seat), seat)
    record |= {"players": levels, "names": names, "seat": seat}
    return {"game": game.game, "score": score, "record": json.dumps(record)}


class Trial:
    def __init__(self, folder: str, post: Callable[[str], object]) -> None:
        self.file, self.post = Path(folder, FILE), post

    def tell(self, **news: object) -> None:
        self.post(json.dumps(news))

    def serve(self, request: str) -> None:
        """`request` is JSON: the `task`, which names one of the methods below, and its arguments."""
        asked = json.loads(request)
        game = catalog.game(asked.pop("game"))
        options = game.options.from_link(asked.pop("options"))
        with text.speaking(asked.pop("lang")):
            self.tell(answer=getattr(self, asked.pop("task"))(game.name, options, **asked))

    def _enter(self, code: str) -> Student:
        # A traceback quotes its lines from the file.
        self.file.write_bytes(source := code.encode(errors="replace"))
        return Student(Program(self.file, source, "", text.language()), self.tell)

    def match(
        self, game: str, options: Options, code: str, opponent: str, games: int, seed: str
    ) -> dict[str, Any]:
        """The games of `bitdeck arena`, up to the bot's first fault."""
        student, seats = self._enter(code), options.seats
        entrants: tuple[Entrant, ...] = student, *[BuiltIn(opponent)] * (seats - 1)
        match = Match(game, options, entrants, -(-games // seats), int(seed), keeps_records=True)
        tally, lost = Tally(match), []
        for deal in range(match.deals):
            outcomes: list[Outcome] = []
            for rotation in range(seats):
                self.tell(begins=tally.games + rotation + 1)
                outcome = match.play_game(deal, rotation, lambda move: self.tell(move=str(move)))
                if outcome.forfeit:
                    return student.failure(outcome.forfeit.fault)
                if 0 not in outcome.winners:
                    lost.append(_lost(outcome))
                outcomes.append(outcome)
            tally.add(outcomes)
        return tally.standings[0].facts() | {"games": tally.games, "lost": lost}

    def sit(self, game: str, options: Options, code: str, seed: str) -> dict[str, Any]:
        """Begin a game against the bot's author."""
        self.student = self._enter(code)
        self.player = self.student.player(seed, 0)
        return {}

    def move(self, game: str, options: Options, moves: list[str]) -> dict[str, Any]:
        """The bot's next move in that game."""
        state = Record(game, options.changed(), moves).replay()
        answer = self.player(state.view(state.turn))
        if isinstance(answer, Fault):
            return self.student.failure(answer)
        try:
            state.play(answer)
        except (IllegalMove, MalformedMove) as error:
            return self.student.failure(illegal(answer, error))
        return {"move": str(state.parse(answer))}
