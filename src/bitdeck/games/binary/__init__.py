"""Binary, the game for the Carte Binarie deck, as printed in ioProgrammo, August 2010."""

from pathlib import Path

from bitdeck.games.binary import explain, greedy, picture, rulebook
from bitdeck.games.binary.options import BinaryOptions
from bitdeck.games.binary.paper import deck, exercises
from bitdeck.games.binary.rules import BinaryBoard
from bitdeck.games.binary.sides import draw_for_sides
from bitdeck.games.binary.tutor import advice, lessons, path, positions, puzzles, questions, reasons
from bitdeck.plugin.game import Game
from bitdeck.plugin.path import Stage
from bitdeck.plugin.teaching import Teaching
from bitdeck.text import later

# Whoever plays 0000 wins a single deal two to one. With the lower of the rulebook's two readings of the NOT
# cards and of the bonus, 100 points mostly take four deals, and so each seat has that side twice.
SHORT_MATCH = {"play_to": 100, "swap_sides": True, "not_cards": "numbers", "bonus": "own"}

GAME = Game(
    name="binary",
    title="Binary",
    tagline=later("Combine two 4-bit cards. One of you wants 1111, the other 0000."),
    credit=later("Carte Binarie was printed in ioProgrammo in August 2010."),
    folder=Path(__file__).parent,
    options=BinaryOptions,
    first_board=BinaryBoard,
    greedy=greedy.worth,
    words=explain,
    art=picture,
    rulebook=rulebook,
    paper=deck,
    exercises=exercises.EXERCISES,
    gates=exercises.GATES,
    teaching=Teaching(
        positions,
        advice,
        questions,
        lessons.CHAPTERS,
        puzzles.PUZZLES,
        path.STEPS,
        reasons=reasons.reasons,
        follows=Stage.CIRCUITS,
    ),
    presets={
        later("Even match"): {"play_to": 200, "swap_sides": True},
        later("Short even match"): SHORT_MATCH,
    },
    proposed=SHORT_MATCH,
    draw_lots=draw_for_sides,
)
