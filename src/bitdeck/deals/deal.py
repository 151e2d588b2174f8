"""The same cards, seat and opponent for everyone who opens a link."""

import re
import secrets
from dataclasses import dataclass, replace
from typing import Any, Self

from bitdeck import bots, catalog, codes
from bitdeck.bots.search import winnable_seed
from bitdeck.core.dealer import dealt
from bitdeck.core.options import Options
from bitdeck.core.state import State
from bitdeck.packing import packed, read_word
from bitdeck.plugin.teaching import require
from bitdeck.text import _

FORMAT, LONGEST_LINK = 1, 500


def bot_seed(deal_seed: str) -> str:
    """It must not give the deal away."""
    return codes.hashed(f"{deal_seed}/bot")


@dataclass(frozen=True)
class Deal:
    game: str
    options: Options
    seed: str  # as the dealer takes it. No solver picks it again, so a new solver changes no link
    seat: int = 0  # the person's
    bot: str = "greedy"  # in every other seat

    @classmethod
    def fresh(cls, game: str, options: Options) -> Self:
        return cls(game, options, str(winnable_seed(game, options, secrets.token_hex(5))))

    @classmethod
    def read(cls, name: str, options: Any, seed: str, seat: int, bot: str) -> Self:
        game = catalog.game(name)
        rules = game.options.read(options)
        require(re.fullmatch(r"[\w/-]{1,64}", seed, re.ASCII))
        require(type(seat) is int and seat in range(rules.seats))
        return cls(game.name, rules, seed, seat, bots.bot_for(game.name, bot))

    def facts(self) -> list[Any]:
        return [self.game, self.options.changed(), self.seed, self.seat, self.bot]

    @classmethod
    def of_link(cls, link: str) -> Self:
        return read_word(link, LONGEST_LINK, cls.read)

    @property
    def link(self) -> str:
        return packed(FORMAT, *self.facts())

    @property
    def title(self) -> str:
        name, first = next(iter(self.options.declared().items()))
        against = [_("Against {name}", name=bots.LEVELS[self.bot].title)] * (self.options.seats > 1)
        return " · ".join(
            [catalog.game(self.game).title, first.spoken(getattr(self.options, name)), *against]
        )

    def following(self) -> Self:
        """The next of a series, in the next seat. It is fixed, so nobody can pick their cards."""
        seed = winnable_seed(self.game, self.options, codes.hashed(f"{self.seed}/next")[:10])
        return replace(self, seed=str(seed), seat=(self.seat + 1) % self.options.seats)

    def start(self) -> State[Any]:
        """With the cards dealt."""
        return dealt(catalog.game(self.game).start(self.options), self.seed)
