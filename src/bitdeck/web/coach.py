"""The tutor's notes as the pages get them, and what a request tells about its learner."""

from collections.abc import Callable
from contextlib import suppress

from fastapi import Request
from pydantic import BaseModel

from bitdeck import catalog
from bitdeck.core.teaching import Note
from bitdeck.tables.errors import TableError
from bitdeck.tables.learners import key_of
from bitdeck.text import _
from bitdeck.tutor.progress import Progress
from bitdeck.tutor.tasks import Evidence
from bitdeck.web import rates
from bitdeck.web.templates import figure
from bitdeck.web.venue import venue

HEADER = "Bitdeck-Learner"


class Finding(BaseModel):
    game: str
    misconception: str
    title: str
    advice: str
    picture: str
    practice: str


class NoteBody(BaseModel):
    message: str
    picture: str = ""
    marks: list[tuple[str, str]] = []
    finding: Finding | None = None


def note_body(note: Note, found: Finding | None = None) -> NoteBody:
    return NoteBody(message=note.text, picture=figure(note.figure), marks=list(note.marks), finding=found)


def finding(game: str, progress: Progress) -> Finding | None:
    if not (name := progress.mind(game).diagnosis):
        return None
    title, advice, shown = catalog.teaching(game).questions.MISCONCEPTIONS[name]
    texts = {"title": _(title), "advice": _(advice), "picture": figure(shown())}
    return Finding(game=game, misconception=name, practice=f"practice/{game}/{name}", **texts)


def learner_key(request: Request) -> str:
    return key_of(request.headers.get(HEADER, ""))


async def progress_of(request: Request, change: Callable[[Progress], object] = id) -> Progress:
    """The caller's progress, after a change to it."""

    def changed(progress: Progress) -> Progress:
        change(progress)
        return progress

    hall, address = venue(request).hall, rates.address(request)
    try:
        return await hall.stored(hall.learners.change, learner_key(request), changed)
    except TableError as error:
        if error.code == "no_such_learner":
            rates.WRONG_CODES.spend(address)
        raise


async def any_progress(request: Request, change: Callable[[Progress], object] = id) -> Progress:
    """Learning goes on without a code, or a database; it is just not remembered."""
    if HEADER in request.headers:
        with suppress(TableError):
            return await progress_of(request, change)
    return Progress()


async def observe(
    request: Request, evidence: Evidence | None, also: Callable[[Progress], object] | None = None
) -> Finding | None:
    """Count an answer. Gives the learner's misconception if it explains this one."""
    if not (evidence or also):
        return None

    def change(progress: Progress) -> None:
        if evidence:
            progress.saw(evidence)
        if also:
            also(progress)

    progress = await any_progress(request, change)
    found = finding(evidence.view.game, progress) if evidence and not evidence.right else None
    return (
        found
        if evidence and found and evidence.answer in evidence.choice.believed.get(found.misconception, ())
        else None
    )
