from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bitdeck.core.options import YES_NO, Options, option
from bitdeck.text import _, later

VARIANTS = {"standard": later("Standard"), "plus": later("Plus"), "solitaire": later("Solitaire")}


@dataclass(frozen=True)
class DigitOptions(Options):
    variant: str = option(
        "standard",
        later("Variant"),
        VARIANTS,
        help=later("In Plus, a match earns another move. Solitaire is for one."),
    )
    players: int = option(2, later("Players"), range(1, 5))
    open: bool = option(False, later("Open Digit: all hands lie face up"), YES_NO)

    @classmethod
    def defaults_for(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"players": 1 if given.get("variant") == "solitaire" else 2}

    @property
    def seats(self) -> int:
        return self.players

    def problem(self) -> str | None:
        if (self.variant == "solitaire") == (self.players == 1):
            return None
        return _("Solitaire is for 1 player; the other variants are for 2 to 4 players.")
