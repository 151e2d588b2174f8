"""The tutor at a table: answers, hints, and a link to the position."""

from dataclasses import dataclass, field

from bitdeck.learner.counting import Try
from bitdeck.tables import offers
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Table
from bitdeck.tutor import hints
from bitdeck.tutor.links import Linked, link_to
from bitdeck.tutor.work import Evidence, understood
from bitdeck.web import rates
from bitdeck.web.routing import STRICT, Call, Routes
from bitdeck.web.tables.visit import Visit
from bitdeck.web.tutor import notes, plans
from bitdeck.web.tutor.notes import NoteBody

routes = Routes("/api/tables")


@dataclass(kw_only=True)
class Answering:
    version: int = field(metadata=STRICT)
    answer: str


@dataclass
class Answered:
    right: bool
    version: int
    note: NoteBody


@dataclass
class Hints:
    version: int
    move: str
    hints: list[NoteBody]


@dataclass
class PositionLink:
    path: str


@routes.post("/{code}/answers")
async def answer(call: Call, code: str, answering: Answering) -> Answered:
    """Answer the table's `question`. A mover's wrong answer leaves it open."""
    visit = Visit(call, code)
    await visit.running_table()
    rates.CHANGES.spend(visit.key or "")
    asked: list[Table] = []

    def reply(now: Table) -> Table:
        asked[:] = [now.at_version(answering.version)]
        return offers.answered(now, visit.seat(now), answering.answer)

    table = await visit.app.tables.change(visit.code, reply)
    state, question, offer = asked[0].state, offers.question_at(asked[0]), asked[0].offer
    assert question
    assert offer
    given = understood(question, answering.answer)
    evidence = Evidence.at(state.view(offer.asked), question.choice, given, state.parse(offer.move))
    note = notes.note_body(
        question.explain(given), await plans.plan_of(call).count(Try(evidence.right, evidence))
    )
    return Answered(right=evidence.right, version=table.version, note=note)


@routes.get("/{code}/hints")
async def get_hints(call: Call, code: str) -> Hints:
    """Three hints for the seat to move, from its own view, each giving more away."""
    visit = Visit(call, code)
    table = await visit.table()
    seat = visit.seat(table)
    if not table.gives_hints:
        raise TableProblem.NO_HINTS()
    table.check_turn(seat)
    if table.asking:
        raise TableProblem.ANSWER_DUE()
    rates.HINTS.spend(visit.key or "")
    view = table.state.view(seat)
    advised = await call.unless_gone(call.app.searcher.run(hints.advised, view))
    await call.app.store.note_hint(visit.code)
    return Hints(
        version=table.version, move=str(advised.move), hints=list(map(notes.note_body, advised.notes(view)))
    )


@routes.get("/{code}/position")
async def get_position(call: Call, code: str) -> PositionLink:
    """A link to what lies face up now. It holds no hidden card, not even the caller's own."""
    visit = Visit(call, code)
    table = await visit.unsealed_table()
    state = table.state
    if state.turn is None:
        raise TableProblem.NO_POSITION()
    if table.compared:
        # The link's page would give the hints.
        raise TableProblem.NO_HINTS()
    return PositionLink(path=f"p/{link_to(Linked(state.view(None)))}")
