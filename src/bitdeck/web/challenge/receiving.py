"""The page that a challenge's link leads to. It holds nothing of a game: a script asks for the comparison."""

from dataclasses import dataclass, field
from typing import Any

from bitdeck import catalog
from bitdeck.bots.search import winnable_seed
from bitdeck.deals.challenge import Challenge
from bitdeck.deals.deal import Deal
from bitdeck.learner.reading import MOST_POINTS
from bitdeck.tables import daily
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes, game_named, not_found
from bitdeck.web.tables.bodies import day_begun

routes = Routes()


@dataclass
class Onward:
    """A table to open, and what its game goes on from."""

    game: str
    options: dict[str, Any]
    deal: str
    day: str | None = field(metadata={"description": "If it is a daily deal."})
    challenge: str = field(metadata={"description": "The `after` for that table's challenge."})
    answers: bool = field(metadata={"description": "The other person has played it already."})


def _day_of(deal: Deal) -> str | None:
    """A daily deal is played as one, so that it counts for the streak and has one try."""
    game, day = catalog.game(deal.game), daily.day_of(deal.seed)
    if not day or game.solitaire is None or deal.options != game.options.read(game.solitaire):
        return None
    # The seed of a deal that took a hopeless one's place goes on after the date.
    begun = day_begun(day.partition("/")[0])
    is_dealt = deal.seed == str(winnable_seed(deal.game, deal.options, daily.shuffle_of(begun)))
    return str(begun) if is_dealt else None


def onward(deal: Deal, after: Challenge) -> Onward:
    return Onward(deal.game, deal.options.changed(), deal.link, _day_of(deal), after.link, bool(after.lead))


@routes.get("/vs/{link}")
async def challenge_page(call: Call, link: str) -> Reply:
    rates.REPLAYS.spend(call.caller)
    challenge = Challenge.of_link(link)
    deal, pair = challenge.deal, challenge.pair
    ways = {"next": onward(deal, challenge if challenge.lead else challenge.turned())}
    if pair:
        # In a group's chat, an answer also reaches those who have not played yet.
        ways["paired"] = onward(pair.senders.deal, Challenge(challenge.sender, lead=pair.senders))
    facts = {"ways": {name: vars(way) for name, way in ways.items()}, "title": deal.title, "to_beat": None}
    return call.page("challenge.html", game=catalog.game(deal.game), challenge=challenge, deal=deal, **facts)


@routes.get("/beat/{name}/{day}/{score}")
async def beat_my_result(call: Call, name: str, day: str, score: int) -> Reply:
    """A challenge that has a daily deal's score, and no moves."""
    game = game_named(name)
    if game.solitaire is None or not 0 <= score <= MOST_POINTS:
        raise not_found()
    ways = {"next": {"game": game.name, "options": game.solitaire, "day": str(day_begun(day))}}
    facts = {"ways": ways, "title": game.title, "to_beat": score}
    return call.page("challenge.html", game=game, challenge=Challenge(), deal=None, **facts)
