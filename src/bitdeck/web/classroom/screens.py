"""The teacher's screen and the projector's, drawn."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from bitdeck import catalog
from bitdeck.classroom import overview
from bitdeck.classroom.ranking import ranking, unranked
from bitdeck.classroom.ready import UNIT, ready_plans
from bitdeck.classroom.room import Room
from bitdeck.draw.memo import remembered
from bitdeck.plugin.teaching import Note, Question
from bitdeck.render import scene, task_scene
from bitdeck.render.templates import figure, fragment
from bitdeck.tables.table import Table
from bitdeck.text import _
from bitdeck.tutor.tasks import work_on
from bitdeck.web.classroom.visit import ClassVisit, projector_token


def _mistake(what: object, misconception: str | None) -> str:
    """What someone with this misconception has answered."""
    if not (isinstance(what, Question) and misconception and what.choice.trips(misconception)):
        return ""
    answer = min(what.choice.believed[misconception])
    return _("Someone answered: “{answer}”.", answer=what.labels.get(answer, answer))


@remembered(1024)
def _example(task: str, misconception: str) -> tuple[str, Markup]:
    """A wrongly answered question in small: that answer, and the right one explained."""
    what = work_on(task).task.what
    note = (
        what.explain(min(what.choice.right)) if isinstance(what, Question) and what.choice.believed else None
    )
    note = note or (what.note if what else Note(""))
    return f"{_mistake(what, misconception)} {note.text}", figure(note.figure)


def _facts(trouble: overview.Trouble) -> dict[str, Any]:
    return vars(trouble) | {"pupils": sorted(trouble.pupils)}


def _ranking(room: Room) -> list[dict[str, Any]]:
    return [
        rank._asdict() | {"name": room.pupils[rank.pupil].name}
        for rank in ranking(room.sittings, room.pupils)
    ]


async def for_teacher(visit: ClassVisit) -> dict[str, Any]:
    school = visit.school
    room = await school.room(visit.code, fresh=True)
    notes = await school.gradebook.notes(room.code, room.lesson_began_at)
    lately = await school.gradebook.notes(room.code, room.activity_began_at)
    desks, ranks = overview.desks(room, lately, await school.tables_of(room)), _ranking(room)
    topics, misconceptions = overview.troubles(notes)
    left_out = unranked(room.sittings, room.pupils)
    context: Mapping[str, Any] = {
        "room": room,
        "desks": desks,
        "ranks": ranks,
        "unranked": left_out,
        "topics": topics,
        "misconceptions": misconceptions,
        "example": _example,
        "catalog": catalog,
        "ready": ready_plans,
        "unit": UNIT,
    }
    settings = (
        "version",
        "title",
        "locked",
        "paused",
        "typed_names",
        "shows_names",
        "shows_ranking",
        "step",
        "expires_at",
        "left_over",
    )
    return {
        **{name: getattr(room, name) for name in settings},
        "projector_token": projector_token(visit.token),
        "activity": room.activity.facts(),
        "now": time.time(),
        "wiped": await school.store.is_wiped(),
        "activity_began_at": room.activity_began_at,
        "pupils": [desk._asdict() for desk in desks],
        "door": [
            {"number": each.number, "name": each.name, "returning": each.returning} for each in room.knocks
        ],
        "topics": list(map(_facts, topics)),
        "misconceptions": list(map(_facts, misconceptions)),
        "ranking": ranks,
        "unranked": left_out,
        "parts": {
            part: fragment(f"class_{part}.html", **context) for part in ("now", "desks", "ranks", "troubles")
        },
    }


def _table_scene(room: Room, table: Table) -> str:
    """No hand, not even an open one."""
    view = replace(table.state.view(None), hands=(None,) * table.state.seats)
    players = scene.players(table, None)
    if not room.shows_names:
        players = tuple(
            replace(each, name=_("Player {number}", number=seat + 1)) for seat, each in enumerate(players)
        )
    return scene.scene(view, 0, players, table.steps)


def _task_scene(task: str, is_solved: bool, misconception: str | None) -> str:
    work, said = work_on(task).solved() if is_solved else (work_on(task), None)
    what = work.task.what
    mistake = "" if work.done else _mistake(what, misconception)
    ask = " ".join([what.note.text, mistake, _("Is that answer right?")]) if what and mistake else ""
    return task_scene.drawn(work, said, ask=ask)


async def for_projector(visit: ClassVisit, room: Room) -> dict[str, Any]:
    """A `picture` of a table, or else a `page`."""
    projected = room.projected or {}
    table = (await visit.school.tables_of(room)).get(projected["table"]) if "table" in projected else None
    if table and not room.seals(table.code):
        shown = {"picture": _table_scene(room, table)}
    elif task := projected.get("task"):
        shown = {"picture": _task_scene(task, projected["solved"], projected.get("misconception"))}
    else:
        ranks = _ranking(room) if room.shows_ranking else []
        shown = {"page": fragment("class_wall.html", room=room, ranks=ranks)}
    return {**shown, "paused": room.paused}
