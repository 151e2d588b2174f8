"""Reviewing a record, and trying again from one of its moves."""

from collections.abc import AsyncIterator
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from bitdeck import catalog, codes
from bitdeck.records import Record, read_record
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Seat, Table, TableSettings
from bitdeck.tutor import hints, lines, review
from bitdeck.web import rates
from bitdeck.web.records import findings
from bitdeck.web.records.saved import renamed
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tables import bodies
from bitdeck.web.tables.visit import Visit

RETRY_BOT, RETRY_PACE = "strong", 1.3

routes = Routes("/api")


@dataclass
class Line:
    pictures: list[str]
    certain: bool


async def _turn(call: Call, record: Record, step: int) -> review.Turn:
    turns, _last = await call.app.run_blocking(review.turns_of, record)
    if step >= len(turns):
        raise TableProblem.NO_POSITION()
    return turns[step]


async def _refused(call: Call, code: str | None, seat: int) -> list[tuple[int, str]]:
    """What the rules refused at a table is shown to the one who tried it."""
    if not code:
        return []
    visit = Visit(call, code)
    mine = (await visit.table()).seat_of(visit.key) == seat
    return await visit.app.store.refused(visit.code, seat) if mine else []


@routes.post("/review")
async def review_record(
    call: Call,
    seat: Annotated[int, {"ge": 0}] = 0,
    table: Annotated[str | None, {"description": "The record's table, with the seat's token."}] = None,
    player: Annotated[list[str], {"description": "The players' names, by seat."}] = [],  # noqa: B006
) -> AsyncIterator[dict[str, Any]]:
    """Review a seat's moves in the record that is the body.

    Server-sent events give `{done, of, so_far, new}` as the verdicts come, and then `{summary, moments}`.
    A moment is `{key, step, better, picture}`.
    """
    rates.REVIEWS.spend(call.caller)
    turns, last = await call.app.run_blocking(review.turns_of, read_record(call.body))
    catalog.teaching(last.game)
    last.view(seat)
    own, refused = [turn for turn in turns if turn.state.turn == seat], await _refused(call, table, seat)
    players = renamed(call.body, player, last.seats)
    found, drawn = list[hints.Weighed](), dict[str, findings.Moment]()

    def news() -> dict[str, Any]:
        judged = review.judge_seat(own, found, last, seat)
        moments = {findings.key_of(each): each for each in review.moments(judged, refused)}
        new = {key: findings.moment(each, players) for key, each in moments.items() if key not in drawn}
        drawn.update(new)
        overview = findings.overview(judged, list(moments.values()), len(own), players)
        if len(found) == len(own):
            return {"summary": overview, "moments": [asdict(drawn[key]) for key in moments]}
        return {
            "done": len(found),
            "of": len(own),
            "so_far": overview,
            "new": list(map(asdict, new.values())),
        }

    async def events() -> AsyncIterator[dict[str, Any]]:
        yield {"done": 0, "of": len(own)} if own else news()
        for turn in own:
            effort = review.effort(len(own))
            found.append(await call.app.searcher.low_priority(hints.weighed, turn.view, turn.move, effort))
            yield await call.app.run_blocking(news)

    return events()


@routes.post("/review/line")
async def review_line(
    call: Call,
    step: Annotated[int, {"ge": 0}],
    better: Annotated[str, {"description": "A move in place of the record's."}],
    played: Annotated[bool, {"description": "Follow the record's move, and not the better one."}] = False,
    player: Annotated[list[str], {"description": "The players' names, by seat."}] = [],  # noqa: B006
) -> Line:
    """How the game goes on from a player's move in the record, as that player would see it."""
    rates.REVIEWS.spend(call.caller)
    turn = await _turn(call, read_record(call.body), step)
    catalog.teaching(turn.state.game)
    turn.state.play(better)
    both = await call.unless_gone(
        call.app.searcher.low_priority(lines.lines, turn.view, turn.move, turn.state.parse(better))
    )
    players = renamed(call.body, player, turn.state.seats)
    return Line(await call.app.run_blocking(findings.line_pictures, both, played, players), both.certain)


@routes.post("/retry", status=201)
async def retry(call: Call, step: Annotated[int, {"ge": 0}]) -> bodies.Seated:
    """A table at which the record goes on from a player's move, against bots and with new draws."""
    rates.REVIEWS.spend(call.caller)
    record = read_record(call.body)
    turn = await _turn(call, record, step)
    state, opening = turn.state, [str(turn.state.parse(move)) for move in record.moves[: turn.number - 1]]
    token, return_key = codes.seat_secrets(codes.new_token())
    me = Seat(0, token_hash=codes.hashed(token), return_hash=codes.hashed(return_key), host=True)
    seats = [me if seat == state.turn else Seat(seat + 1, RETRY_BOT) for seat in range(state.seats)]
    start = catalog.start(record.game, **record.options)
    table = await call.app.tables.create(
        lambda: Table.new(
            start, seats, codes.hashed(codes.new_token()), TableSettings(RETRY_PACE), False, opening
        )
    )
    return bodies.seated(table, token, return_key)
