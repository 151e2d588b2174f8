"""From a finished table to the message that its player sends."""

from dataclasses import dataclass, field, replace

from bitdeck.deals.challenge import Challenge
from bitdeck.tables.naming import told_apart
from bitdeck.tables.table import NAME_LENGTH
from bitdeck.text import _
from bitdeck.web.challenge.receiving import Onward, onward
from bitdeck.web.routing import Call, Reply, Routes
from bitdeck.web.tables.deals_api import own_game

routes = Routes()


@dataclass(kw_only=True)
class Challenging:
    after: str = field(default="", metadata={"description": "The challenge that this game goes on from."})
    name: str | None = field(default=None, metadata={"description": "By default, as in the series so far."})


@dataclass
class Sent:
    link: str = field(metadata={"description": "Its page is `/vs/{link}`."})
    name: str
    who: str
    game: str
    deal: str = field(metadata={"description": "Of this table."})
    title: str
    news: str = field(metadata={"description": "The message's line about the result."})
    call: str = field(metadata={"description": "The message's words before the link."})
    next: Onward | None = field(metadata={"description": "After an answer, the series' next deal."})


def _news(challenge: Challenge) -> str:
    """In a series, a lead's result stays a surprise."""
    won, lost, tied = challenge.score
    if won or lost or tied:
        return "⚔️ " + _("Me {own} : {other} you", own=won, other=lost)
    assert challenge.lead
    has_won = challenge.lead.end.winners == [challenge.lead.deal.seat]
    return f"{'🏆' if has_won else '🃏'} {challenge.lead.outcome}"


def _call(challenge: Challenge) -> str:
    if not challenge.lead:
        return _("Here is my answer:")
    if any(challenge.score):
        return _("I have played the next deal. Your turn:")
    end = challenge.lead.end
    is_perfect = end.seats == 1 and end.scores == [0]
    return _("A perfect game. Can you do it too?") if is_perfect else _("Beat my result:")


@routes.post("/api/tables/{code}/challenge")
async def write_challenge(call: Call, code: str, wanted: Challenging) -> Sent:
    """The caller's finished game as a challenge, or as the answer to the challenge `after`."""
    played = await own_game(call, code)
    before = Challenge.of_link(wanted.after) if wanted.after else Challenge()
    known = (before.receiver if before.lead else before.sender) or played.name
    name = known if wanted.name is None else told_apart(wanted.name, (), NAME_LENGTH)
    challenge = before.with_game(replace(played, name=name))
    return Sent(
        link=challenge.link,
        name=name,
        who=challenge.who,
        game=played.deal.game,
        deal=played.deal.link,
        title=played.deal.title,
        news=_news(challenge),
        call=_call(challenge),
        next=None if challenge.lead else onward(challenge.deal, challenge),
    )


@routes.get("/challenge/{code}")
async def own_challenge(call: Call, code: str) -> Reply:
    """Only the device knows the seat's token, so its script asks for the rest."""
    return call.page("own_challenge.html", code=code, name_length=NAME_LENGTH)
