"""What `master` scores on the deal of a game for one."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from bitdeck import bots
from bitdeck.core.dealer import dealt
from bitdeck.core.state import State
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.searcher import Searcher
from bitdeck.tables.table import Table

BOT = "master"
REMEMBERED = 1000


@dataclass
class _Game:
    state: State[Any]
    playing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Pars:
    def __init__(self, searcher: Searcher) -> None:
        self._searcher = searcher
        self._games: dict[object, _Game] = {}

    async def of(self, table: Table) -> State[Any]:
        """The end of the bot's game. Tables with the same deal share it, and it rests while nobody waits."""
        if table.state.seats > 1:
            raise TableProblem.NO_PAR()
        if not table.state.over:
            raise TableProblem.NOT_OVER()
        options, bot = table.state.board.options, bots.bot(BOT, table.bot_seed)
        seed = table.dealer_seed
        game = self._games.setdefault((options, seed), _Game(dealt(table.first_state(), seed)))
        if len(self._games) > REMEMBERED:
            del self._games[next(iter(self._games))]
        async with game.playing:
            while not game.state.over:
                move = await self._searcher.low_priority(bot.choose, game.state.view(0))
                game.state = dealt(game.state.play(move), seed)
        return game.state
