"""A position in a few words: the bits, the pyramids and the discards, as in `1101`, `OR1 XOR1 . NAND0`."""

from collections.abc import Sequence
from dataclasses import replace

from bitdeck.core.state import View, view_of
from bitdeck.games.digitalo.cards import CARDS, GATE_CARDS
from bitdeck.games.digitalo.notation import Accept
from bitdeck.games.digitalo.options import DigitaloOptions
from bitdeck.games.digitalo.pyramid import Pyramid
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.plugin.teaching import require

_LYING = {".": None, **{str(card): card for card in GATE_CARDS}}


def write(board: DigitaloBoard) -> list[str]:
    return [
        "".join(map(str, board.pyramids[0].bits)),
        *(" ".join(str(card or ".") for card in each.cards).rstrip(" .") for each in board.pyramids),
        " ".join(sorted(map(str, board.discards))),
        f"{board.turns} {board.aimed or 0} {len(board.finished)} {min(board.finished, default=0)}",
    ]


def read(options: DigitaloOptions, parts: Sequence[str], hand_sizes: Sequence[int]) -> DigitaloBoard:
    row, *gates, discards, numbers = parts
    turns, aimed, finished, first = map(int, numbers.split())
    require(len(row) == options.bits and set(row) <= {"0", "1"} and len(gates) == 2)
    require(0 <= turns < 2 * options.max_rounds and 0 <= aimed <= options.bits)
    require(0 <= first <= 1 and 0 <= finished <= 2 - first)
    require(list(hand_sizes) == [options.hand - (aimed > 0 and seat == turns % 2) for seat in (0, 1)])
    pyramids = []
    for seat, written in enumerate(gates):
        cards = [_LYING[word] for word in written.split()]
        require(len(cards) <= options.slots)
        cards += [None] * (options.slots - len(cards))
        pyramids.append(Pyramid(tuple(int(bit) ^ seat for bit in row), tuple(cards)))
        require(not pyramids[-1].settled()[1])
    discarded = tuple(CARDS[word] for word in discards.split())
    done = frozenset(range(first, first + finished))
    return DigitaloBoard(options, tuple(pyramids), discarded, (), turns, aimed or None, done)


def go_on(before: DigitaloBoard, after: DigitaloBoard) -> DigitaloBoard:
    """A NOT is accepted."""
    return replace(after.played(Accept()) if after.aimed else after, due=(), turns=before.turns, aimed=None)


def at(bits: str, hand: str, mine: str = "", theirs: str = "", level: str = "easy") -> View[DigitaloBoard]:
    """Seat 0 to move, in a lesson or a puzzle."""
    cards = [CARDS[word] for word in hand.split()]
    options = DigitaloOptions(level=level, bits=len(bits), hand=len(cards), copies=12)
    board = read(options, [bits, mine, theirs, "", "2 0 0 0"], [len(cards)] * 2)
    return view_of(board, 0, [cards, len(cards)])
