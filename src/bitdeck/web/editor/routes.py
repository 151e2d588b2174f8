"""The page for writing a bot. No route takes code: they draw the positions that lists of moves lead to."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any

import bitdeck
from bitdeck import catalog
from bitdeck.core.dealer import deal
from bitdeck.core.errors import IllegalMove
from bitdeck.core.options import Options
from bitdeck.core.state import State, View
from bitdeck.lab.faults import MOVE_SECONDS, Fault
from bitdeck.plugin.game import Game
from bitdeck.problems import Problem
from bitdeck.records import Record
from bitdeck.render import scene
from bitdeck.render.templates import fragment
from bitdeck.tables.table import PlayedMove
from bitdeck.text import _
from bitdeck.web import rates
from bitdeck.web.homework.pages import can_build_site
from bitdeck.web.routing import Call, Reply, Routes, game_named

GAMES = 20
OPENING_MOVES = 4  # before a sample position, so that there is something on the table

routes = Routes()


@dataclass
class Played:
    moves: list[str] = field(metadata={"max_length": 5000})  # chance's too


@dataclass
class Duel(Played):
    seed: str = field(metadata={"max_length": 100})
    seat: int = field(metadata={"ge": 0, "le": 1})  # the person's
    move: str = field(default="", metadata={"max_length": 100})


def _chosen(call: Call, name: str) -> tuple[Game[Any], Options]:
    game = game_named(name)
    return game, game.options.from_link(call.linked(game.options))


def _position(view: View[Any]) -> str:
    return fragment("bot_position.html", view=view, game=catalog.game(view.game))


def _sample(game: Game[Any], options: Options, number: int) -> str:
    state, bot = bitdeck.dealt(game.start(options), number), bitdeck.bot("greedy", number)
    for _move in range(OPENING_MOVES):
        after = bitdeck.dealt(state.play(bot.choose(state.view(state.turn))), number)
        if after.over:
            break
        state = after
    return _position(state.view(state.turn))


@routes.get("/bot")
async def first_page(call: Call) -> Reply:
    return await bot_page(call, catalog.names()[0])


@routes.get("/bot/{name}")
async def bot_page(call: Call, name: str) -> Reply:
    game, options = _chosen(call, name)
    return call.page(
        "editor.html",
        game=game,
        options=options,
        available=bool(call.app.settings.site_folder) or can_build_site(),
        sample=_sample(game, options, 1),
        count=-(-GAMES // options.seats) * options.seats,
        move_seconds=MOVE_SECONDS,
        too_slow=Fault("timeout", f"{MOVE_SECONDS:g}"),
    )


@routes.get("/bot/{name}/sample")
async def sample(call: Call, name: str, number: Annotated[int, {"ge": 0}]) -> dict[str, str]:
    rates.BOT_POSITIONS.spend(call.caller)
    return {"position": _sample(*_chosen(call, name), number)}


@routes.post("/bot/{name}/position")
async def position(call: Call, name: str, played: Played) -> dict[str, str]:
    """What the seat to move sees after these moves."""
    rates.BOT_POSITIONS.spend(call.caller)
    game, options = _chosen(call, name)
    state = await call.app.run_blocking(Record(game.name, options.changed(), played.moves).replay)
    return {"position": _position(state.view(state.turn))}


def _next_table(game: Game[Any], options: Options, duel: Duel) -> dict[str, Any]:
    states: list[State[Any]] = list(Record(game.name, options.changed(), duel.moves).states())
    moves = list(duel.moves)
    if duel.move:
        try:
            states.append(states[-1].play(duel.move))
        except IllegalMove as error:
            raise Problem(error.code, 422, str(error), picture=scene.refusal(game.name, error)) from error
        moves.append(duel.move)
    for chance, after in deal(states[-1], duel.seed):
        states.append(after)
        moves.append(str(chance))
    steps = [
        PlayedMove(number, before.turn, before.parse(move), after)
        for number, ((before, after), move) in enumerate(zip(pairwise(states), moves, strict=True))
        if before.turn is not None
    ]
    view, you, bot = states[-1].view(duel.seat), scene.Player(_("You")), scene.Player("bot.py")
    players = tuple(you if seat == duel.seat else bot for seat in range(view.seats))
    return view.summary() | {"moves": moves, "picture": scene.scene(view, duel.seat, players, steps)}


@routes.post("/bot/{name}/table")
async def table(call: Call, name: str, duel: Duel) -> dict[str, Any]:
    """A game against one's own bot, after one more move and the draws that follow. Nothing is stored."""
    rates.BOT_POSITIONS.spend(call.caller)
    return await call.app.run_blocking(_next_table, *_chosen(call, name), duel)
