"""A position in a few words: its stacks and, at the small table, the cards taken."""

from collections.abc import Sequence

from bitdeck.carte_binarie.cards import DECK, Card
from bitdeck.core.state import View, view_of
from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.games.flipflop.picture import named
from bitdeck.games.flipflop.rules import ROOM, FlipFlopBoard
from bitdeck.plugin.teaching import require

SMALL_ROOM = (4, 4, 4, 4)  # the columns of a lesson or a puzzle


def lying(options: FlipFlopOptions, stacks: Sequence[Sequence[Card]]) -> FlipFlopBoard:
    """All other cards have been taken."""
    return FlipFlopBoard(options, tuple(map(tuple, stacks)), frozenset(DECK).difference(*stacks))


def write(board: FlipFlopBoard) -> list[str]:
    taken = [sorted(board.taken)] if board.options.cards < len(DECK) else []
    return [" ".join(map(str, part)) for part in (*board.stacks, *taken)]


def read(options: FlipFlopOptions, parts: Sequence[str], hand_sizes: Sequence[int]) -> FlipFlopBoard:
    stacks, rooms = list(map(named, parts)), ROOM[options.cards]
    if options.cards < len(DECK):
        board = FlipFlopBoard(options, tuple(stacks[:-1]), frozenset(stacks[-1]))
        require(len(list(board.face_up())) == options.cards)
    else:
        board, rooms = lying(options, stacks), SMALL_ROOM if len(parts) == len(SMALL_ROOM) else rooms
    require(all(len(stack) <= room for stack, room in zip(board.stacks, rooms, strict=True)))
    require(board.left % 2 == 0 and not any(hand_sizes))
    return board


def go_on(before: FlipFlopBoard, after: FlipFlopBoard) -> FlipFlopBoard:
    return after


def seen(board: FlipFlopBoard) -> View[FlipFlopBoard]:
    return view_of(board, 0, [()])


def at(*columns: str, level: str = "easy") -> View[FlipFlopBoard]:
    return seen(lying(FlipFlopOptions(level=level), list(map(named, columns))))
