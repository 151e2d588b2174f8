"""Playing a deal that a link names, and getting the game as a link."""

from dataclasses import dataclass, field

from bitdeck import codes
from bitdeck.deals.deal import Deal
from bitdeck.deals.played import Played
from bitdeck.tables.named_deals import played_at, table_for
from bitdeck.web import rates
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tables.bodies import Opened
from bitdeck.web.tables.visit import Visit

routes = Routes("/api")


@dataclass
class GameLinks:
    deal: str = field(metadata={"description": "Gives another person the same cards, seat and bot."})
    game: str = field(metadata={"description": "The deal, the caller's name and all moves."})


@routes.post("/deals/{link}/tables", status=201)
async def open_deal(call: Call, link: str) -> Opened:
    """Open a table with one free seat, and with no hints or take-backs."""
    deal, host_token = Deal.of_link(link), codes.new_token()
    call.app.crowding.admit(call.app.presence.connections)
    rates.NEW_TABLES.spend(call.caller)
    table = await call.app.tables.create(lambda: table_for(deal, codes.hashed(host_token)))
    return Opened(code=table.code, host_token=host_token)


async def own_game(call: Call, code: str) -> Played:
    visit = Visit(call, code)
    table = await visit.table_outside_class()
    seat = visit.held_seat(table)
    rates.REPLAYS.spend(call.caller)
    return played_at(table, seat, [move for move, _version in await call.app.store.record(visit.code)])


@routes.get("/tables/{code}/played")
async def game_as_links(call: Call, code: str) -> GameLinks:
    """The links of the deal and of the finished game, if the caller played it alone and without help."""
    played = await own_game(call, code)
    return GameLinks(played.deal.link, played.link)
