"""Drawn tables for any state, and a page to show them on."""

from functools import cache

import bitdeck
from bitdeck import bots
from bitdeck.render import scene
from bitdeck.render.scene import Player
from bitdeck.tables.table import PlayedMove
from bitdeck.text import speaking
from tests.support.games import SET_UPS, playthrough

PLAYERS = (Player("Lea"), Player(bots.LEVELS["master"].title, bot=True), Player("Tom"), Player("Ida"))
REDRAW = """async ([picture, moving]) => {
    const { redraw } = await import(new URL("motion.js", document.querySelector("script[src]").src));
    redraw(document.querySelector("#table"), picture, moving);
}"""


@cache
def steps(set_up):
    """The players' moves in a seeded game, and the state after each once the dealer is done."""
    moves, states = playthrough(set_up, 0)
    turns = [place for place, state in enumerate(states) if state.turn is not None]
    made = [PlayedMove(place, states[place].turn, moves[place], states[place + 1]) for place in turns]
    return made, [states[place] for place in [*turns[1:], -1]]


def pictured(set_up, place, seat=None, players=PLAYERS):
    """The table after the move at this place, in German, as this seat or else the next to move sees it."""
    made, states = steps(set_up)
    state = states[place]
    seat = (state.turn or 0) if seat is None else seat
    with speaking("de"):
        return scene.scene(state.view(seat), seat, players[: state.seats], made[: place + 1 or None])


@cache
def moments(game):
    """The grandest moves of a game, each as the tables before and after it: most sounds, and the win."""
    found = {}
    for set_up in [name for name in SET_UPS if SET_UPS[name][0] == game][:3]:
        made, states = steps(set_up)
        for place in range(1, min(len(made), 60)):
            drawn = pictured(set_up, place, made[place].seat)
            found[set_up, place, made[place].seat] = sum(map(drawn.count, ("data-sound", "data-wait")))
        if len(states[-1].winners) == 1:
            won = set_up, -1, states[-1].winners[0]
    return [
        (pictured(set_up, place - 1, seat), pictured(set_up, place, seat))
        for set_up, place, seat in (max(found, key=found.get), won)
    ]


def show(page, picture, moving=False):
    page.evaluate(REDRAW, [picture, moving])


def at_a_table(device, server, game):
    """The page of a table on which nothing happens by itself."""
    table = server.open_table(game, seats=["human"] * bitdeck.start(game).seats)
    device.go(f"t/{table.code}")
    device.page.wait_for_selector("#table[data-version]")
    device.page.evaluate("document.querySelector('#watching').hidden = true")
    return device.page
