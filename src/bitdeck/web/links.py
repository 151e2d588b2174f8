"""Reading a page's address."""

from typing import Any

from fastapi import Request

from bitdeck import catalog
from bitdeck.core.errors import UnknownName
from bitdeck.core.game import Game
from bitdeck.core.options import Options
from bitdeck.web.errors import Refused


def game_named(name: str) -> Game[Any]:
    try:
        return catalog.game(name)
    except UnknownName as error:
        raise Refused("not_found", str(error)) from error


def linked(request: Request, options: type[Options]) -> dict[str, str]:
    """A link may have gathered other parameters on its way; only these options count."""
    query = {name.lower(): value for name, value in request.query_params.items()}
    return {name: query[name] for name in options.declared() if name in query}
