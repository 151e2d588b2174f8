"""Pointing to the card that a figure shows, and the ways to miss it."""

from collections.abc import Sequence
from dataclasses import replace

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digit import explain, picture
from bitdeck.games.digit.figures import FIGURES, Turn, card_of, turn_onto, turned
from bitdeck.games.digit.notation import StickMove
from bitdeck.games.digit.rules import DigitBoard, LastMove, one_move_from
from bitdeck.games.digit.tutor import advice
from bitdeck.games.digit.tutor.positions import at
from bitdeck.plugin.teaching import Choice, Figure, Misconception, Note, Question, Setup, pictures
from bitdeck.text import _, later

REFEREED = False
SETTING = later("After your move, you point to the card that the figure shows.")
NONE = "none"
TOPICS = {
    (False, False): later("Figures as printed"),
    (False, True): later("Turned figures"),
    (True, False): later("Mirrored figures"),
    (True, True): later("Mirrored figures"),
}
NO_MATCH = later("Figures not in hand")


def _twins(turn: Turn) -> Figure:
    return pictures(picture.plain(FIGURES[7]), picture.plain(turned(FIGURES[7], turn)), felt=True)


MISCONCEPTIONS = {
    "mirror": Misconception(
        later("Mirror images not recognised"),
        later("A figure and its mirror image are the same card. Imagine turning the card over."),
        lambda: _twins(Turn(mirrored=True, quarters=0)),
    ),
    "turning": Misconception(
        later("Turned figures not recognised"),
        later("A figure stays the same card when it is turned. Try turning your device, or your head."),
        lambda: _twins(Turn(mirrored=False, quarters=1)),
    ),
}


def _recognised(turn: Turn, misconception: str | None) -> bool:
    return not {"mirror": turn.mirrored, "turning": turn.quarters}.get(misconception or "")


def bluffs(view: View[DigitBoard]) -> Sequence[Move]:
    return ()


def choice(view: View[DigitBoard], move: Move) -> Choice | None:
    return None  # A miss among forty moves does not tell why the match was not seen.


def question(view: View[DigitBoard], move: Move) -> Question | None:
    if not isinstance(move, StickMove):
        return None
    board, figure = view.board, advice.made(view, move)
    card, turn = card_of(figure), turn_onto(figure)
    held = card in view.hand

    def seen(misconception: str | None) -> frozenset[str]:
        return frozenset([str(card) if held and _recognised(turn, misconception) else NONE])

    def explained(answer: str) -> Note:
        if answer == NONE and not held:
            return Note(_("It is card {card}, and you do not hold that.", card=card))
        if answer not in (NONE, str(card)):
            both = pictures(picture.plain(figure), picture.plain(FIGURES[int(answer)]), felt=True)
            return Note(
                _("These two differ, however you turn or mirror them. Compare their ends and corners."), both
            )
        both = pictures(picture.plain(FIGURES[card]), picture.plain(figure), felt=True)
        return Note(_("It is card {card}, {how}.", card=card, how=explain.how_turned(turn)), both)

    topic = TOPICS[turn.mirrored, turn.quarters > 0] if held else NO_MATCH
    return Question(
        Note(_("Which of your cards does the figure show? Tap it.")),
        Choice(
            frozenset([*map(str, view.hand), NONE]),
            seen(None),
            {name: seen(name) for name in MISCONCEPTIONS},
            topic,
        ),
        explained,
        replace(board, figure=figure, last=LastMove(board.mover, move, board.figure, None)),
        [
            Note(_("Count the figure's loose ends. A card with another number of them is out.")),
            Note(_("Find the longest straight line, and see where the other sticks leave it.")),
        ],
        labels={NONE: _("None of them")},
    )


def by_itself(view: View[DigitBoard], move: Move) -> Setup | None:
    card, start = card_of(advice.made(view, move)), card_of(view.board.figure)
    similar = sorted(one_move_from(card) - {card, start})[:3]
    shown = [card] if card in view.hand and card != start else []
    return Setup(at(view.board.figure, sorted([*shown, *similar])), move)
