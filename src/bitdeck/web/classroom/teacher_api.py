"""The routes of a class for its teacher. The server checks the token of each that has a class's code."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from bitdeck import codes, text
from bitdeck.classroom import absence, seating
from bitdeck.classroom.activity import Activity
from bitdeck.classroom.errors import ClassProblem
from bitdeck.classroom.plans import read_plan, text_of
from bitdeck.classroom.ready import ready_plan
from bitdeck.classroom.room import Room
from bitdeck.classroom.spreadsheet import XLSX
from bitdeck.classroom.workbook import workbook
from bitdeck.draw import symbols
from bitdeck.text import one_line
from bitdeck.tutor.links import LONGEST, link_in
from bitdeck.tutor.tasks import work_on
from bitdeck.web import rates
from bitdeck.web.classroom import screens
from bitdeck.web.classroom.visit import ClassVisit, projector_token
from bitdeck.web.routing import Call, Reply, Routes, download

TITLE_LENGTH = 40

routes = Routes("/api/classes")
Title = Annotated[str, Field(max_length=TITLE_LENGTH)]


class NewClass(BaseModel):
    title: Title = ""
    passphrase: str = ""


class Created(BaseModel):
    code: str
    teacher_token: str
    projector_token: str


class Settings(BaseModel):
    """Those that are left out stay as they are."""

    model_config = ConfigDict(extra="forbid")
    locked: bool = False
    paused: bool = False
    typed_names: bool = False
    shows_names: bool = False
    shows_ranking: bool = False


class Projecting(BaseModel):
    """With neither a table nor a task, the projector goes back to the class's own screen."""

    table: str | None = None
    task: Annotated[str | None, Field(max_length=LONGEST + 300, description="A link, or its last part.")] = (
        None
    )
    solved: bool = False
    misconception: Annotated[
        str | None, Field(max_length=40, description="Shows the answer that it gives.")
    ] = None


class Changed(BaseModel):
    version: int


class Renaming(BaseModel):
    name: str


class Readmitting(BaseModel):
    newcomer: int


async def _teach(call: Call, code: str, how: Callable[[Room], object]) -> Changed:
    visit = ClassVisit(call, code)
    rates.TEACHING.spend(visit.code)
    style = symbols.style()

    def change(room: Room) -> None:
        how(room)
        if room.activity.symbols or style != symbols.usual_style(text.language()):
            room.activity = replace(room.activity, symbols=style)

    return Changed(version=(await visit.school.teach(visit.code, change)).version)


@routes.post("", status=201)
async def create_class(call: Call, wanted: NewClass | None = None) -> Created:
    """Open a class."""
    wanted, here, address = wanted or NewClass(), call.app, call.caller
    if passphrase := here.settings.class_passphrase:
        rates.PASSPHRASES.check(address)
        if not secrets.compare_digest(
            *(codes.hashed(one_line(each)) for each in (wanted.passphrase, passphrase))
        ):
            rates.PASSPHRASES.spend(address)
            raise ClassProblem.BAD_PASSPHRASE()
    rates.NEW_CLASSES.spend(address)
    token = codes.new_token()
    hashes = codes.hashed(token), codes.hashed(projector_token(token))
    room = Room(codes.new_code(codes.CLASS_CODE), *hashes, one_line(wanted.title), text.language())
    room.taught()
    await here.school.store.create(room)
    return Created(code=room.code, teacher_token=token, projector_token=projector_token(token))


@routes.get("")
async def see_wiping(call: Call) -> dict[str, bool]:
    """Whether deleted names are `wiped` from the database's files. Another program's reading delays that."""
    return {"wiped": await call.app.school.store.is_wiped()}


@routes.get("/{code}")
async def see_class(call: Call, code: str) -> dict[str, Any]:
    """The teacher's screen: the settings, `pupils`, `door`, `topics`, `misconceptions` and `ranking`."""
    return await screens.for_teacher(ClassVisit(call, code))


@routes.post("/{code}/settings")
async def change_settings(call: Call, code: str, settings: Settings) -> Changed:
    """The teacher changes any of the settings."""

    def change(room: Room) -> None:
        if "paused" in settings.model_fields_set and not settings.paused:
            room.resume()
        vars(room).update(settings.model_dump(exclude_unset=True))
        if settings.shows_ranking:
            room.projected = None

    return await _teach(call, code, change)


@routes.post("/{code}/activity")
async def begin_activity(call: Call, code: str, given: dict[str, Any]) -> Changed:
    """The teacher begins an activity. The keys are those of a step in a lesson file."""
    activity = Activity.read(given)
    return await _teach(call, code, lambda room: seating.begin(room, activity))


@routes.post("/{code}/lesson")
async def load_lesson(call: Call, code: str, ready: str | None = None) -> Changed:
    """The teacher loads the lesson file that is the body or, with `ready`, one of ours."""
    lesson = text_of(ready_plan(ready) if ready else call.body)
    read_plan(lesson)
    return await _teach(call, code, lambda room: seating.set_lesson(room, lesson))


@routes.post("/{code}/lesson/close")
async def close_lesson(call: Call, code: str) -> Changed:
    """The teacher puts the lesson away."""
    return await _teach(call, code, lambda room: seating.set_lesson(room, None))


@routes.post("/{code}/steps/{number}")
async def begin_step(call: Call, code: str, number: int) -> Changed:
    """The teacher begins this step of the lesson."""
    return await _teach(call, code, lambda room: seating.begin_step(room, number))


@routes.post("/{code}/projector")
async def project(call: Call, code: str, wanted: Projecting) -> Changed:
    """The teacher projects a table or a task. An empty object takes it away."""
    task = wanted.task and link_in(wanted.task).strip()
    if task:
        work_on(task)

    def change(room: Room) -> None:
        table = wanted.table and codes.tidy(wanted.table)
        if table and not room.sitting_at(table):
            raise ClassProblem.NO_SUCH_GAME()
        if table and room.seals(table):
            raise ClassProblem.SEALED()
        room.projected = (
            {"table": table}
            if table
            else wanted.model_dump(exclude={"table"}) | {"task": task}
            if task
            else None
        )

    return await _teach(call, code, change)


@routes.post("/{code}/pupils/{number}/rename")
async def rename(call: Call, code: str, number: int, wanted: Renaming) -> Changed:
    """The teacher renames a pupil. An empty name gives a new alias."""
    return await _teach(call, code, lambda room: room.rename(number, wanted.name))


@routes.post("/{code}/pupils/{number}/remove")
async def remove(call: Call, code: str, number: int) -> Changed:
    """The teacher removes a pupil, or a device that waits at the door."""
    return await _teach(call, code, lambda room: room.remove(number))


@routes.post("/{code}/pupils/{number}/let-in")
async def let_in(call: Call, code: str, number: int) -> Changed:
    """The device that waits at the door under this number becomes a new pupil's."""
    return await _teach(call, code, lambda room: room.let_in(number))


@routes.post("/{code}/pupils/{number}/bot")
async def let_bot_play(call: Call, code: str, number: int) -> Changed:
    """A bot plays for this pupil until they say that they are back."""
    return await _teach(call, code, lambda room: absence.let_bot_play(room, number))


@routes.post("/{code}/pupils/{number}/readmit")
async def readmit(call: Call, code: str, number: int, wanted: Readmitting) -> Changed:
    """The device that waits or has joined as `newcomer` becomes this pupil's, with all their progress.

    A newcomer who has worked or played stays in the class, without a device; any other is removed.
    """
    return await _teach(call, code, lambda room: room.readmit(number, wanted.newcomer))


@routes.get("/{code}/results.xlsx")
async def results(call: Call, code: str, minutes_east: Annotated[int, {"ge": -900, "le": 900}] = 0) -> Reply:
    """The teacher's spreadsheet, with its times so many minutes ahead of UTC."""
    school, code = call.app.school, codes.tidy(code)
    rates.TEACHING.spend(code)
    notes, sittings = await school.gradebook.notes(code), await school.gradebook.sittings(code)
    written = await call.app.run_blocking(workbook, await school.room(code), notes, sittings, minutes_east)
    return download(written, XLSX, f"bitdeck-{code}.xlsx")


@routes.post("/{code}/delete")
async def delete_class(call: Call, code: str) -> dict[str, bool]:
    """The teacher deletes the class, with its pupils, answers and tables."""
    await call.app.school.delete(codes.tidy(code))
    return {"deleted": True} | await see_wiping(call)
