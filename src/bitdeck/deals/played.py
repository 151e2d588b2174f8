"""Someone's game on a deal. It holds moves and no score, so the score is whatever the moves come to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from bitdeck import bots, catalog, names
from bitdeck.core.dealer import dealt
from bitdeck.core.moves import Chance, Move
from bitdeck.core.state import State
from bitdeck.deals.deal import Deal, bot_seed
from bitdeck.packing import packed, read_word
from bitdeck.plugin.teaching import require
from bitdeck.text import _

FORMAT, KIND = 1, "game"
LONGEST_LINK, LONGEST_NAME = 4000, 60


def tidy_name(name: str) -> str:
    return names.tidy(name)[:LONGEST_NAME]


class Turn(NamedTuple):
    before: State[Any]
    move: Move
    after: State[Any]  # with the draws that follow


def _turns(deal: Deal, picks: Iterable[int]) -> Iterator[Turn]:
    state = deal.start()
    for pick in picks:
        move = state.legal()[pick]
        yield (turn := Turn(state, move, dealt(state.after(move), deal.seed)))
        state = turn.after


# A page of results asks again with each one that is added.
@lru_cache(1024)
def _end(deal: Deal, picks: tuple[int, ...]) -> State[Any]:
    return [deal.start(), *(turn.after for turn in _turns(deal, picks))][-1]


@lru_cache(1024)
def _bot_differs(deal: Deal, picks: tuple[int, ...]) -> bool:
    bot = bots.bot(deal.bot, bot_seed(deal.seed))
    return any(
        bot.choose(before.view(before.turn)) != move
        for before, move, _after in _turns(deal, picks)
        if before.turn != deal.seat
    )


@dataclass(frozen=True)
class Played:
    deal: Deal
    # Each move, as its place among the legal ones. The bot's are there too, so a replay asks no bot.
    picks: tuple[int, ...]
    name: str = ""
    who: str = ""  # tells apart two people of one name

    @classmethod
    def of_record(cls, deal: Deal, record: Iterable[str], name: str = "", who: str = "") -> Self:
        state, picks = deal.start(), []
        for move in map(state.parse, record):
            if not isinstance(move, Chance):
                picks.append(state.legal().index(move))
                state = dealt(state.after(move), deal.seed)
        return cls(deal, tuple(picks), name, who)

    @classmethod
    def replayed(cls, deal: list[Any], picks: list[int]) -> Self:
        """From a link's facts. Only a game that replays is read."""
        require(all(type(pick) is int and pick >= 0 for pick in picks))
        played = cls(Deal.read(*deal), tuple(picks))
        _end(played.deal, played.picks)
        return played

    @classmethod
    def read(cls, kind: str, name: str, who: str, deal: list[Any], picks: list[int]) -> Self:
        require(kind == KIND and isinstance(who, str))
        return replace(cls.replayed(deal, picks), name=tidy_name(name), who=who)

    @classmethod
    def of_link(cls, link: str) -> Self:
        return read_word(link, LONGEST_LINK, cls.read)

    @property
    def link(self) -> str:
        return packed(FORMAT, KIND, self.name, self.who, self.deal.facts(), self.picks)

    def turns(self) -> Iterator[Turn]:
        return _turns(self.deal, self.picks)

    @property
    def end(self) -> State[Any]:
        """It is not over if the person gave up."""
        return _end(self.deal, self.picks)

    @property
    def merit(self) -> tuple[float, ...]:
        """More is better: finishing, then one's share of the win, then the lead in points."""
        end, seat = self.end, self.deal.seat
        return (end.share_of_win(seat), end.board.leads()[seat]) if end.over else ()

    @property
    def outcome(self) -> str:
        end, seat = self.end, self.deal.seat
        if not end.over:
            return _("Gave up")
        if end.seats == 1:
            return catalog.game(end.game).words.score(end.view(seat), seat)
        # Where fewest wins, "Lost, 5 : 0" would read as a win.
        if end.board.fewest_wins and (lead := end.board.leads()[seat]):
            return _("Won by {lead}", lead=lead) if lead > 0 else _("Lost by {lead}", lead=-lead)
        verdict = _("Drawn") if end.is_draw else _("Won") if seat in end.winners else _("Lost")
        others = [score for other, score in enumerate(end.scores) if other != seat]
        return f"{verdict}, {' : '.join(map(str, [end.scores[seat], *others]))}"

    @property
    def bot_differs(self) -> bool:
        """Whether today's bot would have moved otherwise: it has changed since, or its moves are made up.

        A bot that searches is not asked, since it thinks less on a busy server.
        """
        return not bots.LEVELS[self.deal.bot].searches and _bot_differs(self.deal, self.picks)
