"""The pages of a class. They hold nothing secret: their scripts bring the tokens."""

from bitdeck import catalog, codes
from bitdeck.classroom import activity
from bitdeck.classroom.data_sheet import STORED
from bitdeck.classroom.ready import UNIT, ready_plans
from bitdeck.classroom.room import KEEP_DAYS
from bitdeck.plugin.sheet import sheet_options
from bitdeck.web import rates
from bitdeck.web.classroom.teacher_api import TITLE_LENGTH
from bitdeck.web.classroom.visit import ClassVisit
from bitdeck.web.routing import Call, Reply, Routes, redirect

routes = Routes()


async def _class_page(name: str, call: Call, code: str, **more: object) -> Reply:
    visit = ClassVisit(call, code)
    with rates.guessing(call.caller):
        room = await visit.school.room(visit.code)
    context = {
        "code": room.code,
        "spaced": f"{room.code[:4]} {room.code[4:]}",
    }
    return call.page(name, room=room, **context, **more)


@routes.get("/teach")
async def new_class(call: Call) -> Reply:
    guarded = bool(call.app.settings.class_passphrase)
    lessons = {"ready": ready_plans(), "unit": UNIT, "catalog": catalog}
    return call.page("teach.html", guarded=guarded, title_length=TITLE_LENGTH, **lessons)


@routes.get("/teach/data-sheet")
async def data_sheet(call: Call) -> Reply:
    return call.page("data_sheet.html", stored=STORED, days=KEEP_DAYS)


@routes.get("/teach/{code}")
async def teacher(call: Call, code: str) -> Reply:
    return await _class_page(
        "teacher.html", call, code, activity=activity, ready=ready_plans(), sheet_options=sheet_options
    )


@routes.get("/projector/{code}")
async def projector(call: Call, code: str) -> Reply:
    return await _class_page("projector.html", call, code)


@routes.get("/c/{code}")
async def pupil(call: Call, code: str) -> Reply:
    return await _class_page("pupil.html", call, code)


@routes.get("/C/{code}")
async def pupil_in_capitals(call: Call, code: str) -> Reply:
    return redirect(f"../c/{codes.tidy(code)}")
