"""How a caller gets into a class."""

from bitdeck import codes
from bitdeck.classroom.room import Knock, Pupil, Room
from bitdeck.tables.errors import TableProblem
from bitdeck.web import rates
from bitdeck.web.routing import Call


def projector_token(teacher_token: str) -> str:
    """It opens only what is on the wall anyway, so a pupil may read it off the address bar."""
    return codes.hashed(f"projector/{teacher_token}")[:24]


class ClassVisit:
    def __init__(self, call: Call, code: str) -> None:
        self.school, self.caller, self.code = call.app.school, call.caller, codes.tidy(code)
        self.token, self.key = call.token, codes.hashed(call.token)

    async def as_stranger(self) -> Room:
        rates.WRONG_CODES.check(self.caller)
        with rates.guessing(self.caller):
            return await self.school.room(self.code)

    async def as_device(self) -> tuple[Room, Pupil | Knock]:
        with rates.guessing(self.caller):
            return await self.school.device(self.code, self.key)

    async def as_teacher(self, or_projector: bool = False) -> Room:
        with rates.guessing(self.caller):
            room = await self.school.room(self.code)
            if self.key != room.teacher_hash and not (or_projector and self.key == room.projector_hash):
                raise TableProblem.TEACHER_ONLY()
        return room
