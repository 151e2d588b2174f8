"""The routes of a class for its pupils and its projector."""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from bitdeck import codes
from bitdeck.chores import first_of
from bitdeck.classroom.absence import UNTOUCHED_SECONDS
from bitdeck.classroom.room import Knock, Pupil, Room
from bitdeck.classroom.seating import LOOK_SECONDS
from bitdeck.text import _
from bitdeck.web import rates
from bitdeck.web.classroom import screens
from bitdeck.web.classroom.visit import ClassVisit
from bitdeck.web.routing import Call, Routes

LONGEST_WAIT = 8  # asking again is also how a device shows that it is here

routes = Routes("/api/classes")


@dataclass
class Joining:
    name: str = ""
    attempt: str | None = field(
        default=None,
        metadata={"min_length": 20, "description": "A random secret. Sent again, it gives the same pupil."},
    )
    returning: bool = field(
        default=False, metadata={"description": "Whether the pupil was in the class on another device."}
    )


@dataclass
class Joined:
    code: str
    token: str
    name: str = field(metadata={"description": "May be empty while the device waits at the door."})


def _described(default: Any, description: str) -> Any:
    return field(default=default, metadata={"description": description})


@dataclass
class Orders:
    """What a pupil's device is to do."""

    go: str = field(metadata={"description": "The page to be on."})
    key: str = field(metadata={"description": "Changes whenever the device is to go there anew."})
    name: str = ""
    paused: bool = False
    at_door: int | None = _described(None, "The device's number, while it waits for the teacher.")
    walked_off: bool = _described(False, "If so, the pupil counts as away until `me/back` is posted.")
    ended: str | None = _described(None, "The table at which the pupil's game has ended.")
    seconds: int = _described(0, "To look at that table before going on.")
    game: str = ""
    table: str | None = None
    seat: int | None = _described(None, "At that table. The pupil's token is the seat's.")
    notice: str = _described("", "What the pupil is to be told, if anything.")
    symbols: str = _described("", "The gate symbols and names, if the teacher has chosen.")
    seen: str = _described("", "Changes with any of these.")


def _notice(room: Room, pupil: Pupil) -> str:
    games = [each for each in room.sittings if pupil.number in each.pupils and room.activity.at_tables]
    if any(each.ended_at and not each.results for each in games):
        return _("Your game was ended while you were away. It does not count.")
    if any(each.pupils.index(pupil.number) in each.stand_ins for each in games):
        return _("The computer played for you while you were away. Such a game does not count for you.")
    return ""


def _orders_in_class(room: Room, pupil: Pupil) -> Orders:
    activity = room.activity
    sitting = room.sitting_of(pupil.number) if activity.at_tables else None
    playing = sitting if sitting and room.is_pending(sitting) else None
    ended = None if playing else sitting
    awaits_partner = room.gives_seats and not sitting
    go = f"t/{playing.table}" if playing else (not awaits_partner and activity.path) or f"c/{room.code}"
    return Orders(
        go=go,
        # With the number, a device that becomes another pupil's starts again from their progress.
        key=f"{room.activities}-{pupil.number}-{codes.hashed(go)[:6]}",
        name=pupil.name,
        paused=room.paused,
        walked_off=pupil.walked_off,
        ended=ended.table if ended else None,
        seconds=LOOK_SECONDS if ended else 0,
        game=activity.game,
        table=playing.table if playing else None,
        seat=playing.pupils.index(pupil.number) if playing else None,
        notice=_notice(room, pupil),
        symbols=activity.symbols,
    )


def orders_for(room: Room, who: Pupil | Knock) -> Orders:
    """The one place that decides where a device belongs."""
    if isinstance(who, Knock):
        orders = Orders(f"c/{room.code}", "door", at_door=who.number)
    elif room.left_over:
        orders = Orders(f"c/{room.code}", "break", who.name, walked_off=who.walked_off)
    else:
        orders = _orders_in_class(room, who)
    return replace(orders, seen=codes.hashed(repr(orders))[:12])


@routes.post("/{code}/pupils", status=201)
async def join(call: Call, code: str, joining: Joining | None = None) -> Joined:
    """Join the class. Unless the teacher allows typed names, the pupil gets an alias.

    A returning pupil, and anyone who joins during a tournament, waits at the door for the teacher.
    """
    visit = ClassVisit(call, code)
    joining, room = joining or Joining(), await visit.as_stranger()
    rates.JOINING.spend(room.code)
    token = codes.hashed(f"{room.teacher_hash}/{joining.attempt or codes.new_token()}")
    key = codes.hashed(token)
    async with visit.school.pupils_queue:
        await visit.school.change(room.code, lambda now: now.admit(key, joining.name, joining.returning))
    _room, who = await visit.school.device(room.code, key)
    return Joined(code=room.code, token=token, name=who.name)


@routes.get("/{code}/me")
async def follow(
    call: Call,
    code: str,
    seen: str = "",
    wait: Annotated[float, {"ge": 0, "le": LONGEST_WAIT}] = LONGEST_WAIT,
    untouched: Annotated[float, {"ge": 0}] = 0,
) -> Orders:
    """Where this pupil's device belongs. With the last answer's `seen`, wait for something new.

    `untouched` is the number of seconds for which nobody has used the device.
    """
    visit = ClassVisit(call, code)

    async def orders() -> Orders:
        return orders_for(*await visit.school.device(visit.code, visit.key, present=False))

    async def something_new() -> None:
        while (await orders()).seen == seen:
            await visit.school.news(visit.code)

    room, who = await visit.as_device()
    if orders_for(room, who).seen == seen:
        if untouched >= UNTOUCHED_SECONDS and isinstance(who, Pupil):
            await visit.school.left_untouched(room, who)
        await first_of(something_new(), call.gone(), asyncio.sleep(wait))
    return await orders()


@routes.post("/{code}/me/back")
async def come_back(call: Call, code: str) -> Orders:
    """A pupil who had walked off is here again, and gets their seat back."""
    visit = ClassVisit(call, code)
    room, who = await visit.as_device()
    if isinstance(who, Pupil) and who.walked_off:
        await visit.school.change(room.code, lambda now: now.pupil(who.number).come_back())
    return orders_for(*await visit.as_device())


@routes.get("/{code}/screen")
async def projector_screen(call: Call, code: str) -> dict[str, Any]:
    """What the projector shows, as `page` or `picture`, for its token or the teacher's."""
    visit = ClassVisit(call, code)
    return await screens.for_projector(visit, await visit.as_teacher(or_projector=True))
