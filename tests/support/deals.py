"""Games on a deal that a link names."""

from bitdeck import bots
from bitdeck.core.dealer import dealt
from bitdeck.deals.deal import bot_seed
from bitdeck.deals.played import Played
from tests.support.server import TableClient


def play(deal, name="", like="random"):
    """The game of someone who plays like this bot, and its end."""
    own, other = bots.bot(like, name), bots.bot(deal.bot, bot_seed(deal.seed))
    state, record = deal.start(), []
    while not state.over:
        move = (own if state.turn == deal.seat else other).choose(state.view(state.turn))
        state = dealt(state.play(move), deal.seed)
        record.append(str(move))
    return Played.of_record(deal, record, name, name[:6]), state


def sit_down(server, link, name=""):
    opened = server.http.post(f"/api/deals/{link}/tables").raise_for_status().json()
    table = TableClient(server.http, opened["code"], opened["host_token"])
    table.join(name)
    return table
