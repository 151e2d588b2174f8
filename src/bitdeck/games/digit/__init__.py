"""Digit, the game by Gerhard Kodys, published by Piatnik."""

from pathlib import Path

from bitdeck.core.game import Game
from bitdeck.games.digit import exercises, explain, greedy, paper, picture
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
    shows_fits=True,
)
