"""What a game for one, with nothing hidden, may offer in place of a kernel."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from bitdeck.core.moves import Move


class Solution(NamedTuple):
    line: Sequence[Move]  # of best play, to the end of the game
    won: bool
    lost: bool  # proved. A search that runs out of positions may leave a game neither won nor lost
    lead: int  # at its end, as `Board.leads` counts it
    certain: bool  # False if the search ran out of positions: then the line is only the best that it saw


class Solver(Protocol):
    """A game's `solver` module."""

    def solve(self, board: Any, positions: int, /) -> Solution:
        """Best play once all is dealt. Its work is bounded by counting, so every machine finds the same."""
