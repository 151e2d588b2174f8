"""What becomes of a game whose pupils have gone. Nothing does until somebody is kept waiting by it."""

import time

from bitdeck.classroom.activity import TOURNAMENT
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.room import Room, Sitting
from bitdeck.tables.table import Table

STAND_IN_SECONDS = 30
GIVE_UP_SECONDS = 60
UNTOUCHED_SECONDS = 120  # on their turn, after which a pupil is asked whether they are still there


def let_bot_play(room: Room, number: int) -> None:
    """At the teacher's word, until the pupil says that they are back."""
    pupil = room.pupil(number)
    if not (sitting := room.game_of(number)):
        raise ClassProblem.NOT_PLAYING()
    pupil.walked_off, pupil.seen_at = True, min(pupil.seen_at, time.time() - STAND_IN_SECONDS)
    sitting.stand_ins = sorted({*sitting.stand_ins, sitting.pupils.index(number)})


def stand_ins(room: Room, sitting: Sitting, table: Table, calm: bool) -> set[int]:
    """The seats for a bot now. It sits down only if all is `calm`, and stays until the pupil is back."""
    pupils = room.pupils_at(sitting)
    awaited = calm and any(pupil.has_stayed(STAND_IN_SECONDS) for pupil in pupils.values())
    return {
        seat
        for seat, pupil in pupils.items()
        if not pupil.is_here(STAND_IN_SECONDS)
        and (
            table.seats[seat].bot
            or (awaited and seat == table.turn)
            or (pupil.walked_off and seat in sitting.stand_ins and not sitting.ended_at)
        )
    }


def deserted(room: Room, calm: bool) -> list[Sitting]:
    """The games to give up: those with no pupil left, and those that alone keep a tournament from its end."""
    pending = [each for each in room.sittings if room.is_pending(each)]
    if (
        calm
        and room.activity.activity == TOURNAMENT
        and not any(
            pupil.is_here(GIVE_UP_SECONDS) for each in pending for pupil in room.pupils_at(each).values()
        )
        and any(
            pupil.has_stayed(GIVE_UP_SECONDS) and room.sitting_of(pupil.number)
            for pupil in room.pupils.values()
        )
    ):
        return [each for each in pending if not each.ended_at]
    return [each for each in pending if not room.pupils_at(each)]
