"""The teacher's page for an own exercise, and its two requests. Nothing is stored: the link holds it all."""

import json
from dataclasses import dataclass, field
from typing import Any

from bitdeck.circuits.gates import GATES
from bitdeck.circuits.table import Table
from bitdeck.circuits.term_reader import BadTerm
from bitdeck.classroom.activity import EXERCISE
from bitdeck.course.logic.own.exercise import ASKS, GIVENS, LONGEST_TEXT, TABLE, OwnExercise, givens_for
from bitdeck.course.logic.own.source import as_text, flipped, read_source, renamed, table_of
from bitdeck.course.logic.own.task import effort, quickly_solved, solvable
from bitdeck.draw import symbols
from bitdeck.homework.assignment import Homework
from bitdeck.plugin.sheet import TITLE_LENGTH
from bitdeck.problems import Problem
from bitdeck.render import task_scene
from bitdeck.render.templates import fragment
from bitdeck.text.gate_names import gate_name, names_in
from bitdeck.tutor.own import exercise_at, link_of
from bitdeck.tutor.tasks import work_on
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes

EMPTY_TABLE = Table(("A", "B"), ("Y",), (0,))

routes = Routes()


@dataclass
class Typed:
    source: str = field(metadata={"description": "Terms, or a truth table."})
    as_table: bool = field(default=False, metadata={"description": "Draw the table with cells to click."})
    flip: int | None = field(
        default=None, metadata={"ge": 0, "description": "A lamp's cell to turn over, counted row by row."}
    )
    switches: str | None = field(default=None, metadata={"max_length": 200, "description": "New names."})
    lamps: str = field(default="", metadata={"max_length": 200})


@dataclass
class Reading:
    table: str = field(metadata={"description": "As a spreadsheet takes it."})
    switches: str
    lamps: str
    givens: dict[str, list[str]] = field(metadata={"description": "For each `ask`, what can be `given`."})
    symbols: str = field(
        metadata={"description": "The style that names the gates as they were typed, if any."}
    )
    gate_names: dict[str, str]
    spelling: str = field(metadata={"description": "The choice of a style, drawn."})
    picture: str


@dataclass
class NewExercise:
    exercise: dict[str, Any] = field(metadata={"examples": [{"terms": "Y = A AND NOT B", "ask": "circuit"}]})
    homework: str = field(default="", metadata={"description": "The link of a homework to add it to."})


@dataclass
class ExerciseLink:
    link: str = field(metadata={"description": "The pupils' page is `/p/{link}`."})
    homework: str = field(metadata={"description": "The link of a homework that ends with it."})
    step: str = field(metadata={"description": "For a lesson file."})
    heading: str
    effort: str
    picture: str


@routes.get("/exercise")
async def exercise_page(call: Call, start: str = "") -> Reply:
    """`start` is the link of an exercise to begin with."""
    begun = exercise_at(start) if start else None
    return call.page(
        "exercise.html",
        begun=begun,
        terms=as_text(begun.source, gate_name) if begun and begun.terms else "",
        table=begun.table if begun else EMPTY_TABLE,
        asks=ASKS,
        givens=GIVENS,
        gates=GATES,
        gate_name=gate_name,
        title_length=TITLE_LENGTH,
        text_length=LONGEST_TEXT,
    )


@routes.post("/api/exercises/reading")
async def read_back(call: Call, typed: Typed) -> Reading:
    """How terms or a table are read. A mistake in a term comes with a `picture` that points at it."""
    rates.TUTORING.spend(call.caller)
    try:
        source = read_source(typed.source)
    except BadTerm as error:
        raise Problem(error.code, 422, str(error), picture=fragment("pointed.html", at=error)) from error
    table = table_of(source)
    if typed.flip is not None:
        table = flipped(table, *divmod(typed.flip, len(table.lamps)))
    if typed.switches is not None:
        table = renamed(table, typed.switches, typed.lamps)
    source = table if typed.as_table else source
    terms = [] if isinstance(source, Table) else str(source).splitlines()
    return Reading(
        str(table),
        ", ".join(table.switches),
        ", ".join(table.lamps),
        {ask: givens_for(source, ask) for ask in ASKS},
        (names := names_in(typed.source)) and symbols.restyled(names=names),
        {gate: gate_name(gate) for gate in GATES},
        fragment("gate_spelling.html"),
        fragment("read_back.html", terms=terms, table=table, clicked=typed.as_table),
    )


def _step(exercise: OwnExercise) -> str:
    """JSON writes texts and lists of them as TOML does."""
    facts = exercise.facts()
    lines = {
        "title": facts.pop("title", exercise.heading[:TITLE_LENGTH]),
        "minutes": 10,
        "activity": EXERCISE,
    }
    lines |= {f"{EXERCISE}.{key}": value for key, value in facts.items()}
    written = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in lines.items())
    return "\n".join(["[[step]]", *written])


@routes.post("/api/exercises")
async def set_exercise(call: Call, wanted: NewExercise) -> ExerciseLink:
    """The link of an exercise, that of a homework with it, and its lines for a lesson file.

    It is refused, with the reason, if the allowed gates cannot solve it.
    """
    rates.EXERCISES.spend(call.caller)
    exercise = solvable(OwnExercise.read(wanted.exercise))
    link = link_of(exercise)
    before = Homework.of_link(wanted.homework) if wanted.homework else Homework(exercise.title, ())
    return ExerciseLink(
        link,
        before.with_part({"activity": EXERCISE, EXERCISE: link}).link,
        _step(exercise),
        exercise.heading,
        "" if exercise.ask == TABLE else effort(quickly_solved(exercise)),
        task_scene.drawn(work_on(link), None),
    )
