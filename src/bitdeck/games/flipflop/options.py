from dataclasses import dataclass

from bitdeck.core.options import Options, option
from bitdeck.text import later

LEVELS = {"easy": later("Easy"), "hard": later("Hard")}
TABLES = {20: later("Small: 20 cards"), 52: later("Large: 52 cards")}


@dataclass(frozen=True)
class FlipFlopOptions(Options):
    cards: int = option(52, later("Size of the table"), TABLES)
    level: str = option(
        "easy",
        later("Level"),
        LEVELS,
        help=later("Easy: a pair may give 1111 or 0000. Hard: the two numbers take turns."),
    )

    @property
    def seats(self) -> int:
        return 1
