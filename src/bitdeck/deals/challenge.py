"""One message of a series that two people play by sending each other links."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from bitdeck.deals.deal import Deal
from bitdeck.deals.played import Played, tidy_name
from bitdeck.packing import BadLink, packed, read_word
from bitdeck.plugin.teaching import require

FORMAT, KIND = 1, "challenge"
LONGEST_LINK, MOST_DEALS = 8000, 9999


class Score(NamedTuple):
    """The deals of a series, as the sender counts them."""

    won: int = 0
    lost: int = 0
    tied: int = 0

    def turned(self) -> "Score":
        return Score(self.lost, self.won, self.tied)


class Pair(NamedTuple):
    """Two games on one deal."""

    senders: Played
    receivers: Played

    @property
    def better(self) -> int | None:
        """0 for the sender, 1 for the receiver, None for a tie."""
        first, second = (each.merit for each in self)
        return None if first == second else int(second > first)

    @property
    def parting(self) -> int | None:
        """The first move that differs, from 0. None if one game is the other, or its beginning."""
        both = zip(self.senders.picks, self.receivers.picks, strict=False)
        return next((step for step, (first, second) in enumerate(both) if first != second), None)


@dataclass(frozen=True)
class Challenge:
    sender: str = ""
    receiver: str = ""
    who: str = ""  # lets the sender's device know its own link
    earlier: Score = Score()  # noqa: RUF009 - before the pair, and taken on trust
    pair: Pair | None = None  # the deal that the sender has just answered
    lead: Played | None = None  # the sender's game on a deal that the receiver has yet to play

    @property
    def score(self) -> Score:
        if not self.pair:
            return self.earlier
        better, (won, lost, tied) = self.pair.better, self.earlier
        return Score(won + (better == 0), lost + (better == 1), tied + (better is None))

    @property
    def deal(self) -> Deal:
        """The one to play next."""
        if self.lead:
            return self.lead.deal
        if not self.pair:
            raise BadLink
        return self.pair.senders.deal.following()

    def turned(self) -> "Challenge":
        """The receiver's next message, with no game in it yet."""
        return Challenge(self.receiver, self.sender, earlier=self.score.turned())

    def with_game(self, played: Played) -> "Challenge":
        """The game answers the lead. If there is none, it becomes the lead."""
        if not self.lead:
            return replace(self, sender=played.name, who=played.who, lead=played)
        if played.deal != self.lead.deal:
            raise BadLink
        return replace(self.turned(), sender=played.name, who=played.who, pair=Pair(played, self.lead))

    @classmethod
    def read(
        cls, kind: str, sender: str, receiver: str, who: str, earlier: list[int], pair: Any, lead: Any
    ) -> Self:
        require(kind == KIND and isinstance(who, str))
        require(all(type(deals) is int and 0 <= deals <= MOST_DEALS for deals in earlier))
        both = Pair(*(Played.replayed(pair[0], picks) for picks in pair[1:])) if pair else None
        leading = Played.replayed(*lead) if lead else None
        return cls(tidy_name(sender), tidy_name(receiver), who, Score(*earlier), both, leading)

    @classmethod
    def of_link(cls, link: str) -> Self:
        return read_word(link, LONGEST_LINK, cls.read)

    @property
    def link(self) -> str:
        pair = self.pair and [self.pair.senders.deal.facts(), *(each.picks for each in self.pair)]
        lead = self.lead and [self.lead.deal.facts(), self.lead.picks]
        return packed(FORMAT, KIND, self.sender, self.receiver, self.who, self.earlier, pair, lead)
