"""A game at the terminal. It is saved after every move, so it can be left at any moment."""

import json
import os
import shlex
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import list2cmdline

from bitdeck import bots, catalog
from bitdeck.bots.search import winnable_seed
from bitdeck.core.dealer import deal
from bitdeck.core.errors import BitdeckError
from bitdeck.core.moves import Move
from bitdeck.records import Record
from bitdeck.text import _


def _clear_screen() -> None:
    if sys.platform == "win32":
        os.system("cls")  # Its old console may not obey the codes.
    else:
        print(end="\033[2J\033[3J\033[H")


def _as_typed(file: Path) -> str:
    return list2cmdline([file]) if sys.platform == "win32" else shlex.quote(str(file))


def _say(text: str) -> None:
    print(textwrap.fill(text, 100))


class TerminalGame:
    def __init__(self, record: Record, seated: Sequence[str | None], seed: int, file: Path) -> None:
        self.state, self.moves, self.options = record.replay(), list(record.moves), record.options
        self.seated, self.seed, self.file, self.game = seated, seed, file, catalog.game(record.game)
        self.people = seated.count(None)
        usual = [_("You") if self.people == 1 else _("Seat {seat}", seat=seat) for seat in range(len(seated))]
        self.names = [
            f"{bots.LEVELS[bot].title} ({seat})" if bot else usual[seat] for seat, bot in enumerate(seated)
        ]
        self.news: list[str] = []
        self.looking: int | None = None  # whose hand is on the screen
        self.hints: list[str] = []

    def play(self) -> None:
        with suppress(KeyboardInterrupt, EOFError):
            if not self.state.over:
                self._deal()
            while (seat := self.state.turn) is not None:
                if bot := self.seated[seat]:
                    self._make(bots.bot(bot, f"{self.seed}/bot").choose(self.state.view(seat)))
                else:
                    self._take_turn(seat)
        print()
        if self.state.over:
            self._show_end()
        again = _("Saved as {file}.", file=self.file) + " " + _("Next: {title}", title="")
        print(again + f"bitdeck {'review' if self.state.over else 'play'} {_as_typed(self.file)}")

    def _deal(self) -> None:
        for move, after in deal(
            self.state, winnable_seed(self.game.name, self.state.board.options, self.seed)
        ):
            self.moves, self.state = [*self.moves, move], after
        self._save()

    def _save(self) -> None:
        record = json.loads(Record(self.game.name, self.options, self.moves, self.state.resigned).to_json())
        resuming = {"players": [bot or "human" for bot in self.seated], "seed": self.seed}
        written = json.dumps(record | resuming) + "\n"
        draft = self.file.with_name(f".{self.file.name}.new")
        try:
            draft.write_text(written, encoding="utf-8")
            draft.replace(self.file)
        except OSError as error:
            raise BitdeckError(
                _("Cannot write {file}: {cause}", file=self.file, cause=error.strerror)
            ) from error

    def _make(self, typed: Move | str) -> None:
        move = self.state.parse(typed)
        self.state, self.moves, self.hints = self.state.play(move), [*self.moves, move], []
        self.news.append(self.game.words.tell(move, self.state.view(None), self.names))
        self._deal()
        _say(self.news[-1])

    def _show(self, seat: int) -> None:
        view = self.state.view(seat)
        if self.people > 1 and seat != self.looking and None in view.hands:
            if sys.stdout.isatty():
                _clear_screen()
            print("", *self.news[-view.seats :], sep="\n")
            input(_("{name}: press Enter to see your cards.", name=self.names[seat]) + " ")
        print("", catalog.sketch(view, self.names), self.game.words.cards(view.hand), sep="\n")
        if self.looking is None:
            self._help()
        _say(self.game.words.prompt(view))
        self.looking = seat

    def _help(self) -> None:
        example = self.state.legal()[0]
        _say(_("Type a move, such as: {move}. Or type moves, hint, resign or quit.", move=example))

    def _take_turn(self, seat: int) -> None:
        self._show(seat)
        before = self.state
        while self.state is before:
            try:
                self._run_command(seat, " ".join(input("> ").lower().split()))
            except BitdeckError as error:
                _say(str(error))

    def _run_command(self, seat: int, typed: str) -> None:
        legal = self.state.legal()
        if typed in ("quit", "q", "exit"):
            raise EOFError
        if typed == "resign":
            self.state = self.state.resign(seat)
            self._save()
        elif typed == "hint":
            _say(self._hint(seat))
        elif typed in ("help", "?"):
            self._help()
        elif typed in ("moves", ""):
            print(*(f"{number:3}  {move}" for number, move in enumerate(legal, start=1)), sep="\n")
        else:
            self._make({str(number): move for number, move in enumerate(legal, start=1)}.get(typed, typed))

    def _hint(self, seat: int) -> str:
        from bitdeck.tutor.hints import advised

        if not self.hints:
            catalog.teaching(self.game.name)  # refuses before any search, if the tutor does not know the game
            advice = advised(view := self.state.view(seat))
            look, think, do = advice.notes(view)
            self.hints = [look.plain, think.plain, f"{do.plain} ({advice.move})"]
        return self.hints.pop(0) if len(self.hints) > 1 else self.hints[0]

    def _show_end(self) -> None:
        view, winners = self.state.open_view(), ", ".join(self.names[seat] for seat in self.state.winners)
        print(catalog.sketch(view, self.names))
        if view.resigned is None:
            _say(self.game.words.ending(view))
        if view.seats > 1:
            _say(_("A draw.") if view.is_draw else _("Won by: {seats}", seats=winners))
