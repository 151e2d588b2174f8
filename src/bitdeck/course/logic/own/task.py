"""An own exercise at its bench, and a solution to it."""

import json
from functools import lru_cache

from bitdeck.circuits.circuit import MOST_CARDS, Circuit
from bitdeck.circuits.gates import NOT
from bitdeck.circuits.solving import HINT_BUDGET, Fewest, fewest
from bitdeck.course.logic.keypad import Keypad, written
from bitdeck.course.logic.own.exercise import CIRCUIT, TABLE, TERM, BadExercise, OwnExercise
from bitdeck.course.logic.own.tabulate import Tabulate
from bitdeck.course.logic.wire import Wire
from bitdeck.packing import DAMAGED, BadLink
from bitdeck.plugin.bench import Bench
from bitdeck.plugin.teaching import BenchKind, BenchTask
from bitdeck.text import _, later


def quickly_solved(exercise: OwnExercise, budget: int = HINT_BUDGET) -> Fewest:
    """The search is short, since a teacher waits for it after each key."""
    return fewest(exercise.table, exercise.gates, exercise.circuit, budget)


def effort(found: Fewest) -> str:
    """How many gates it takes, for the teacher. Only a proven number is called the fewest."""
    if found.count is not None:
        return _("The fewest gates that can do it: {number}.", number=found.count)
    if found.circuit:
        return _(
            "It can be done with {number} gates, and perhaps with fewer.", number=len(found.circuit.cards)
        )
    return ""


def _solution(exercise: OwnExercise) -> Circuit | None:
    """The teacher's own circuit if its gates are allowed, and otherwise the first that is found."""
    return (
        exercise.allowed_circuit
        or quickly_solved(exercise, budget=0).circuit
        or quickly_solved(exercise).circuit
    )


def _goes_by_rows(exercise: OwnExercise) -> bool:
    return {"AND", "OR", NOT} <= set(exercise.gates)


def _keypad(text: str, exercise: OwnExercise) -> Keypad:
    shows_circuit = exercise.given == CIRCUIT
    # Knowing no circuit, the keypad writes a term row by row, as pupils learn to.
    known = None if _goes_by_rows(exercise) and not exercise.circuit else _solution(exercise)
    return Keypad(
        text,
        exercise.table,
        exercise.gates,
        known=exercise.circuit if shows_circuit else known,
        shows_circuit=shows_circuit,
        shows_table=exercise.given == TABLE,
    )


def right_terms(exercise: OwnExercise) -> list[str]:
    """A line for each lamp, with the allowed gates alone. Empty if none is found that the keypad takes."""
    if not (_goes_by_rows(exercise) or _solution(exercise)):
        return []
    keypad, table = _keypad("", exercise), exercise.table
    models = [keypad.model(place) for place in range(len(table.lamps))]
    lines = zip(table.lamps, models, strict=True)
    return [f"{lamp} = {written(table.switches, keys)}" for lamp, keys in lines] if all(models) else []


def solvable(exercise: OwnExercise) -> OwnExercise:
    """Raises unless a solution is known that fits on the bench.

    This is asked when an exercise is set, and never of a link: another search must not spoil those.
    """
    if exercise.ask == CIRCUIT and not _solution(exercise):
        message = _(
            "The bench has room for {most} gates, and no circuit that small was found. "
            "Allow more kinds of gate, or ask for something else.",
            most=MOST_CARDS,
        )
        raise BadExercise(message)
    if exercise.ask == TERM and not right_terms(exercise):
        raise BadExercise(
            _("No term of these gates was found that is short enough. Allow more kinds of gate.")
        )
    return exercise


def _bench(exercise: OwnExercise) -> Bench:
    text = f"{exercise.text} {exercise.request}".strip()
    if exercise.ask == TABLE:
        return Tabulate(text, exercise)
    if exercise.ask == TERM:
        return _keypad(text, exercise)
    shows_table = exercise.given == TABLE
    return Wire(
        text, exercise.table, exercise.gates, known=exercise.circuit, is_taught=True, shows_table=shows_table
    )


def words_of(exercise: OwnExercise) -> str:
    """For its link."""
    return json.dumps(exercise.facts(), ensure_ascii=False, separators=(",", ":"))


# Each tap at the bench brings the link again.
@lru_cache(64)
def exercise_in(words: str) -> OwnExercise:
    """Raises BadLink if the words are not an exercise's facts."""
    try:
        return OwnExercise.read(json.loads(words))
    except DAMAGED as error:
        raise BadLink from error


KIND = BenchKind(
    "digitalo",
    "own",
    later("Your own exercise"),
    lambda _rng, _level: iter(()),
    lambda words: BenchTask(_bench(exercise_in(words))),
)
