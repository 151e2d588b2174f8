"""What someone wants printed, checked, whether it was typed as flags or came in a link."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from bitdeck import catalog, text
from bitdeck.core.errors import BadOption
from bitdeck.core.options import Options
from bitdeck.course.logic.own.exercise import OwnExercise
from bitdeck.course.logic.own.task import solvable
from bitdeck.draw import symbols
from bitdeck.plugin.sheet import TITLE_LENGTH, Sheet
from bitdeck.printing.exam import Task
from bitdeck.printing.options import DeckOptions, ExamOptions, WorksheetOptions
from bitdeck.text import _, later, one_line
from bitdeck.tutor.own import exercise_at

SEED_LENGTH, EXAM_DIGITS, MOST_OWN = 20, 16, 12
_NOT_IN_THE_FONTS = re.compile("[^ -\u04ff\u1e00-\u22ff]")
KINDS: dict[str, type[DeckOptions | WorksheetOptions]] = {"deck": DeckOptions, "worksheet": WorksheetOptions}


def _printable(words: str) -> str:
    if odd := _NOT_IN_THE_FONTS.search(words):
        problem = later("The character {character} cannot be printed. Use Latin, Greek or Cyrillic letters.")
        raise BadOption(_(problem, character=odd[0]))
    return words


def _tidy(typed: str, most: int, too_long: str) -> str:
    words = one_line(typed)
    if len(words) > most:
        raise BadOption(_(too_long, length=most))
    return _printable(words)


def own_exercises(links: Sequence[str]) -> tuple[OwnExercise, ...]:
    if len(links) > MOST_OWN:
        raise BadOption(_("One print takes at most {most} exercises of your own.", most=MOST_OWN))
    return tuple(map(exercise_at, links))


def _for_paper(links: Sequence[str]) -> tuple[OwnExercise, ...]:
    own = own_exercises(links)
    for each in own:
        _printable("".join([each.title, each.text, *each.table.switches, *each.table.lamps]))
    return tuple(map(solvable, own))


def _title(typed: str) -> str:
    return _tidy(typed, TITLE_LENGTH, later("A title has at most {length} characters."))


def _exam_number(typed: str) -> str:
    """In groups of four. A short number of one's own is refused, since a pupil could try them all."""
    digits = re.sub(r"[\W_]", "", typed)
    if not re.fullmatch(f"[0-9]{{{EXAM_DIGITS}}}", digits):
        raise BadOption(_("A test's number has {count} digits. You find it on the key.", count=EXAM_DIGITS))
    return "-".join(re.findall("....", digits))


def new_exam_number() -> str:
    return _exam_number(f"{secrets.randbelow(10**EXAM_DIGITS):0{EXAM_DIGITS}}")


def new_seed() -> str:
    return str(1000 + secrets.randbelow(9000))


@dataclass(frozen=True)
class Order:
    game: str  # empty for a test
    how: DeckOptions | WorksheetOptions | ExamOptions
    rules: Options
    title: str
    seed: str
    language: str
    symbols: str
    sheet: Sheet | None = None
    tasks: tuple[Task, ...] = ()  # of a test
    own: tuple[OwnExercise, ...] = ()

    @classmethod
    def read(
        cls,
        game: str,
        kind: str,
        how: Mapping[str, str],
        rules: Mapping[str, str],
        title: str,
        seed: str,
        own: Sequence[str] = (),
    ) -> Self:
        """In the current language and gate symbols. A worksheet's `rules` say what it asks.

        `own` has the links of a teacher's own exercises. With those, `tasks` may be empty.
        """
        chosen = catalog.game(game)
        chosen.printed.deck(chosen.options())  # raises if the game has nothing to print
        sheet = None
        if kind == "worksheet":
            sheet = Sheet() if own and rules.get("tasks") == "" else Sheet.read(chosen, rules)
        return cls(
            chosen.name,
            KINDS[kind].from_link(how),
            chosen.options.from_link({} if sheet else rules),
            _title(title),
            _tidy(seed, SEED_LENGTH, later("A seed has at most {length} characters.")).lower() or new_seed(),
            text.language(),
            symbols.style(),
            sheet,
            own=_for_paper(own),
        )

    @classmethod
    def of_exam(
        cls, tasks: Sequence[Task], how: ExamOptions, title: str, number: str, own: Sequence[str] = ()
    ) -> Self:
        """A test of any exercises, in the current language and gate symbols."""
        said = _title(title), _exam_number(number), text.language(), symbols.style()
        return cls("", how, Options(), *said, tasks=tuple(tasks), own=_for_paper(own))

    @property
    def is_zip(self) -> bool:
        return isinstance(self.how, DeckOptions) and self.how.layout == "images"
