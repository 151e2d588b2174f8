"""Digitalo in words. A name is only ever a label, so that "You" fits in every language."""

from collections.abc import Sequence

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digitalo.cards import NOT, Card
from bitdeck.games.digitalo.notation import Accept, Discard, Lay, Not
from bitdeck.games.digitalo.pyramid import layout
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.text import _, n_
from bitdeck.text.gate_names import gate_name


def card_name(card: Card) -> str:
    return (
        gate_name(NOT)
        if card == NOT
        else _("{gate} with output {output}", gate=card.gate, output=card.output)
    )


def slot_name(slot: int, card: Card | None, inputs: tuple[int, int] | None) -> str:
    content = card_name(card) if card else _("empty")
    if inputs:
        return _("Slot {slot}, inputs {a} and {b}: {card}", slot=slot, a=inputs[0], b=inputs[1], card=content)
    return _("Slot {slot}, inactive: {card}", slot=slot, card=content)


def role(seat: int) -> str:
    return _("Move second") if seat else _("Move first")


def prompt(view: View[DigitaloBoard]) -> str:
    board = view.board
    if board.aimed:
        if NOT in view.hand:
            return _("A NOT on bit {bit}! Accept it, or counter with yours.", bit=board.aimed)
        return _("A NOT on bit {bit}! You have none to counter with.", bit=board.aimed)
    if board.finished:
        if board.scores[board.mover] >= board.options.slots - 1:
            return _("Last turn! Finish your pyramid now for a draw.")
        return _("The other pyramid is finished. You have one last turn.")
    # The ladder brings the target without a lesson, so the second round tells of it too.
    at_tip = board.scores[board.mover] >= board.options.slots - 1
    if board.options.has_target and (at_tip or board.turns in (2, 3)):
        return _(
            "The tip must output your target, {value}. You may replace gates.",
            value=board.target(board.mover),
        )
    if board.turns < 2:
        return _("Pick a gate, then a slot whose two inputs give the gate's output.")
    if NOT in view.hand:
        return _("Lay a gate, or turn a bit over with NOT. If no gate fits, you may discard.")
    return _("Lay a gate. If none fits, discard a card.")


def tell(move: Move, after: View[DigitaloBoard], names: Sequence[str]) -> str:
    last = after.board.last
    assert last
    match move:
        case Lay(card, slot):
            said = _("{card} on slot {slot}.", card=card_name(card), slot=slot)
        case Discard(card):
            said = _("{card} discarded.", card=card_name(card))
        case Not(bit):
            said = _("NOT on bit {bit}.", bit=bit)
        case Accept():
            said = _("accepted. Bit {bit} turns over.", bit=last.bit)
        case _:
            said = _("countered! Bit {bit} stays.", bit=last.bit)
    sentences = [f"{names[last.seat]}: {said}"]
    for seat, name in enumerate(names):
        if fallen := [str(fall.card.gate) for fall in last.fallen if fall.seat == seat]:
            text = n_(
                "{cards} falls ({name}).",
                "{cards} fall ({name}).",
                len(fallen),
                cards=", ".join(fallen),
                name=name,
            )
            sentences.append(text)
    return " ".join(sentences)


def score(view: View[DigitaloBoard], seat: int) -> str:
    return _("Gates: {gates}/{slots}", gates=view.scores[seat], slots=view.board.options.slots)


def ending(view: View[DigitaloBoard]) -> str:
    board = view.board
    full = {seat for seat, pyramid in enumerate(board.pyramids) if all(pyramid.cards)}
    whole = {seat for seat in full if board.tops_off(board.pyramids[seat].cards[-1], seat)}
    if len(board.finished) == 2:
        return _("Both pyramids were finished in the same round.")
    if not board.finished:
        if full:
            return _("The last round is over, and no full pyramid has its target at the tip.")
        return _("The last round is over, and no pyramid is finished.")
    if board.finished - whole:
        return _("The first finished pyramid wins, though a NOT has hit it since.")
    if full - whole:
        return _("Both pyramids are full, but only one has its target at the tip.")
    return _("The first finished pyramid wins.")


def cards(hand: Sequence[Card]) -> str:
    return ""


def sketch(view: View[DigitaloBoard]) -> str:
    """Seat 1 above the bits and seat 0 below, both in seat 0's order. Inactive gates are in ( )."""
    board, bits = view.board, view.board.options.bits
    if not board.pyramids:
        return ""

    def rows(seat: int) -> list[str]:
        pyramid = board.pyramids[seat]
        cells = [[str(bit) for bit in pyramid.bits]] + [[] for _row in range(1, bits)]
        for slot, place in layout(bits).items():
            card = pyramid.card(slot)
            cells[place.row].append(
                str(card) if pyramid.is_active(slot) else f"({card})" if card else f"[{slot}]"
            )
        lines = ["".join(cell.center(8) for cell in row).center(8 * bits) for row in cells]
        lines[0] += "  " + _("Seat {seat}", seat=seat)
        if board.options.has_target:
            lines[-1] += "  " + _("Target: {value}", value=board.target(seat))
        return lines

    return "\n".join(line.rstrip() for line in [*reversed(rows(1)), "─" * 8 * bits, *rows(0)])
