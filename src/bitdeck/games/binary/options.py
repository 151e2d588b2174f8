from dataclasses import dataclass

from bitdeck.core.options import YES_NO, Options, option
from bitdeck.text import later

LENGTHS = {0: later("One deal"), **dict.fromkeys(range(100, 1001, 100), later("Match to {value} points"))}
NOT_CARDS = {"all": later("All 13"), "numbers": later("Not the picture cards")}
BONUS = {"both": later("Both players score"), "own": later("Only whoever plays it")}


@dataclass(frozen=True)
class BinaryOptions(Options):
    play_to: int = option(0, later("Length"), LENGTHS)
    swap_sides: bool = option(False, later("Swap sides after every deal"), YES_NO)
    not_cards: str = option("all", later("NOT cards worth 2 points"), NOT_CARDS)
    bonus: str = option("both", later("Bonus"), BONUS)
