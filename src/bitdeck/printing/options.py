from dataclasses import dataclass

from bitdeck.core.options import Options, option
from bitdeck.text import _, later

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
_PAPERS = {"a4": later("A4"), "letter": later("Letter")}
_INKS = {"colour": later("Colour"), "grey": later("Grey, saving ink")}
_SIZES = {"poker": later("Poker, 63 × 88 mm"), "small": later("Small, 44 × 62 mm")}
_BACKS = {"none": later("None"), "long": later("Flip on long edge"), "short": later("Flip on short edge")}
_PARTS = {
    "cards": later("Cards"),
    "rules": later("Rules"),
    "extras": later("Sheets for play"),
    "test": later("Duplex test page"),
}
_SHEETS = {"exercises": later("Exercises"), "key": later("Answer key")}
_LAYOUTS = {"sheets": later("To cut out"), "single": later("One card a page"), "images": later("As images")}
_OFFSETS = tuple(tenths / 10 for tenths in range(-80, 81))


@dataclass(frozen=True)
class DeckOptions(Options):
    paper: str = option("a4", later("Paper"), _PAPERS)
    ink: str = option("colour", later("Ink"), _INKS)
    size: str = option("poker", later("Card size"), _SIZES)
    backs: str = option("none", later("Card backs, for printing on both sides"), _BACKS)
    sets: int = option(1, later("Sets"), range(1, 21))
    parts: tuple[str, ...] = option(("cards", "rules", "extras"), later("Pages"), _PARTS, several=True)
    offset_x: float = option(0.0, later("Move the backs right, in mm"), _OFFSETS)
    offset_y: float = option(0.0, later("Move the backs down, in mm"), _OFFSETS)
    layout: str = option(
        "sheets",
        later("Layout"),
        _LAYOUTS,
        help=later("A card manufacturer takes single cards with 3 mm of bleed, as PDF or images."),
    )

    def problem(self) -> str | None:
        if self.layout != "sheets" and "cards" not in self.parts:
            return _("This layout is for the cards only.")
        if self.layout != "sheets" and (
            self.sets > 1 or self.offset_x or self.offset_y or "test" in self.parts
        ):
            return _("Several sets, offsets and the test page are only for sheets to cut out.")
        if self.backs == "none" and (self.offset_x or self.offset_y or "test" in self.parts):
            return _(
                "Offsets and the test page are for card backs. Choose the edge on which your printer flips."
            )
        return None


@dataclass(frozen=True)
class WorksheetOptions(Options):
    paper: str = option("a4", later("Paper"), _PAPERS)
    ink: str = option("colour", later("Ink"), _INKS)
    versions: int = option(2, later("Versions: A, B and so on"), range(1, 27))
    parts: tuple[str, ...] = option(tuple(_SHEETS), later("Pages"), _SHEETS, several=True)


@dataclass(frozen=True)
class ExamOptions(Options):
    paper: str = option("a4", later("Paper"), _PAPERS)
    ink: str = option("colour", later("Ink"), _INKS)
    length: int = option(2, later("Tasks from each lesson"), range(1, 7))
    # Never both, so that the key cannot reach the photocopier by mistake.
    part: str = option("exercises", later("Pages"), _SHEETS)
