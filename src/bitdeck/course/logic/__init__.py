"""Gates, tables, terms and circuits."""

from bitdeck.course.logic import (
    circuit_lessons,
    free_bench,
    gate_lessons,
    paper,
    path,
    puzzles,
    wiring_lessons,
    wiring_puzzles,
)
from bitdeck.course.logic.own import task as own
from bitdeck.plugin.subject import Subject

SUBJECT = Subject(
    gate_lessons.CHAPTERS + circuit_lessons.CHAPTERS + wiring_lessons.CHAPTERS,
    puzzles.PUZZLES + wiring_puzzles.PUZZLES,
    path.STEPS,
    paper.EXERCISES,
    stamp="{'hand': [], 'hands': [None, None], 'hand_sizes': [0, 0], 'pile': 50, 'bits': [], 'pyramids': [], "
    "'targets': None, 'discards': [], 'turns': 0, 'aimed': None, 'finished': []}",
    unlisted=[free_bench.KIND, own.KIND],
)
