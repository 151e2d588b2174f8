"""A class round: the teacher's choice of game, the projector, and the page that its QR code leads to."""

from bitdeck import catalog
from bitdeck.deals.deal import Deal
from bitdeck.tables.table import NAME_LENGTH
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes, game_named, redirect

routes = Routes()


@routes.get("/round")
async def choose_round(call: Call) -> Reply:
    return call.page("round_choice.html")


@routes.get("/round/new/{name}")
async def new_round(call: Call, name: str) -> Reply:
    """The query has the game's options. The address that this leads to keeps the deal."""
    game = game_named(name)
    rates.NEW_TABLES.spend(call.caller)
    deal = Deal.fresh(game.name, game.options.from_link(call.linked(game.options)))
    return redirect(f"../{deal.link}")


def _page(call: Call, template: str, link: str) -> Reply:
    deal = Deal.of_link(link)
    facts = {"title": deal.title, "game": catalog.game(deal.game), "name_length": NAME_LENGTH}
    return call.page(template, deal=deal, **facts)


@routes.get("/round/{link}")
async def projector(call: Call, link: str) -> Reply:
    return _page(call, "collect.html", link)


@routes.get("/d/{link}")
async def deal_page(call: Call, link: str) -> Reply:
    return _page(call, "round_entry.html", link)
