"""The tutor's notes as the pages get them."""

from dataclasses import dataclass, field

from bitdeck import catalog
from bitdeck.learner.progress import Progress
from bitdeck.plugin.teaching import Note
from bitdeck.render.templates import figure
from bitdeck.text import _


@dataclass
class Finding:
    game: str
    misconception: str
    title: str
    advice: str
    picture: str
    practice: str


@dataclass
class NoteBody:
    message: str
    picture: str = ""
    marks: list[tuple[str, str]] = field(default_factory=list)
    finding: Finding | None = None


def note_body(note: Note, found: Finding | None = None) -> NoteBody:
    return NoteBody(message=note.text, picture=figure(note.figure), marks=list(note.marks), finding=found)


def finding(game: str, progress: Progress) -> Finding | None:
    if not (name := progress.diagnoses.get(game)):
        return None
    title, advice, shown = catalog.teaching(game).questions.MISCONCEPTIONS[name]
    texts = {"title": _(title), "advice": _(advice), "picture": figure(shown())}
    return Finding(game=game, misconception=name, practice=f"practice/{game}/{name}", **texts)
