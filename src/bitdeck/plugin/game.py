"""What a game's folder hands to the catalog."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, Protocol
from urllib.parse import urlencode

from bitdeck.core.errors import UnknownName
from bitdeck.core.moves import Move
from bitdeck.core.options import Options
from bitdeck.core.state import B, State, View
from bitdeck.plugin.exercise import Generator
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.paper import Paper
from bitdeck.plugin.rulebook import Rulebook
from bitdeck.plugin.teaching import Teaching
from bitdeck.text import _, add_folder, later


class Lots(NamedTuple):
    """The seat that each player drew and, by seat, the cards that decided it, if any did."""

    seats: tuple[int, ...]
    cards: tuple[str, ...] = ()


def plain_lots(rng: Random, players: int) -> Lots:
    return Lots(tuple(rng.sample(range(players), players)))


class Words(Protocol):
    """A game's `explain` module: a view in sentences, in the current language."""

    def prompt(self, view: View[Any], /) -> str:
        """What the seat to act should do now."""

    def tell(self, move: Move, after: View[Any], names: Sequence[str], /) -> str:
        """What a player's move did."""

    def score(self, view: View[Any], seat: int, /) -> str:
        """A seat's score, with its unit."""

    def ending(self, view: View[Any], /) -> str:
        """Why the game ended as it did."""

    def role(self, seat: int, /) -> str:
        """What it means to take this seat."""

    def card_name(self, card: Any, /) -> str:
        """A card, for someone who cannot see it."""

    def cards(self, hand: Sequence[Any], /) -> str:
        """A hand as plain text, where the cards' names do not say it all."""

    def sketch(self, view: View[Any], /) -> str:
        """The board as plain text."""


class Art(Protocol):
    """A game's `picture` module. Each function gives a whole SVG."""

    def card(self, card: Any, /) -> str: ...

    def board(self, view: View[Any], facing: int, /) -> str: ...

    def cover(self) -> str: ...


@dataclass(frozen=True, eq=False)
class Game(Generic[B]):
    name: str
    title: str
    tagline: str
    credit: str  # stands alone on a leaflet, and beside the other games' under every page
    folder: Path  # holds `locale/`, `templates/` and `style.css`
    options: type[Options]
    first_board: Callable[[Any], B]
    # How good a move looks, one move ahead: anything that sorts.
    greedy: Callable[[View[B], Move], Any]
    words: Words
    art: Art
    rulebook: Rulebook | None = None
    paper: Paper | None = None
    exercises: Mapping[Generator, str] = field(default_factory=dict)  # with titles marked with `later`
    gates: Gates = ()  # those that a teacher can choose from
    draw_lots: Callable[[Random, int], Lots] = plain_lots
    # Whether a new player is shown where a card fits. Not where finding that out is the lesson.
    shows_fits: bool = False
    teaching: Teaching | None = None
    # House rules, by a title marked with `later`.
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # The options that the pages propose to someone who has chosen none.
    proposed: Mapping[str, Any] = field(default_factory=dict)
    # By a bot's level: what they propose against it instead. Every rung sets the same options.
    rungs: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    solitaire: Mapping[str, Any] | None = None  # the options of its game for one, which has a daily deal
    more_options: str = later("More options")

    def __post_init__(self) -> None:
        # Not left to the catalog: a worker that is sent a game's function imports the game without it.
        add_folder(self.folder)

    @property
    def printed(self) -> Paper:
        if self.paper is None:
            raise UnknownName(_("There is nothing to print for {game}.", game=self.title))
        return self.paper

    def proposed_against(self, bot: str) -> Mapping[str, Any]:
        return self.rungs.get(bot, self.proposed)

    @property
    def set_up_path(self) -> str:
        """The page finds the learner's next opponent, and takes the rules of that rung."""
        if self.options().seats > 1:
            return f"play/{self.name}?bot=next"
        return f"play/{self.name}?{urlencode(self.options.read(self.proposed).as_link())}".rstrip("?")

    def start(self, options: Options) -> State[B]:
        return State.first(self.first_board(options))
