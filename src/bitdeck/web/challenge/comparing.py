"""Two games on one deal, side by side: who did better, where they parted, and the review of each."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from bitdeck import catalog
from bitdeck.deals.challenge import Challenge, Pair
from bitdeck.deals.played import Played
from bitdeck.packing import BadLink
from bitdeck.records import read_record
from bitdeck.render import scene
from bitdeck.render.templates import fragment
from bitdeck.tables.table import PlayedMove
from bitdeck.text import _
from bitdeck.tutor import hints, review
from bitdeck.web import rates
from bitdeck.web.records.saved import saved_game, seating
from bitdeck.web.routing import Call, Routes

routes = Routes("/api/challenges")


@dataclass
class Comparison:
    """HTML for Bitdeck's own pages."""

    verdict: str
    details: str


def _pair_in(challenge: Challenge) -> Pair:
    if not challenge.pair:
        raise BadLink
    return challenge.pair


def _parted(played: Played, step: int) -> dict[str, Any]:
    """One game's move at the parting, in words and as the table after it."""
    before, move, _dealt = list(played.turns())[step]
    after, game = before.after(move), catalog.game(before.game)
    players = seating(saved_game(played).encode(), before.seats).players
    facts = {"art": game.art, "view": after.view(None), "facing": played.deal.seat}
    return {
        "told": scene.told(PlayedMove(0, before.turn or 0, move, after), players),
        "picture": fragment(f"{game.name}/after_move.html", "after_move.html", **facts),
    }


def _comparison(challenge: Challenge, reader: int) -> Comparison:
    """`reader` is 0 for the sender and 1 for the receiver. The reader's game is on the left."""
    pair, names = _pair_in(challenge), [challenge.sender, challenge.receiver]
    order, step = (reader, 1 - reader), pair.parting
    games = {
        side: replace(pair[side], name=names[side] or (_("You") if side == reader else _("Your rival")))
        for side in order
    }
    parted = {side: _parted(games[side], step) for side in order} if step is not None else {}
    facts = {"games": games, "pair": pair, "reader": reader, "score": challenge.score, "parted": parted}
    return Comparison(fragment("better.html", **facts), fragment("side_by_side.html", **facts))


@routes.get("/{link}/comparison")
async def compare(
    call: Call, link: str, own: Annotated[bool, {"description": "As the link's sender sees it."}] = False
) -> Comparison:
    """The two games in an answer."""
    rates.REPLAYS.spend(call.caller)
    challenge = Challenge.of_link(link)
    call.app.searcher.prepare(_pair_in(challenge).senders.deal.game)
    return await call.app.run_blocking(_comparison, challenge, int(not own))


class _Review:
    """Of one of the two games, with the verdicts that its own review gives."""

    def __init__(self, played: Played, parting: int | None) -> None:
        turns, self._last = review.turns_of(read_record(saved_game(played).encode()))
        self._seat, self._parting = played.deal.seat, parting
        self.turns = [turn for turn in turns if turn.state.turn == self._seat]
        self.found: list[hints.Weighed] = []

    def so_far(self) -> dict[str, str]:
        judged = review.judge_seat(self.turns, self.found, self._last, self._seat)
        parted = next((each for each in judged if each.turn.step == self._parting), None)
        tally = fragment("tally.html", judged=judged, turns=len(self.turns), moments=review.moments(judged))
        return {"move": fragment("move_verdict.html", judged=parted) if parted else "", "game": tally}


@routes.get("/{link}/review")
async def review_both(call: Call, link: str) -> AsyncIterator[dict[str, Any]]:
    """Review both games in an answer, as server-sent events. `side` is 0 for the sender's game."""
    rates.REVIEWS.spend(call.caller)
    pair = _pair_in(Challenge.of_link(link))
    catalog.teaching(pair.senders.deal.game)
    reviews = [await call.app.run_blocking(_Review, played, pair.parting) for played in pair]

    async def events() -> AsyncIterator[dict[str, Any]]:
        for number in range(max(len(each.turns) for each in reviews)):
            for side, each in enumerate(reviews):
                for turn in each.turns[number : number + 1]:
                    asked = turn.view, turn.move, review.effort(len(each.turns))
                    each.found.append(await call.app.searcher.low_priority(hints.weighed, *asked))
                    yield {"side": side, **await call.app.run_blocking(each.so_far)}

    return events()
