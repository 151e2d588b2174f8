from urllib.parse import urlencode

from bitdeck import catalog, codes
from bitdeck.web.routing import Call, Reply, Routes, redirect
from bitdeck.web.tables.visit import Visit

routes = Routes()


@routes.get("/t/{code}")
async def table(call: Call, code: str) -> Reply:
    found = await Visit(call, code, "").table(
        ticket=call.cookies.get("bitdeck_ticket"), room=call.query.get("class", "")
    )
    if code != found.code:
        return redirect(f"{found.code}?{urlencode(call.query)}".rstrip("?"))
    game, options = catalog.game(found.state.game), found.state.board.options
    context = {"code": code, "spaced": codes.in_groups(code), "daily": bool(found.day)}
    # Where nothing is hidden, no card is drawn after the deal, so a game can be begun again as it was.
    context["same_deal"] = catalog.solver(game.name) is not None and not found.settings.room
    page = call.page("table.html", game=game, art=game.art, options=options, **context)
    page.headers["set-cookie"] = f"bitdeck_ticket={found.ticket}; HttpOnly; Path=/; SameSite=lax"
    return page


@routes.get("/T/{code}")
async def table_in_capitals(call: Call, code: str) -> Reply:
    return redirect(f"../t/{codes.tidy(code)}")


@routes.get("/t/{code}/")
async def table_with_slash(call: Call, code: str) -> Reply:
    return redirect(f"../{codes.tidy(code)}")
