"""Who plays whom, and what follows when a game ends."""

import secrets
import time
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from typing import Any

from bitdeck import catalog, codes
from bitdeck.classroom.activity import TOURNAMENT, Activity
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.ranking import results_of
from bitdeck.classroom.room import BREAK_SECONDS, MOST_PUPILS, Pupil, Room, Sitting
from bitdeck.core.state import State
from bitdeck.tables.table import STAND_IN, Seat, Table, TableSettings

PACE = 1.3
LOOK_SECONDS = 8  # at a finished game, before the next thing
# How long a pupil waits for a partner before a bot is one: if someone's device is asleep, and if none is.
WAKING_SECONDS, LATECOMER_SECONDS = 15, 5
TRIES = 30

Group = list[int | None]


def groups(
    pupils: Sequence[int], size: int, met: Counter[tuple[int | None, int | None]], rng: Random
) -> list[Group]:
    """With as few repeated meetings as a few tries find. A bot, None, counts as someone to meet too."""

    def repeats(group: Group) -> int:
        return sum(met[a, b] ** 2 for a, b in combinations(group, 2))

    def one_try() -> list[Group]:
        waiting: Group = [*rng.sample(pupils, len(pupils)), *[None] * (-len(pupils) % size)]
        found = []
        while waiting:
            group = [waiting.pop()]
            while len(group) < size:
                # Bots sit together, so that few pupils have to do with one.
                chosen = min(waiting, key=lambda other: (other is not None, repeats([*group, other])))
                waiting.remove(chosen)
                group.append(chosen)
            found.append(rng.sample(group, size))
        return found

    return min((one_try() for _try in range(TRIES)), key=lambda found: sum(map(repeats, found)))


def begin(room: Room, activity: Activity) -> None:
    activity = replace(activity, symbols=room.activity.symbols)
    room.activity, room.activities, room.activity_began_at = activity, room.activities + 1, time.time()
    room.paused, room.projected, room.shows_ranking = False, None, False
    # New pupils have waited only for a tournament to end.
    for knock in [each for each in room.knocks if not each.returning][: MOST_PUPILS - len(room.pupils)]:
        room.let_in(knock.number)
    if activity.at_tables:
        room.round, room.sittings, room.shuffle = room.round + 1, [], secrets.token_hex(16)
        seat_newcomers(room)


def begin_step(room: Room, number: int) -> None:
    if not (room.plan and 0 < number <= len(room.plan.steps)):
        raise ClassProblem.NO_SUCH_STEP()
    # The same request again changes nothing.
    activity = room.plan.steps[number - 1].activity
    if room.left_over or (number, activity) != (room.step, room.activity):
        begin(room, activity)
        room.step = number


def set_lesson(room: Room, lesson: str | None) -> None:
    if room.left_over:
        begin(room, Activity())
    room.lesson, room.step = lesson, None


def _partners_may_come(room: Room, waiting: Sequence[Pupil], away: Sequence[Pupil]) -> bool:
    arrived_at = max(pupil.arrived_at for pupil in waiting)
    if any(pupil.is_here(BREAK_SECONDS) for pupil in away):
        return time.time() < max(arrived_at, room.activity_began_at) + WAKING_SECONDS
    return arrived_at > room.activity_began_at and time.time() < arrived_at + LATECOMER_SECONDS


def newcomers(room: Room) -> list[int]:
    """Those who are to get a table now."""
    unseated = [pupil for pupil in room.pupils.values() if not room.sitting_of(pupil.number)]
    waiting = sorted((pupil for pupil in unseated if pupil.is_here()), key=lambda pupil: pupil.arrived_at)
    if not (waiting and room.gives_seats):
        return []
    if _partners_may_come(room, waiting, [pupil for pupil in unseated if pupil not in waiting]):
        del waiting[len(waiting) - len(waiting) % room.activity.rules.seats :]
    return [pupil.number for pupil in waiting]


def seat_newcomers(room: Room) -> None:
    if waiting := newcomers(room):
        for group in groups(waiting, room.activity.rules.seats, room.met, Random()):
            _open(room, group, leg=1)


def rested(room: Room) -> list[Sitting]:
    """The games whose players are due at their next leg."""
    return [
        each
        for each in room.sittings
        if each.ended_at and time.time() > each.ended_at + LOOK_SECONDS and room.is_pending(each)
    ]


def note_results(room: Room, ended: Mapping[str, State[Any] | None]) -> None:
    for sitting in room.sittings:
        if sitting.table in ended and not sitting.ended_at:
            state = ended[sitting.table]
            sitting.ended_at, sitting.results = time.time(), results_of(state) if state else None


def open_tables(room: Room) -> None:
    """Those that are due."""
    for sitting in rested(room):
        _open(room, [*sitting.pupils[1:], sitting.pupils[0]], sitting.leg + 1)
    seat_newcomers(room)


def _open(room: Room, group: Group, leg: int) -> None:
    activity, contest = room.activity, room.activity.activity == TOURNAMENT
    settings = TableSettings(
        PACE, activity.hints, activity.work_it_out, f"{room.shuffle}/{leg}" if contest else None, room.code
    )
    start = catalog.game(activity.game).start(activity.rules)
    table = Table.new(start, seats_for(room, group), codes.hashed(codes.new_token()), settings, by_lot=False)
    room.opened.append(table)
    room.sittings.append(Sitting(table.code, room.round, leg, activity.game, contest, group, time.time()))


def seats_for(room: Room, group: Group, stand_ins: Collection[int] = ()) -> list[Seat]:
    return [
        Seat(place, STAND_IN if place in stand_ins else None, pupil.name, pupil.token_hash)
        if (pupil := room.pupils.get(number or 0))
        else Seat(place, STAND_IN)
        for place, number in enumerate(group)
    ]
