"""Duel, a tiny game. Each has three numbers; the higher of two takes the trick."""

from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

from bitdeck.core.board import Board, best_seats
from bitdeck.core.moves import Draw, Move, NotInHand
from bitdeck.core.options import Options, option
from bitdeck.draw import cards
from bitdeck.draw.svg import text
from bitdeck.plugin.game import Game
from bitdeck.plugin.rulebook import Passage, ruling


@dataclass(frozen=True)
class DuelOptions(Options):
    highest: int = option(8, "Highest card", range(6, 13))


@dataclass(frozen=True)
class Show(Move):
    card: int

    def __str__(self):
        return f"show {self.card}"


@dataclass(frozen=True)
class DuelBoard(Board):
    game, examples = "duel", "show 3"

    options: DuelOptions
    due: tuple = (0, 0, 0, 1, 1, 1)
    shown: tuple = ()

    @property
    def over(self):
        return len(self.shown) == 6

    @property
    def turn(self):
        return None if self.due or self.over else len(self.shown) % 2

    @property
    def scores(self):
        takers = [int(b > a) for a, b in zip(self.shown[::2], self.shown[1::2], strict=False)]
        return takers.count(0), takers.count(1)

    def winners(self):
        return best_seats(self.scores, max(self.scores))

    def deck(self):
        return range(1, self.options.highest + 1)

    def face_up(self):
        return self.shown

    def tries(self, hand):
        return map(Show, hand)

    def refusal(self, move, hand):
        return None if move.card in hand else NotInHand(move.card)

    def after(self, move, cards):
        if isinstance(move, Draw):
            return replace(self, due=self.due[1:]), cards.draw(move.card, self.due[0])
        return replace(self, shown=(*self.shown, move.card)), cards.spend(move.card, self.turn)

    @staticmethod
    def parse(words):
        kind = (
            {"DRAW": Draw, "SHOW": Show}.get(words[0]) if len(words) == 2 and words[1].isdecimal() else None
        )
        return kind and kind(int(words[1]))

    def facts(self):
        return {"shown": list(self.shown)}


def face(card):
    return cards.blank() + text(0, 0, card, 40)


GAME = Game(
    name="duel",
    title="Duel",
    tagline="The higher card wins.",
    credit="Duel is a folk game.",
    folder=Path(__file__).parent,
    options=DuelOptions,
    first_board=DuelBoard,
    greedy=lambda view, move: (len(view.board.shown) % 2 and move.card > view.board.shown[-1], -move.card),
    words=SimpleNamespace(
        prompt=lambda view: "Show a card.",
        tell=lambda move, after, names: f"{move.card} is shown.",
        score=lambda view, seat: f"Tricks: {view.scores[seat]}",
        ending=lambda view: "Most tricks win.",
        role=lambda seat: ("Lead", "Follow")[seat],
        card_name=str,
        cards=lambda hand: "",
        sketch=lambda view: " ".join(map(str, view.board.shown)),
    ),
    rulebook=SimpleNamespace(
        passages=lambda options, printed: [
            Passage("A trick", "Each shows a card, and the higher takes the trick.", "trick"),
            ruling("The first seat always leads."),
        ]
    ),
    art=SimpleNamespace(
        card=lambda card: cards.alone(face(card)),
        board=lambda view, facing: cards.fan([face(card) for card in view.board.shown[-2:]]),
        cover=lambda: cards.fan([face(3), face(7)]),
    ),
)
