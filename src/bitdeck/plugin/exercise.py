"""Questions made from real positions, with answers computed by the rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from bitdeck.core.dealer import dealt
from bitdeck.core.errors import BadOption
from bitdeck.core.state import B, State
from bitdeck.text import _

LEVELS = (1, 2, 3)
LETTERS = "ABCDEFGH"


def read_level(given: object) -> int:
    if type(given) is not int or given not in LEVELS:
        raise BadOption(_("level must be 1, 2 or 3, without quotation marks."))
    return given


class Picture(NamedTuple):
    svg: str
    height: float  # in millimetres on paper
    label: str = ""


@dataclass(frozen=True)
class Exercise:
    question: str
    # Groups of pictures, such as the table and the hand.
    pictures: Sequence[Sequence[Picture]]
    answer: str
    # The same for programs, in the game's notation.
    given: Mapping[str, Any]
    solution: tuple[str, ...]
    boxed: bool = True  # false if the answer is written into a picture
    title: str = ""
    room: float | None = None  # the height of the answer's box in millimetres, if the usual one will not do
    key_pictures: Sequence[Picture] = ()  # under the answer
    # Steps that its size does not show, such as carries. A test's versions have as many, and at least one.
    effort: int | None = None


# Makes an exercise of one kind, at one of the LEVELS, in the current language. It may take `gates` too.
Generator = Callable[[Random, int], Exercise]


def positions(start: State[B], rng: Random, one_in: int = 4) -> Iterator[State[B]]:
    """Some of the positions of random games, without end. A seat is to move in each."""
    while True:
        seed = rng.getrandbits(64)
        state = dealt(start, seed)
        while not state.over:
            if not rng.randrange(one_in):
                yield state
            state = dealt(state.play(rng.choice(state.legal())), seed)


def lettered(pictures: Sequence[str], height: float) -> list[Picture]:
    return [Picture(svg, height, letter) for svg, letter in zip(pictures, LETTERS, strict=False)]
