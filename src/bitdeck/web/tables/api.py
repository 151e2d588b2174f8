"""Opening a table, and playing at it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from bitdeck import bots, catalog, codes
from bitdeck.chores import first_of
from bitdeck.core.errors import IllegalMove
from bitdeck.learner.counting import Try
from bitdeck.problems import Problem
from bitdeck.records import Record
from bitdeck.render import scene
from bitdeck.tables import daily, offers, par
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Table, TableSettings, seats_from
from bitdeck.text import _
from bitdeck.tutor.daily import today
from bitdeck.tutor.work import evidence_of
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes, download
from bitdeck.web.tables import bodies
from bitdeck.web.tables.bodies import TableBody
from bitdeck.web.tables.visit import Visit
from bitdeck.web.tutor import notes, plans

LONGEST_WAIT = 25

After = Annotated[int | None, {"description": "Give the events since this version."}]
Facing = Annotated[int | None, {"ge": 0, "description": "The seat from which an onlooker looks."}]
Wait = Annotated[float, {"ge": 0, "le": LONGEST_WAIT}]

routes = Routes("/api/tables")


async def _by_seat(visit: Visit, how: Callable[[Table, int], Table]) -> Table:
    """Change the table on behalf of the caller's seat."""
    rates.CHANGES.spend(visit.key or "")
    return await visit.app.tables.change(visit.code, lambda now: how(now, visit.seat(now)))


def _just_changed(visit: Visit, table: Table, picture: bool) -> TableBody:
    return visit.body(table, picture, table.version - 1)


@routes.post("", status=201)
async def create_table(call: Call, wanted: bodies.NewTable) -> bodies.Opened:
    """Open a table. A seat is `human` or `bot:NAME`, and play begins when all human seats are taken.

    `draw_seats` gives the seats out by lot, and `pace` is a bot's pause of up to 10 s. In a game for one,
    `daily` asks for the deal of `day`, and `deal_of` for that of any date that has begun.
    """
    state = catalog.start(wanted.game, **wanted.options or {})
    seats, host_token = seats_from(wanted.seats, state), codes.new_token()
    day = wanted.daily_deal()
    if day and state.seats > 1:
        raise TableProblem.BAD_DAILY()
    if wanted.work_it_out:
        catalog.teaching(state.game)
    shuffle = daily.shuffle_of(day) if day else None
    late = day is not None and day != today(wanted.day)
    settings = TableSettings(wanted.pace, wanted.hints, wanted.work_it_out, shuffle, late=late)
    call.app.crowding.admit(call.app.presence.connections)
    rates.NEW_TABLES.spend(call.caller)
    table = await call.app.tables.create(
        lambda: Table.new(state, seats, codes.hashed(host_token), settings, wanted.draw_seats)
    )
    return bodies.Opened(code=table.code, host_token=host_token)


@routes.get("/{code}")
async def see_table(
    call: Call,
    code: str,
    after: After = None,
    facing: Facing = None,
    picture: bool = True,
    wait: Wait = LONGEST_WAIT,
) -> TableBody:
    """The table as the caller may see it. With `after`, wait up to `wait` seconds for a later version."""
    visit = Visit(call, code)
    table = await visit.table()
    if after is not None and after >= table.version and wait:
        with visit.waiting(table):
            await first_of(call.app.tables.after(visit.code, after), call.gone(), asyncio.sleep(wait))
        table = await call.app.tables.recent(visit.code)
    return visit.body(table, picture, after, facing)


@routes.post("/{code}/moves")
async def make_move(
    call: Call, code: str, moving: bodies.Moving, picture: bool = True
) -> TableBody | bodies.Moved:
    """Make a move. The answer comes once it is stored; with `brief`, it is only `{version}`.

    A version is used once, so a repeated move gets 409.
    """
    visit = Visit(call, code)
    await visit.running_table()
    tried: list[Table] = []

    def move(now: Table, seat: int) -> Table:
        tried[:] = [now.at_version(moving.version)]
        return offers.offered(now.counting_for(seat, plans.own_key(call)), seat, moving.move)

    try:
        table = await _by_seat(visit, move)
    except IllegalMove as error:
        found = await _note_try(call, visit, tried[0], moving.move)
        drawn = picture and scene.refusal(tried[0].state.game, error)
        raise Problem(error.code, 422, str(error), picture=drawn, finding=found) from error
    if tried[0].settings.work_it_out or plans.HEADER in call.headers:
        await _note_try(call, visit, tried[0], moving.move)
    return bodies.Moved(table.version) if moving.brief else _just_changed(visit, table, picture)


async def _note_try(call: Call, visit: Visit, table: Table, text: str) -> notes.Finding | None:
    """For the review, and for the learner's progress."""
    state, seat = table.state, visit.seat(table)
    move = state.parse(text)
    if refusal := state.refusal(move):
        with suppress(Problem):
            await visit.app.store.note_refusal(table, seat, IllegalMove(move, refusal))
    # Where the rules allow every try, a miss may be a plan, and not a slip.
    teaching = catalog.game(state.game).teaching
    evidence = evidence_of(state.view(seat), move) if teaching and teaching.questions.REFEREED else None
    return evidence and await plans.plan_of(call).count(
        Try(evidence.right, evidence, secret=bool(table.settings.shuffle))
    )


@routes.post("/{code}/resign")
async def resign(call: Call, code: str, picture: bool = True) -> TableBody:
    """Give the game up. With three or four players, a bot takes the seat."""
    visit = Visit(call, code)
    await visit.table_outside_class(fresh=False)
    return _just_changed(visit, await _by_seat(visit, Table.resigned), picture)


@routes.post("/{code}/takeback")
async def take_back(
    call: Call, code: str, at: bodies.AtVersion | None = None, picture: bool = True
) -> TableBody:
    """Go back to before the caller's last move, at a table with one human."""
    visit = Visit(call, code)
    table = (await visit.table_outside_class()).at_version(at.version if at else None)
    record = await visit.app.store.record(visit.code)

    def undo(now: Table, seat: int) -> Table:
        # A bot's move in the meantime is undone too; the caller's own would make the record stale.
        if now.takebacks != table.takebacks or any(
            s.seat == seat and s.version > table.version for s in now.steps
        ):
            raise TableProblem.STALE_VERSION()
        return now.taken_back(seat, record)

    return _just_changed(visit, await _by_seat(visit, undo), picture)


@routes.get("/{code}/par")
async def get_par(call: Call, code: str) -> bodies.Par:
    """After a game for one: what `master` scores on the same deal. The first answer takes a few seconds."""
    visit = Visit(call, code)
    end = await call.unless_gone(visit.app.pars.of(await visit.table()))
    score = catalog.game(end.game).words.score(end.view(0), 0)
    text = _(
        "Par: {name} gets through the same pile with {score}.", score=score, name=bots.LEVELS[par.BOT].title
    )
    return bodies.Par(score=end.scores[0], text=text)


@routes.get("/{code}/record")
async def get_record(call: Call, code: str) -> Reply:
    """The record, once the game is over."""
    visit = Visit(call, code)
    state = (await visit.unsealed_table()).state
    if not state.over:
        raise TableProblem.RECORD_HIDDEN()
    moves = [move for move, _version in await visit.app.store.record(visit.code)]
    record = Record(state.game, state.board.options.changed(), moves, state.resigned)
    return download(record.to_json(), "application/json", f"{state.game}-{visit.code}.json")
