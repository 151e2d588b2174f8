"""A position or a puzzle as the last part of an address. The format is in docs/tutor.md."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.core.errors import BitdeckError
from bitdeck.core.moves import Draw, Move
from bitdeck.core.state import View, view_of
from bitdeck.plugin.teaching import require
from bitdeck.text import _

TABLE, BENCH = 1, 2  # the formats
LONGEST, MOST_BYTES = 2000, 8000  # characters in a link; bytes that it may unpack to


class BadLink(BitdeckError):
    code = "bad_link"

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message or _("This link is damaged or cut off. Copy the whole of it again, or ask for a new one.")
        )


class Linked(NamedTuple):
    view: View[Any]
    puzzle: str | None = None  # the name of its kind
    move: Move | None = None  # that the puzzle asks about

    @property
    def fingerprint(self) -> str:
        return _fingerprint(str(self.view.facts()), str(self.move))


class AtBench(NamedTuple):
    game: str
    puzzle: str  # the name of its kind
    words: str

    @property
    def fingerprint(self) -> str:
        return _fingerprint(catalog.course_under(self.game).stamp, self.words)


def _fingerprint(facts: str, asked: str) -> str:
    """A position's short name in a learner's progress, whatever kind of puzzle it is."""
    return sha256(f"({facts}, {asked!r})".encode()).hexdigest()[:8]


def link_to(linked: Linked | AtBench) -> str:
    """A position's link holds what the view holds, and no more. A seat must be to move."""
    if isinstance(linked, AtBench):
        return _packed([BENCH, *linked])
    view, board = linked.view, linked.view.board
    hands = [
        size if hand is None else " ".join(map(str, hand))
        for hand, size in zip(view.hands, view.hand_sizes, strict=True)
    ]
    parts = catalog.teaching(view.game).positions.write(board)
    move = linked.move and str(linked.move)
    return _packed([TABLE, view.game, board.options.changed(), hands, parts, linked.puzzle, move])


def _packed(facts: list[Any]) -> str:
    packed = zlib.compress(json.dumps(facts, separators=(",", ":")).encode(), 9)
    # It ends in a letter, since chat programs take a last dash or underscore for punctuation.
    return urlsafe_b64encode(packed).decode().rstrip("=") + "x"


def read_link(typed: str) -> Linked | AtBench:
    """Spaces, line ends and a sentence's punctuation after it do no harm."""
    try:
        require(len(typed) <= LONGEST)
        text, unpacker = "".join(typed.split()).rstrip(".,;:!?)>\"'/").removesuffix("x"), zlib.decompressobj()
        version, *facts = json.loads(unpacker.decompress(urlsafe_b64decode(text + "=="), MOST_BYTES))
        require(unpacker.eof and not unpacker.unused_data)  # only then has the checksum been compared
        if version <= BENCH:
            return _at_bench(*facts) if version == BENCH else _linked(*facts)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error) as error:
        raise BadLink from error
    raise BadLink(_("This link comes from a later Bitdeck. Update Bitdeck."))


def _at_bench(name: str, puzzle: str, words: str) -> AtBench:
    require(isinstance(puzzle, str) and isinstance(words, str))
    return AtBench(catalog.game(name).name, puzzle, words)


def _linked(name: str, options: Any, hands: Any, parts: Any, puzzle: str | None, move: str | None) -> Linked:
    game = catalog.game(name)
    rules = game.options.read(options)
    require(len(hands) == rules.seats and isinstance(puzzle, str | None))

    def card(word: str) -> Any:
        drawn = game.first_board(rules).parse(["DRAW", word])
        require(isinstance(drawn, Draw))
        return vars(drawn)["card"]

    held = [hand if type(hand) is int else [card(word) for word in hand.split()] for hand in hands]
    sizes = [hand if isinstance(hand, int) else len(hand) for hand in held]
    board = catalog.teaching(game.name).positions.read(rules, parts, sizes)
    require(board.turn is not None and not (board.open_hands and int in map(type, held)))
    asked = move and board.parse(move.upper().split())
    require(asked or move is None)
    viewer = None if isinstance(held[board.turn or 0], int) else board.turn
    return Linked(view_of(board, viewer, held), puzzle, asked or None)
