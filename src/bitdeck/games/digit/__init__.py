"""Digit, the game by Gerhard Kodys, published by Piatnik."""

from pathlib import Path

from bitdeck.core.game import Game
from bitdeck.core.teaching import Teaching
from bitdeck.games.digit import (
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
from bitdeck.games.digit.options import DigitOptions
from bitdeck.games.digit.rules import first_board
from bitdeck.text import later

GAME = Game(
    name="digit",
    title="Digit",
    tagline=later("Move one stick to make a figure from your hand."),
    credit=later("Digit is by Gerhard Kodys (Piatnik). Bitdeck is not affiliated with them."),
    folder=Path(__file__).parent,
    options=DigitOptions,
    first_board=first_board,
    greedy=greedy.worth,
    words=explain,
    art=picture,
    paper=paper,
    exercises=exercises.GENERATORS,
    teaching=Teaching(positions, advice, questions, lessons.CHAPTERS, puzzles.PUZZLES),
    shows_fits=True,
    solitaire={"variant": "solitaire"},
)
