"""Moves at a bench, and a setting as the list that each request brings."""

from collections.abc import Sequence

from bitdeck.core.errors import BitdeckError
from bitdeck.plugin.bench import ANSWER, BITS, BLANK, Bench, Setting
from bitdeck.text import _, quoted

SOLVED = "solved"


class NoSuchAnswer(BitdeckError):
    code = "no_such_answer"


def _one_of(known: Sequence[str], typed: str) -> str:
    for word in known:
        if word.lower() == typed.strip().lower():
            return word
    raise NoSuchAnswer(
        _("{text} is no answer here. Choose from: {known}.", text=quoted(typed), known=", ".join(known))
    )


def written(bench: Bench, setting: Setting, solved: bool) -> tuple[str, ...]:
    changes = (f"{control}={value}" for control, value in setting.items() if value != bench.start[control])
    return (*changes, *[SOLVED] * solved)


def read(bench: Bench, made: Sequence[str]) -> tuple[Setting, bool]:
    """The setting, and whether the task was solved. To claim so earns nothing: only tries are counted."""
    setting = dict(bench.start)
    for typed, _sign, value in (each.partition("=") for each in made if each != SOLVED):
        control = _one_of(list(bench.controls), typed)
        setting[control] = _one_of(bench.controls[control], value)
    if SOLVED in made:
        _require_filled(setting)
    return setting, SOLVED in made


def _require_filled(setting: Setting) -> None:
    if BLANK in setting.values():
        raise NoSuchAnswer(_("Something is still missing."))


def moved(bench: Bench, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
    """The next setting, and whether it is handed in as a try."""
    movable = list(bench.movable_when_solved if solved else bench.controls)
    match typed.lower().split():
        case ["flip", name] if bench.controls[control := _one_of(movable, name)] == BITS:
            value = BITS[setting[control] != "1"]
        case ["set", word, name]:
            control = _one_of(movable, name)
            value = _one_of(bench.controls[control], word)
        case ["answer", word]:
            control = _one_of(movable, ANSWER)
            value = _one_of(bench.controls[control], word)
        case ["check"] if bench.checked and not solved:
            _require_filled(setting)
            return setting, True
        case _:
            raise NoSuchAnswer(_("{text} does nothing here.", text=quoted(typed)))
    after = bench.changed(setting, control, value)
    return after, not solved and (control == ANSWER or (not bench.checked and bench.is_right(after)))


def solution(bench: Bench) -> list[str]:
    """One that is not checked may be solved before the last of these moves."""
    moves = [
        f"answer {value}" if name == ANSWER else f"set {value} {name}" for name, value in bench.solution()
    ]
    return [*moves, "check"] if has_check(bench) else moves


def has_check(bench: Bench) -> bool:
    return bench.checked and ANSWER not in bench.controls
