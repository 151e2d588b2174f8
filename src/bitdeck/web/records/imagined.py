"""For a bot at a live table: a record from which it gets the very view that it would have in the arena."""

from itertools import pairwise
from random import Random

from bitdeck.envs.guess import guess
from bitdeck.envs.history import Transition
from bitdeck.records import Record
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes
from bitdeck.web.tables.visit import Visit

routes = Routes()
_IMAGINING = rates.Rate(60, seconds=2)  # for each seat


def imagined(record: Record, seat: int) -> Record:
    """Made only of what the seat has seen, so it cannot tell a hidden card."""
    states = list(record.states())
    sights = [
        Transition(before, before.parse(move), after).seen_by(seat)
        for (before, after), move in zip(pairwise(states), record.moves, strict=True)
    ]
    moves = guess(list(states[0].board.deck()), sights, Random(0))
    return Record(record.game, record.options, moves)


@routes.get("/api/tables/{code}/imagined")
async def imagined_record(call: Call, code: str) -> Reply:
    """The game so far as a record, in which the cards that the caller has not seen are made up.

    Its last state gives the seat's view in Python. A class's tables have none.
    """
    visit = Visit(call, code)
    table = await visit.table_outside_class()
    seat, state = visit.seat(table), table.state
    _IMAGINING.spend(f"{visit.code}/{seat}")
    moves = [move for move, _version in await call.app.store.record(visit.code)]
    record = Record(state.game, state.board.options.changed(), moves)
    return Reply((await call.app.run_blocking(imagined, record, seat)).to_json(), "application/json")
