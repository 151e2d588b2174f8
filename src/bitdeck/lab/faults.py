"""What a bot can do wrong. A fault is data, so that the process that shows it chooses the language."""

import sysconfig
import traceback
from dataclasses import dataclass
from pathlib import Path

from bitdeck.text import _, later, quoted

MOVE_SECONDS = 10.0
MOST_FRAMES, MOST_LINES, LONGEST_LINE = 6, 6, 300

NO_BOT = "no_bot"  # the file holds none, and `more` says why
REASONS = {
    "error": later("It raised an error:"),
    "exit": later("Its process ended, with status {detail}."),
    "timeout": later("It took more than {detail} s."),
    "memory": later("It needed more than {detail} MB of memory."),
    "search": later("It called strong, master or analyse. In a league, a bot must find its moves itself."),
    "no_move": later("Its method choose returned nothing. Is a return missing?"),
    "wrong_type": later("Its method choose returned a {detail}. It must return one move, or a move's text."),
    "illegal_move": later("It played {detail}."),
}


@dataclass(frozen=True)
class Fault:
    cause: str
    detail: object = ""
    more: object = ""

    def __str__(self) -> str:
        reason = "" if self.cause == NO_BOT else _(REASONS[self.cause], detail=self.detail)
        return f"{reason}\n{self.more}".strip()

    def texts(self) -> list[str]:
        """As JSON, which `Fault(*texts)` reads."""
        return [self.cause, str(self.detail), str(self.more)]


def illegal(answer: object, why: Exception) -> Fault:
    return Fault("illegal_move", quoted(answer), why)


def raised(error: BaseException) -> Fault:
    """The error, with those lines of its traceback that the bot's author wrote."""
    standard = Path(traceback.__file__).parent  # in a browser a zip, of which sysconfig knows nothing
    libraries = [Path(__file__).parents[1], standard, *map(sysconfig.get_path, ("purelib", "platlib"))]
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<")
        and not any(Path(frame.filename).is_relative_to(str(folder)) for folder in libraries)
    ]
    where = "".join(traceback.format_list(frames[-MOST_FRAMES:])).splitlines()
    what = "".join(traceback.format_exception_only(error)).splitlines()[:MOST_LINES]
    if isinstance(error, EOFError) and frames and "input(" in (frames[-1].line or ""):
        what += ["", _("Nobody answers input(). All that a bot may know is in view.")]
    elif isinstance(error, TypeError) and not frames and "argument" in "".join(what):
        what += ["", _("A bot is made without arguments, and its method must be choose(self, view).")]
    return Fault("error", more="\n".join(map(printable, where + what)))


def printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in line[:LONGEST_LINE])
