"""Flip-Flop, a solitaire for the Carte Binarie. Their rulebook invites one; the rules are Bitdeck's."""

from pathlib import Path

from bitdeck.games.flipflop import explain, greedy, picture, rulebook
from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.games.flipflop.paper import deck
from bitdeck.games.flipflop.rules import FlipFlopBoard
from bitdeck.games.flipflop.tutor import advice, lessons, path, positions, puzzles, questions, reasons
from bitdeck.plugin.game import Game
from bitdeck.plugin.teaching import Teaching
from bitdeck.text import later

GAME = Game(
    name="flipflop",
    title="Flip-Flop",
    tagline=later("A solitaire: clear the table in pairs that give 1111 or 0000."),
    credit=later("Flip-Flop is Bitdeck's own game for the Carte Binarie."),
    folder=Path(__file__).parent,
    options=FlipFlopOptions,
    first_board=FlipFlopBoard.undealt,
    greedy=greedy.worth,
    words=explain,
    art=picture,
    rulebook=rulebook,
    paper=deck,
    teaching=Teaching(
        positions, advice, questions, lessons.CHAPTERS, puzzles.PUZZLES, path.STEPS, reasons=reasons.reasons
    ),
    solitaire={},
    proposed={"cards": 20},
)
