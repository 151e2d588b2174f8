"""Stepping through a record. Nothing is stored: the page sends the file again for each stretch."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated

from bitdeck import catalog
from bitdeck.deals.played import Played
from bitdeck.records import BadRecord, read_record
from bitdeck.render import scene
from bitdeck.tables.table import PlayedMove
from bitdeck.text import quoted
from bitdeck.tutor.links import Linked, link_to
from bitdeck.web import rates
from bitdeck.web.records.saved import named, saved_game, seating, with_seating
from bitdeck.web.routing import Call, Reply, Routes, download
from bitdeck.web.tables.api import get_record
from bitdeck.web.tables.visit import Visit

STRETCH = 20

routes = Routes()


@dataclass
class Stretch:
    game: str
    last: int
    pictures: dict[int, str]
    links: dict[int, str]
    players: list[str]
    seat: int  # of whoever saved it


def _stretch(data: bytes, wanted: int, facing: int | None, names: list[str], every_hand: bool) -> Stretch:
    record = read_record(data)
    states = list(record.states())
    steps: list[PlayedMove] = []
    stops = []
    for (before, after), move in zip(pairwise(states), record.moves, strict=True):
        if before.turn is not None:
            stops.append(before)
            steps.append(PlayedMove(len(steps), before.turn, before.parse(move), after))
    stops.append(states[-1])
    players, seat = seating(data, states[0].seats, record.bots)
    players = named(names, len(players)) if names else players
    facing = seat if facing is None else facing
    first = min(wanted, len(steps)) // STRETCH * STRETCH
    near = facing % len(players)
    pictures = {
        # With no seat, a view has nothing to pick up.
        number: scene.scene(
            stop.open_view() if every_hand else replace(stop.view(near), seat=None),
            near,
            players,
            steps[:number],
        )
        for number, stop in enumerate(stops[first : first + STRETCH], start=first)
    }
    linkable = [
        number for number in pictures if stops[number].turn is not None and catalog.game(record.game).teaching
    ]
    links = {number: f"p/{link_to(Linked(stops[number].view(stops[number].turn)))}" for number in linkable}
    names = [player.name for player in players]
    return Stretch(
        game=record.game, last=len(steps), pictures=pictures, links=links, players=names, seat=seat
    )


@routes.post("/api/replay")
async def replay(
    call: Call,
    name: str = "record",
    step: Annotated[int, {"ge": 0}] = 0,
    facing: int | None = None,
    player: Annotated[list[str], {"description": "The players' names, by seat."}] = [],  # noqa: B006
    every_hand: Annotated[bool, {"description": "If false, only what the seat `facing` saw."}] = True,
) -> Stretch:
    """Check the record in the body, and draw 20 positions around `step`, which counts players' moves."""
    rates.REPLAYS.spend(call.caller)
    try:
        stretch = await call.app.run_blocking(_stretch, call.body, step, facing, player, every_hand)
    except BadRecord as error:
        raise BadRecord(f"{quoted(name, 80)}: {error}") from error
    call.app.searcher.prepare(stretch.game)
    return stretch


@routes.get("/api/tables/{code}/saved")
async def saved_record(
    call: Call,
    code: str,
    seat: int = 0,
    own: Annotated[bool, {"description": "Name the players as that seat sees them."}] = False,
) -> Reply:
    """The record with its players' names, to be opened from `seat`."""
    record, table = await get_record(call, code), await Visit(call, code).table()
    return replace(record, content=with_seating(record.content, table, seat, own))


@routes.get("/api/games/{link}/saved")
async def record_in_link(call: Call, link: str) -> Reply:
    """The record of the game that a link holds."""
    rates.REPLAYS.spend(call.caller)
    played = Played.of_link(link)
    return download(saved_game(played), "application/json", f"{played.deal.game}.json")


@routes.get("/replay")
async def replay_page(call: Call) -> Reply:
    return call.page("replay.html")
