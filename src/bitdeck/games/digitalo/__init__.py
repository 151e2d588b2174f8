"""Digitalo, after the game on inf-schule."""

from pathlib import Path

from bitdeck.core.game import Game
from bitdeck.core.teaching import Teaching
from bitdeck.games.digitalo import (
    advice,
    exercises,
    explain,
    greedy,
    lessons,
    paper,
    picture,
    positions,
    puzzles,
    questions,
)
from bitdeck.games.digitalo.options import DigitaloOptions
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.text import later

GAME = Game(
    name="digitalo",
    title="Digitalo",
    tagline=later("Race to build a pyramid of logic gates."),
    credit=later("Digitalo comes from inf-schule. Bitdeck is not affiliated with it."),
    folder=Path(__file__).parent,
    options=DigitaloOptions,
    first_board=DigitaloBoard,
    greedy=greedy.worth,
    words=explain,
    art=picture,
    paper=paper,
    exercises=exercises.GENERATORS,
    teaching=Teaching(positions, advice, questions, lessons.CHAPTERS, puzzles.PUZZLES),
    presets={
        later("Fewer draws"): {"level": "medium", "bits": 5},
        later("Small hand"): {"level": "medium", "hand": 2},
    },
    more_options=later("Expert: your own house rules"),
)
