"""A review's findings, drawn: the overview, the moments that mattered, and the lines that show why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bitdeck import catalog
from bitdeck.core.moves import Move
from bitdeck.core.state import State
from bitdeck.plugin.teaching import Note
from bitdeck.render import scene
from bitdeck.render.scene import Button, Player
from bitdeck.render.templates import fragment
from bitdeck.tables.table import PlayedMove
from bitdeck.text import _
from bitdeck.tutor import outlook
from bitdeck.tutor.chart import chart
from bitdeck.tutor.lines import Lines
from bitdeck.tutor.review import Judged

Players = tuple[Player, ...]


@dataclass
class Moment:
    key: str
    step: int
    better: str | None
    picture: str


def key_of(moment: Judged) -> str:
    return f"{moment.turn.step}{'-refused' if moment.refused else ''}"


def _told(state: State[Any], move: Move, players: Players) -> str:
    return scene.told(PlayedMove(0, state.turn or 0, move, state.after(move)), players)


def _played(moment: Judged, players: Players) -> str:
    return "" if moment.refused else _told(moment.turn.state, moment.turn.move, players)


def overview(judged: Sequence[Judged], moments: Sequence[Judged], turns: int, players: Players) -> str:
    """Of the first moves among so many `turns`, or of all."""
    return fragment(
        "review.html",
        chart=judged and chart(judged, moments, turns),
        caption=judged and outlook.caption(judged[0].turn.state),
        judged=judged,
        moments=moments,
        turns=turns,
        key_of=key_of,
        played=lambda moment: _played(moment, players),
    )


def moment(judged: Judged, players: Players) -> Moment:
    turn, note = judged.turn, judged.note()
    buttons = [Button(_("Try again from here"), "retry", str(turn.step)), Button(_("Overview"), "overview")]
    if judged.better:
        buttons.insert(0, Button(_("Show why"), "line", "better"))
    picture = scene.scene(
        turn.view,
        turn.state.turn or 0,
        players,
        (),
        coach=note._replace(text=f"{_played(judged, players)}\n{note.text}".strip()),
        heading=f"{judged.title} · " + _("Move {number}", number=turn.ordinal),
        buttons=buttons,
    )
    return Moment(key_of(judged), turn.step, str(judged.better) if judged.better else None, picture)


def line_pictures(both: Lines, played: bool, players: Players) -> list[str]:
    """The position, and then the table after each move of one of the two lines."""
    line, start = both.played if played else both.better, both.better.states[0]
    seat, game = start.turn or 0, catalog.game(start.game)
    heading = _("With the move that was made") if played else _("With the better move")
    other = (
        Button(_("Compare the better move"), "line", "better")
        if played
        else Button(_("Compare the move made"), "line", "played")
    )
    marks = catalog.teaching(game.name).advice.hints(start.view(seat), line.moves[0])[-1].marks
    notes = [Note(both.caveat(), marks=marks)]
    notes += [Note(_told(state, move, players)) for state, move in zip(line.states, line.moves, strict=False)]
    notes[-1] = Note(f"{notes[-1].text}\n{both.comparison([player.name for player in players], played)}")

    def picture(number: int, state: State[Any]) -> str:
        onward = other if number == len(line.moves) else Button(_("Next move"), "onward")
        buttons = [onward, Button(_("Back to the verdict"), "moment")]
        return scene.scene(
            state.view(seat), seat, players, (), coach=notes[number], heading=heading, buttons=buttons
        )

    return [picture(*each) for each in enumerate(line.states)]
