"""A position or a puzzle as the last part of an address. The format is in docs/reference/formats.md."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.core.moves import Draw, Move
from bitdeck.core.state import View, view_of
from bitdeck.packing import packed, read_word
from bitdeck.plugin.teaching import PuzzleKind, require

TABLE, BENCH = 1, 2  # the formats
LONGEST = 2000  # characters in a link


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
        return packed(BENCH, *linked)
    view, board = linked.view, linked.view.board
    hands = [
        size if hand is None else " ".join(map(str, hand))
        for hand, size in zip(view.hands, view.hand_sizes, strict=True)
    ]
    parts = catalog.teaching(view.game).positions.write(board)
    move = linked.move and str(linked.move)
    return packed(TABLE, view.game, board.options.changed(), hands, parts, linked.puzzle, move)


def link_in(address: str) -> str:
    """From a whole address as it is copied, or from the link alone."""
    return address.rpartition("/p/")[2].partition("?")[0]


def read_link(typed: str) -> Linked | AtBench:
    readers: list[Callable[..., Linked | AtBench]] = [_linked, _at_bench]
    return read_word(typed, LONGEST, *readers)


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
    teaching = catalog.teaching(game.name)
    own = (kind.read for kind in teaching.puzzles if kind.name == puzzle and isinstance(kind, PuzzleKind))
    board = (next(own, None) or teaching.positions.read)(rules, parts, sizes)
    require(board.turn is not None and not (board.open_hands and int in map(type, held)))
    asked = move and board.parse(move.upper().split())
    require(asked or move is None)
    viewer = None if isinstance(held[board.turn or 0], int) else board.turn
    return Linked(view_of(board, viewer, held), puzzle, asked or None)
