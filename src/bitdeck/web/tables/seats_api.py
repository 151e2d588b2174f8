"""Who sits at a table: coming, leaving, names, stand-ins and the rematch."""

from collections.abc import Callable
from contextlib import suppress

from bitdeck import codes
from bitdeck.problems import Problem
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Table
from bitdeck.web import rates
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tables import bodies
from bitdeck.web.tables.bodies import TableBody
from bitdeck.web.tables.visit import Visit

routes = Routes("/api/tables")


@routes.post("/{code}/seats", status=201)
async def take_seat(call: Call, code: str, joining: bodies.Joining | None = None) -> bodies.Seated:
    """Take `seat`, or else the first free one. Taken with the host's token, it has the host's rights.

    `attempt`, a random secret of 20 characters or more, makes a retry give the same seat.
    """
    visit = Visit(call, code)
    table, joining = await visit.table_outside_class(fresh=False), joining or bodies.Joining()
    name, host = joining.name or "", table.is_host(visit.key)
    token, return_key = codes.seat_secrets(f"{table.seed}/{joining.attempt or codes.new_token()}")
    table = await visit.app.tables.change(
        visit.code, lambda now: now.joined(name, token, return_key, host, joining.seat)
    )
    return bodies.seated(table, token, return_key)


@routes.post("/{code}/return")
async def return_to_seat(call: Call, code: str, returning: bodies.Returning) -> bodies.Seated:
    """Get a new token for a seat, at its latest rematch. The old token ends, and a stand-in leaves."""
    visit = Visit(call, code)
    await visit.table_outside_class(fresh=False)
    token, return_key = codes.new_token(), codes.tidy(returning.return_code)[-codes.RETURN_KEY :]
    with rates.guessing(call.caller):
        table = await visit.app.tables.change(visit.code, lambda now: now.returned(return_key, token))
    # A code that was noted before a rematch leads on to the game that is being played.
    with suppress(Problem):
        while table.rematch:
            table = await visit.app.tables.change(table.rematch, lambda now: now.returned(return_key, token))
    return bodies.seated(table, token, return_key)


async def _by_holder(visit: Visit, how: Callable[[Table, int], Table]) -> Table:
    """Change the table on behalf of the caller's seat, even if a bot stands in there."""
    visit.held_seat(await visit.table_outside_class())
    rates.CHANGES.spend(visit.key or "")
    return await visit.app.tables.change(visit.code, lambda now: how(now, visit.held_seat(now)))


@routes.post("/{code}/name")
async def give_name(call: Call, code: str, naming: bodies.Naming, picture: bool = True) -> TableBody:
    """Give the caller's seat a name, or another."""
    visit = Visit(call, code)
    return visit.body(await _by_holder(visit, lambda now, seat: now.renamed(seat, naming.name)), picture)


@routes.post("/{code}/leave")
async def leave(call: Call, code: str, picture: bool = True) -> TableBody:
    """A guest gives their seat back, while the table waits for people. The answer is an onlooker's."""
    table = await _by_holder(Visit(call, code), Table.left)
    return Visit(call, code, "").body(table, picture)


async def _by_host(visit: Visit, how: Callable[[Table, list[int]], Table], picture: bool) -> TableBody:
    """Change the table, knowing who is away."""
    table, presence = await visit.table_outside_class(), visit.app.presence
    if visit.key:
        rates.CHANGES.spend(visit.key)
        await presence.exchange(visit.code)
    if not table.may_hand_over(visit.key, presence.away(table)):
        raise TableProblem.HOST_ONLY()
    table = await visit.app.tables.change(visit.code, lambda now: how(now, presence.away(now)))
    return visit.body(table, picture)


@routes.post("/{code}/seats/{seat}/bot")
async def hand_to_bot(call: Call, code: str, seat: int, picture: bool = True) -> TableBody:
    """The host gives a bot a free seat, or that of someone who is away. Without a host, any player may."""

    def hand_over(now: Table, away: list[int]) -> Table:
        if seat not in range(len(now.seats)) or not (now.seats[seat].free or seat in away):
            raise TableProblem.NOT_AWAY()
        return now.handed_to_bot(seat)

    return await _by_host(Visit(call, code), hand_over, picture)


@routes.post("/{code}/seats/{seat}/free")
async def free_seat(call: Call, code: str, seat: int, picture: bool = True) -> TableBody:
    """The host frees a seat for another person. Once play has begun, only that of someone who has gone."""
    visit = Visit(call, code)

    def free(now: Table, away: list[int]) -> Table:
        if seat == now.seat_of(visit.key) or seat not in now.seats_to_free(away):
            raise TableProblem.SEAT_IN_USE()
        return now.freed(seat)

    return await _by_host(visit, free, picture)


async def _with_rematch(visit: Visit, table: Table) -> Table:
    if table.rematch:
        return table
    rates.NEW_TABLES.spend(visit.caller)
    following = await visit.app.tables.create(table.again)
    return await visit.app.tables.change(visit.code, lambda now: now.followed_by(following.code))


@routes.post("/{code}/rematch/offer")
async def offer_rematch(call: Call, code: str, picture: bool = True) -> TableBody:
    """Offer a rematch, or accept one. Its table opens once everyone has agreed."""
    visit = Visit(call, code)
    table = await _by_holder(visit, Table.rematch_wanted)
    return visit.body(await _with_rematch(visit, table) if table.rematch_agreed else table, picture)


@routes.post("/{code}/rematch/decline")
async def decline_rematch(call: Call, code: str, picture: bool = True) -> TableBody:
    """Decline a rematch, or withdraw the caller's own offer."""
    visit = Visit(call, code)
    return visit.body(await _by_holder(visit, Table.rematch_declined), picture)


@routes.post("/{code}/rematch")
async def rematch(call: Call, code: str) -> bodies.Rematch:
    """The table that follows a finished one, opened now unless someone has declined.

    Everyone moves on one seat, and tokens carry over.
    """
    visit = Visit(call, code)
    table = await visit.table_outside_class()
    table = table.with_all_agreed(visit.held_seat(table))
    if not (table.rematch or table.rematch_agreed):
        raise TableProblem.REMATCH_DECLINED()
    code = (await _with_rematch(visit, table)).rematch or ""
    return bodies.Rematch(code=code, seat=visit.held_seat(await visit.app.tables.load(code)))
