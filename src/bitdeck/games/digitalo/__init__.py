"""Digitalo, after the game on inf-schule."""

from pathlib import Path

from bitdeck.games.digitalo import explain, greedy, picture, rulebook
from bitdeck.games.digitalo.options import USUAL_GATES, DigitaloOptions
from bitdeck.games.digitalo.paper import deck, exercises
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.games.digitalo.tutor import advice, lessons, path, positions, puzzles, questions, reasons
from bitdeck.plugin.game import Game
from bitdeck.plugin.path import Stage
from bitdeck.plugin.teaching import Teaching
from bitdeck.text import later

GAME = Game(
    name="digitalo",
    title="Digitalo",
    tagline=later("Race to build a pyramid of logic gates."),
    credit=later("Digitalo comes from inf-schule."),
    folder=Path(__file__).parent,
    options=DigitaloOptions,
    first_board=DigitaloBoard,
    greedy=greedy.worth,
    words=explain,
    art=picture,
    rulebook=rulebook,
    paper=deck,
    exercises=exercises.EXERCISES,
    gates=USUAL_GATES,
    teaching=Teaching(
        positions,
        advice,
        questions,
        lessons.CHAPTERS,
        puzzles.PUZZLES,
        path.STEPS,
        reasons=reasons.reasons,
        follows=Stage.GATES,
    ),
    presets={
        later("Fewer draws"): {"level": "medium", "bits": 5},
        later("Small hand"): {"level": "medium", "hand": 2},
    },
    proposed={"level": "hard", "hand": 4},
    # With four cards in hand, a fifth of the games at medium are drawn.
    rungs={"random": {"level": "easy", "hand": 4}, "greedy": {"level": "medium", "hand": 3}},
    more_options=later("Expert: your own house rules"),
)
