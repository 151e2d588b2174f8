"""The referee's question, whether a gate fits, and the ways to get it wrong."""

from collections.abc import Sequence
from dataclasses import replace

from bitdeck.core.face_down import put
from bitdeck.core.gates import Gate
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.draw import cards
from bitdeck.games.digitalo.cards import NOT, GateCard
from bitdeck.games.digitalo.explain import card_name
from bitdeck.games.digitalo.faces import bit_face
from bitdeck.games.digitalo.notation import Lay
from bitdeck.games.digitalo.pyramid import Pyramid
from bitdeck.games.digitalo.refusals import WrongOutput
from bitdeck.games.digitalo.rules import DigitaloBoard, LastMove
from bitdeck.games.digitalo.tutor.advice import worked
from bitdeck.games.digitalo.tutor.positions import at
from bitdeck.plugin.gate_mix_ups import MIX_UPS, taken_for, truths
from bitdeck.plugin.teaching import Choice, Misconception, Note, Question, Setup, pictures
from bitdeck.text import _, later

REFEREED = True
SETTING = later("Each player checks the other's gates. The computer cheats now and then.")
PASS, CALL = "pass", "call"

MISCONCEPTIONS = {
    **MIX_UPS,
    "negation": Misconception(
        later("The N in NAND and NOR forgotten"),
        later("The N means NOT. Work out AND or OR first, then turn the result round."),
        lambda: truths([Gate.AND, Gate.NAND, Gate.OR, Gate.NOR]),
    ),
    "other_side": Misconception(
        later("Bits read from the other side"),
        later("A bit card has two ends. A gate takes the value at the end that faces it."),
        lambda: pictures(cards.alone(bit_face(1)), cards.alone(bit_face(0))),
    ),
}


def _seems_to_fit(pyramid: Pyramid, move: Lay, misconception: str | None) -> bool:
    assert isinstance(move.card, GateCard)
    a, b = pyramid.supported[move.slot]
    if misconception == "other_side" and move.slot < len(pyramid.bits):
        a, b = 1 - a, 1 - b
    return taken_for(move.card.gate, misconception)(a, b) == move.card.output


def thinkable(view: View[DigitaloBoard]) -> list[Lay]:
    """Every gate in hand on every empty slot that has its inputs."""
    pyramid = view.board.pyramids[view.board.mover]
    slots = [slot for slot in pyramid.supported if not pyramid.card(slot) and not view.board.aimed]
    return [Lay(card, slot) for card in dict.fromkeys(view.hand) if card != NOT for slot in slots]


def bluffs(view: View[DigitaloBoard]) -> Sequence[Move]:
    pyramid = view.board.pyramids[view.board.mover]
    lays = (Lay(card, slot) for card in dict.fromkeys(view.hand) for slot in pyramid.supported)
    return [move for move in lays if isinstance(view.board.refusal(move, view.hand), WrongOutput)]


def choice(view: View[DigitaloBoard], move: Move) -> Choice | None:
    lays, pyramid = thinkable(view), view.board.pyramids[view.board.mover]
    if move not in lays:
        return None
    assert isinstance(move, Lay)
    assert isinstance(move.card, GateCard)

    def fitting(misconception: str | None) -> frozenset[str]:
        return frozenset(str(each) for each in lays if _seems_to_fit(pyramid, each, misconception))

    believed = {name: fitting(name) for name in MISCONCEPTIONS}
    return Choice(frozenset(map(str, lays)), fitting(None), believed, move.card.gate.value)


def question(view: View[DigitaloBoard], move: Move) -> Question | None:
    if not (isinstance(move, Lay) and isinstance(move.card, GateCard)):
        return None
    board, card = view.board, move.card
    pyramid = board.pyramids[board.mover]
    inputs = pyramid.supported[move.slot]

    def answer_with(misconception: str | None) -> frozenset[str]:
        return frozenset([PASS if _seems_to_fit(pyramid, move, misconception) else CALL])

    def explain(_answer: str) -> Note:
        facts = {"sum": worked(card.gate, inputs), "output": card.output}
        if PASS in answer_with(None):
            return Note(
                _("{sum}, and the card says {output}. It fits.", **facts), truths([card.gate], inputs)
            )
        return Note(
            _("{sum}, but the card says {output}. It does not fit.", **facts), truths([card.gate], inputs)
        )

    believed = {name: answer_with(name) for name in MISCONCEPTIONS}
    laid = put(board.pyramids, board.mover, pyramid.with_card(card, move.slot))
    return Question(
        Note(_("You are the referee: does {card} fit slot {slot}?", card=card_name(card), slot=move.slot)),
        Choice(frozenset([PASS, CALL]), answer_with(None), believed, card.gate.value),
        explain,
        replace(board, pyramids=laid, last=LastMove(board.mover, move)),
        [
            Note(_("Follow the two wires that lead into the card.")),
            Note(
                _(
                    "Its inputs are {a} and {b}. What does {gate} give?",
                    a=inputs[0],
                    b=inputs[1],
                    gate=card.gate,
                ),
                truths([card.gate]),
            ),
        ],
        labels={PASS: _("It fits"), CALL: _("It is wrong")},
    )


def by_itself(view: View[DigitaloBoard], move: Move) -> Setup | None:
    if not isinstance(move, Lay):
        return None
    pyramid = view.board.pyramids[view.board.mover]
    below = [
        card if slot < move.slot and pyramid.is_active(slot) else None
        for slot, card in enumerate(pyramid.cards, 1)
    ]
    gates = " ".join(str(card or ".") for card in below)
    return Setup(at("".join(map(str, pyramid.bits)), str(move.card), gates), move)
