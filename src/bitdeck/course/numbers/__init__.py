"""Counting in bits, and adding."""

from bitdeck.course.numbers import lessons, paper, path
from bitdeck.plugin.subject import Subject

SUBJECT = Subject(
    lessons.CHAPTERS,
    lessons.PUZZLES,
    path.STEPS,
    paper.EXERCISES,
    stamp="{'hand': [], 'hands': [None, None], 'hand_sizes': [0, 0], 'pile': 52, 'table': [], 'played': [], "
    "'digits': [0, 1], 'deal': 1, 'round': 1}",
)
