"""Lesson plans: TOML files that a teacher can copy and edit. The format is in docs/reference/formats.md."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any
from urllib.parse import urlencode

from bitdeck import catalog
from bitdeck.classroom.activity import EXERCISE, STEP_KEYS, Activity, one_of
from bitdeck.core.errors import BadOption, BitdeckError
from bitdeck.core.files import MOST_LEVELS, levels, not_plain_text, too_deep
from bitdeck.core.gates import Gate
from bitdeck.core.options import by_label, spelled
from bitdeck.course.logic.own.task import solvable
from bitdeck.plugin.exercise import LEVELS, Generator, read_level
from bitdeck.plugin.gate_choice import read_gates
from bitdeck.plugin.sheet import TITLE_LENGTH, Sheet
from bitdeck.text import _, quoted

MOST_STEPS, MOST_LINES, LONGEST_TEXT, MOST_MINUTES = 40, 12, 1000, 240
MOST_BYTES, MOST_DIGITS = 64 * 1024, 20
TOP_KEYS = ("title", "aims", "gates", "worksheet", "tasks", "difficulty", "instructions", "level")

# The time and memory that tomllib needs for a key like a.b.c grow with the square of its parts.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}\.){{{MOST_LEVELS}}}", re.MULTILINE)
# What word processors and web pages put in unseen.
_ODD_SPACE, _NO_WIDTH = re.compile(r"[^\S\n\t]"), re.compile("[\u00ad\u200b\u2060\ufeff]")
_CURLY = "[„“”‘’«»]"
# Within a text they are welcome, but not where one begins or ends, on one line or on several.
_CURLY_AT_AN_END = re.compile(rf"(^|[=,\[])\s*{_CURLY}|{_CURLY}\s*($|[,\]#])")
# The reader goes on past these, looking for the end of the text, and so blames a later line.
_LEFT_OPEN = re.compile(r"""(?<!["„“”])(?!"{3})["„“”]{3}(?!["„“”])|^[\w ]+= *'[^']*[‘’][^']*$""")


class BadPlan(BitdeckError):
    code = "bad_lesson"


@dataclass(frozen=True)
class PlanStep:
    title: str
    minutes: int
    notes: str
    questions: list[str]
    activity: Activity
    answers: list[str]  # that are expected, for the teacher alone

    @property
    def asked(self) -> list[tuple[str, str]]:
        return list(zip_longest(self.questions, self.answers, fillvalue=""))


@dataclass(frozen=True)
class Plan:
    title: str
    aims: list[str]
    worksheet: str | None  # the game that it is about
    steps: list[PlanStep]
    sheet: Sheet  # what the worksheet asks
    gates: list[str]  # for each step that names none; empty for all
    instructions: str = ""  # for pupils who get it as homework
    level: int = LEVELS[0]  # at which their puzzles start

    def sheet_exercises(self) -> list[tuple[int, Generator]]:
        if not self.worksheet:
            raise BadOption(
                _("The lesson {title} has no worksheet to take tasks from.", title=quoted(self.title))
            )
        return self.sheet.exercises(catalog.game(self.worksheet))

    @property
    def sheet_address(self) -> str:
        """On the Print page."""
        query = self.sheet.query() | {"title": self.title[:TITLE_LENGTH]}
        return f"print/{self.worksheet}/worksheet?{urlencode(query)}"

    def gates_in(self, game: str) -> list[str]:
        return _offered(self.gates, game)


def _offered(gates: list[str], game: object) -> list[str]:
    """Those that this game has."""
    name = str(game).strip().lower()
    return [gate for gate in gates if name in catalog.names() and gate in catalog.game(name).gates]


def text_of(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise BadPlan(_("The file is too large: a lesson has at most 64 KiB."))
    if cause := not_plain_text(data):
        raise BadPlan(cause)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadPlan(_("The file is not text in UTF-8. Save it again, with the encoding UTF-8.")) from error


def read_plan(text: str) -> Plan:
    text = _ODD_SPACE.sub(" ", _NO_WIDTH.sub("", re.sub("\r\n?", "\n", text)))
    found = _lowered(_toml(text))
    for key in found.keys() - {*TOP_KEYS, "step"}:
        raise BadPlan(
            _(
                "Above the first [[step]] stand only {known}, not {key}.",
                known=", ".join(TOP_KEYS),
                key=quoted(key),
            )
        )
    steps = found.get("step")
    if not (
        isinstance(steps, list)
        and 0 < len(steps) <= MOST_STEPS
        and all(isinstance(each, dict) for each in steps)
    ):
        raise BadPlan(
            _("A lesson has 1 to {most} steps, each starting with a line [[step]].", most=MOST_STEPS)
        )
    with _at(_("At the top")):
        games = {game.name: game for game in catalog.games()}
        worksheet = one_of("worksheet", found["worksheet"], games) if "worksheet" in found else None
        gates = list(map(str, read_gates(list(Gate), found.get("gates", ""))))
        sheet = _sheet(found, worksheet, gates)
        title, aims = _text(found, "title", needed=True), _lines(found, "aims")
        instructions, level = (
            "\n".join(_lines(found, "instructions")),
            read_level(found.get("level", LEVELS[0])),
        )
    starts = [
        number for number, line in enumerate(text.split("\n"), 1) if re.match(r"\s*\[\[\s*step", line, re.I)
    ]
    read = []
    for number, step in enumerate(steps, start=1):
        line = starts[number - 1] if len(starts) == len(steps) else 1
        with _at(_("Step {number}, from line {line}", number=number, line=line)):
            read.append(_step(_lowered(step), gates))
    return Plan(title, aims, worksheet, read, sheet, gates, instructions, level)


def _sheet(top: Mapping[str, Any], game: str | None, gates: list[str]) -> Sheet:
    asked = {key: spelled(top[key]) for key in ("tasks", "difficulty") if key in top}
    if not game:
        for key in asked:
            raise BadPlan(
                _(
                    "{key} is for a worksheet. Add a line such as: {example}",
                    key=key,
                    example='worksheet = "…"',
                )
            )
        return Sheet()
    if offered := _offered(gates, game):
        asked["gates"] = spelled(offered)
    return Sheet.read(catalog.game(game), asked)


def _toml(text: str) -> dict[str, Any]:
    nested = BadPlan(
        _("The file is nested too deeply: a lesson has at most {levels} levels.", levels=MOST_LEVELS)
    )
    too_long = BadPlan(_("The file holds a number that is too long."))
    if _LONG_KEY.search(text):
        raise nested
    try:
        found = tomllib.loads(text)
    except RecursionError:
        raise nested from None
    except tomllib.TOMLDecodeError as error:
        raise BadPlan(_not_toml(text, error)) from error
    except ValueError as error:
        raise too_long from error
    if too_deep(found):
        raise nested
    if any(
        isinstance(each, int) and abs(each) >= 10**MOST_DIGITS for level in levels(found) for each in level
    ):
        raise too_long
    return found


def _not_toml(text: str, error: tomllib.TOMLDecodeError) -> str:
    lines, place = text.removesuffix("\n").split("\n"), re.search(r"line (\d+), column \d+\)$", str(error))
    number = int(place[1]) if place else len(lines)
    number = next((each for each, line in enumerate(lines[:number], 1) if _LEFT_OPEN.search(line)), number)
    line = "".join(lines[number - 1 : number]).strip()
    unseen = [f"U+{ord(each):04X}" for each in line if not each.isprintable() and each != "\t"]
    if _CURLY_AT_AN_END.search(line) or _LEFT_OPEN.search(line):
        cause = _('Texts need straight quotation marks: "…". Use a plain text editor.')
    elif unseen:
        cause = _("It holds an invisible character ({code}). Type the line again.", code=unseen[0])
    elif "\\" in line or re.search("= *(True|False)", line):
        cause = _("Write true and false in small letters, and no backslash. Use a plain text editor.")
    elif re.search("overwrite|twice|Duplicate", str(error)):
        cause = _("This is set twice. Is a line [[step]] missing above it?")
    else:
        cause = _('Check its quotation marks, commas and brackets. A line looks like: title = "…"')
    return _("Line {line}", line=number) + f", {quoted(line, 60)}: {cause}"


def _lowered(table: Mapping[str, Any]) -> dict[str, Any]:
    lowered = {key.lower(): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise BadPlan(_("A word is written in two ways, such as [[step]] and [[Step]]. Use small letters."))
    return lowered


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        with by_label(False):  # the teacher has to find the option in the file
            yield
    except BitdeckError as error:
        raise BadPlan(f"{place}: {error}") from error


def _text(table: dict[str, Any], key: str, needed: bool = False) -> str:
    value = table.pop(key, "")
    if not isinstance(value, str) or len(value) > LONGEST_TEXT or (needed and not value.strip()):
        raise BadPlan(
            _(
                "{key} must be a text in quotation marks, of up to {most} characters.",
                key=key,
                most=LONGEST_TEXT,
            )
        )
    return " ".join(value.split())


def _lines(table: dict[str, Any], key: str) -> list[str]:
    value = table.pop(key, [])
    lines = value if isinstance(value, list) else [value]
    if len(lines) > MOST_LINES:
        raise BadPlan(_("{key} holds at most {most} texts.", key=key, most=MOST_LINES))
    return list(filter(None, (_text({key: line}, key) for line in lines)))


def _step(table: dict[str, Any], gates: list[str]) -> PlanStep:
    known = ["title", "minutes", "notes", "questions", "answers", *STEP_KEYS]
    for key in sorted(table.keys() - set(known)):
        raise BadPlan(
            _("A step has no {key}. Choose from: {known}.", key=quoted(key), known=", ".join(known))
        )
    title, minutes = _text(table, "title", needed=True), table.pop("minutes", None)
    if type(minutes) is not int or not 0 < minutes <= MOST_MINUTES:
        raise BadPlan(
            _("minutes must be a whole number from 1 to {most}, without quotation marks.", most=MOST_MINUTES)
        )
    notes, questions, answers = _text(table, "notes"), _lines(table, "questions"), _lines(table, "answers")
    if len(answers) > len(questions):
        raise BadPlan(_("There are more answers than questions."))
    if offered := _offered(gates, table.get("game")):
        table.setdefault("gates", offered)
    if isinstance(table.get(EXERCISE), dict):
        table[EXERCISE] = {"title": title[:TITLE_LENGTH]} | _lowered(table[EXERCISE])
    activity = Activity.read(table)
    if activity.own:
        solvable(activity.own)
    return PlanStep(title, minutes, notes, questions, activity, answers)
