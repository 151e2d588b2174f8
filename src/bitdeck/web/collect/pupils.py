"""What a pupil hands in: their work on a homework, or their game in a class round."""

from dataclasses import dataclass, field

from bitdeck import names
from bitdeck.deals.played import LONGEST_NAME
from bitdeck.homework.assignment import BadHomework, Homework
from bitdeck.homework.hand_in import HandedWork, Message, message
from bitdeck.homework.standing import Standing
from bitdeck.text import _, later
from bitdeck.web import rates
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tables.deals_api import own_game

routes = Routes("/api")


@dataclass(kw_only=True)
class Sending:
    address: str = field(
        default="",
        metadata={
            "max_length": 500,
            "pattern": "^(https?://[!-~]+/)?$",
            "description": "What the link begins with; by default, this server's address.",
        },
    )

    def root(self, call: Call) -> str:
        return self.address or call.public_address or f"http://{call.headers.get('host', 'localhost')}/"


@dataclass(kw_only=True)
class HandingIn(Sending):
    kept: str = field(default="", metadata={"description": "The pupil's work: `kept` of the last report."})
    name: str = field(default="", metadata={"max_length": LONGEST_NAME})


@routes.post("/homework/{link}/hand-in")
async def hand_in_homework(call: Call, link: str, handing: HandingIn) -> Message:
    """What the pupil sends, finished or not. Nothing is stored."""
    rates.TUTORING.spend(call.caller)
    standing = Standing.read(Homework.of_link(link), handing.kept)
    if standing.was_damaged:
        raise BadHomework(_("This work is damaged, so it cannot be handed in. Reload the page."))
    done = sum(tally.complete for _part, tally in standing.parts)
    # The pupil's own page shows the share of what is done, which is much higher early on.
    how_far = (
        later("Parts done: {done} of {all}. Score: {score}%")
        if standing.complete
        else later("Parts done: {done} of {all}. So far {score}% of all points")
    )
    return message(
        HandedWork(names.tidy(handing.name), standing),
        handing.root(call),
        standing.homework.heading,
        _(how_far, done=done, all=len(standing.parts), score=standing.score),
        _("The score is for practice: it is counted on the pupil's own device, and can be forged."),
    )


@routes.post("/tables/{code}/hand-in")
async def hand_in_game(call: Call, code: str, sending: Sending) -> Message:
    """What the pupil sends after a class round's game."""
    played = await own_game(call, code)
    return message(played, sending.root(call), played.deal.title, played.outcome)
