"""What the API takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from bitdeck import codes
from bitdeck.draw.memo import remembered
from bitdeck.render import scene
from bitdeck.tables import named_deals, offers, outcome
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Table
from bitdeck.tutor.daily import today
from bitdeck.web.routing import STRICT


def day_begun(text: str) -> date:
    """A date that has begun in some time zone. Tomorrow's deal is not to be had today."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise TableProblem.NO_SUCH_DEAL() from None
    if day > today(text):
        raise TableProblem.NO_SUCH_DEAL()
    return day


@dataclass(kw_only=True)
class NewTable:
    game: str
    options: dict[str, Any] | None = None
    seats: list[str] = field(metadata={"examples": [["human", "bot:greedy"]]})
    draw_seats: bool = False
    pace: float = field(
        default=0, metadata={"ge": 0, "le": 10, "description": "Seconds that a bot waits before it moves."}
    )
    hints: bool | None = field(
        default=None, metadata={"description": "By default, only where one person plays."}
    )
    work_it_out: bool = field(
        default=False, metadata={"description": "A move counts once its `question` is answered."}
    )
    daily: bool = field(
        default=False, metadata={"description": "For a game for one: today's deal, the same for everyone."}
    )
    day: str | None = field(default=None, metadata={"description": "The device's date, for a daily deal."})
    deal_of: str | None = field(
        default=None, metadata={"description": "For a game for one: the daily deal of this earlier date."}
    )

    def daily_deal(self) -> date | None:
        if self.deal_of is not None:
            return day_begun(self.deal_of)
        return today(self.day) if self.daily else None


@dataclass
class Opened:
    code: str
    host_token: str


@dataclass
class Joining:
    name: str | None = None
    seat: int | None = field(default=None, metadata=STRICT | {"description": "A seat to take if it is free."})
    attempt: str | None = field(
        default=None,
        metadata={
            "min_length": 20,
            "description": "A random secret. Sent again, it gives the same seat, not a second.",
        },
    )


@dataclass
class Naming:
    name: str


@dataclass
class Returning:
    return_code: str


@dataclass
class Seated:
    code: str
    seat: int
    token: str
    return_code: str


def seated(table: Table, token: str, return_key: str) -> Seated:
    seat = table.seat_of(codes.hashed(token))
    assert seat is not None
    return Seated(
        code=table.code, seat=seat, token=token, return_code=codes.in_groups(table.code + return_key)
    )


@dataclass(kw_only=True)
class Moving:
    version: int = field(metadata=STRICT)
    move: str
    brief: bool = field(default=False, metadata={"description": "Answer with the new version alone."})


@dataclass
class Moved:
    version: int


@dataclass
class AtVersion:
    version: int | None = field(
        default=None, metadata=STRICT | {"description": "If given, a stale version is refused."}
    )


@dataclass
class Rematch:
    code: str
    seat: int


@dataclass
class Par:
    score: int
    text: str


@dataclass
class Event:
    version: int
    seat: int
    move: str
    text: str


@dataclass
class Asked:
    move: str
    text: str
    answers: list[str]


@dataclass
class SeatBody:
    bot: str | None = field(metadata={"description": "The bot that plays here, or stands in."})
    person: bool
    name: str = field(metadata={"description": "As the person gave it; empty if they gave none."})
    wants_rematch: bool | None
    may_be_freed: bool = field(metadata={"description": "By the host, even if nobody is away."})


@dataclass
class TableBody:
    version: int
    seat: int | None
    turn: int | None
    over: bool
    legal: list[str]
    scores: list[int]
    winners: list[int]
    view: dict[str, Any]
    game: str
    options: dict[str, Any]
    players: Sequence[scene.Player]
    seats: list[SeatBody]
    away: Sequence[int]
    host: bool
    may_take_back: bool
    takebacks: int
    rematch: str | None
    events: list[Event]
    hints: bool
    work_it_out: bool
    pace: float
    day: str | None = field(metadata={"description": "The date, if this is a daily deal."})
    compared: bool = field(metadata={"description": "Others get the same cards: no hints, no take-backs."})
    result: outcome.DailyResult | None = field(metadata={"description": "The caller's, if it counts."})
    beaten: list[str] = field(
        metadata={"description": "The bots that the caller beat, with no take-back or hint."}
    )
    may_challenge: bool = field(metadata={"description": "The caller has played to the end without help."})
    missed: bool = field(metadata={"description": "The caller has just let a wrong move pass."})
    question: Asked | None = field(
        metadata={"description": "For the caller to answer, where moves are worked out."}
    )
    picture: str | None = field(metadata={"description": "The drawn table, as HTML for Bitdeck's own pages."})
    lots: str | None = field(
        metadata={"description": "The draw for seats, as HTML, until the caller's first move."}
    )


def _asked(table: Table) -> Asked:
    question = offers.question_at(table)
    assert question
    assert table.offer
    return Asked(table.offer.move, question.note.text, sorted(question.choice.answers))


def _missed(table: Table, seat: int | None) -> bool:
    offer = table.offer
    question = offers.question_at(table) if offer and offer.answer and offer.asked == seat else None
    return bool(offer and question and offer.answer not in question.choice.right)


def _seats(table: Table) -> list[SeatBody]:
    to_free = table.seats_to_free(away=())
    return [
        SeatBody(seat.bot, bool(seat.token_hash), seat.name, seat.wants_rematch, number in to_free)
        for number, seat in enumerate(table.seats)
    ]


# A move's answer, the mover's sockets and all onlookers ask for the same body at the same moment.
@remembered(256)
def table_body(
    table: Table, key: str | None, away: tuple[int, ...], after: int | None, facing: int | None, picture: bool
) -> TableBody:
    """All that concerns the cards comes from the caller's view."""
    seat = table.seat_of(key)
    view, players = table.state.view(seat), scene.players(table, seat)
    facing = (facing or 0) % view.seats if seat is None else seat
    news = [step for step in table.steps if after is not None and step.version > after]
    opening = picture and table.started and len(table.steps) < view.seats and not view.over
    summary = view.summary()
    summary["turn"] = table.turn
    if table.asking or not table.started or (seat is not None and players[seat].bot):
        summary["legal"] = []
    return TableBody(
        **summary,
        version=table.version,
        seat=seat,
        view=view.facts(),
        game=view.game,
        options=view.board.options.changed(),
        players=players,
        seats=_seats(table),
        away=away,
        host=table.is_host(key),
        may_take_back=table.may_take_back(seat),
        takebacks=table.takebacks,
        rematch=table.rematch,
        events=[Event(step.version, step.seat, str(step.move), scene.told(step, players)) for step in news],
        hints=table.gives_hints,
        work_it_out=table.settings.work_it_out,
        pace=table.settings.pace,
        day=table.day,
        compared=table.compared,
        result=outcome.daily_result(table, seat),
        beaten=outcome.beaten(table, seat),
        may_challenge=named_deals.may_challenge(table, seat),
        missed=_missed(table, seat),
        question=_asked(table) if table.asking and seat == table.turn else None,
        picture=scene.of_table(table, view, facing, players) if picture else None,
        lots=(opening and scene.lots(table, seat)) or None,
    )
