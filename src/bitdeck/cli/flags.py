"""Flags that several commands share."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Annotated, TypeVar

import typer

from bitdeck.core.errors import BadOption
from bitdeck.text import _, quoted

N = TypeVar("N", int, float)

MOST_GAMES, MOST_WORKERS, LARGEST_SEED = 100_000_000, 256, 2**64 - 1

Seed = Annotated[
    str | None, typer.Option(metavar="S", help=_("A whole number. The same seed gives the same result."))
]
HouseRules = Annotated[
    list[str] | None, typer.Option("--option", metavar="KEY=VALUE", help=_("A house rule, such as bits=5."))
]
Workers = Annotated[
    str | None, typer.Option(metavar="N", help=_("Games played at once. One for each core, if not given."))
]
MoveSeconds = Annotated[
    str, typer.Option(metavar="SECONDS", help=_("The time that a bot from a file has for a move."))
]
AsJson = Annotated[bool, typer.Option("--json", help=_("The result as one line of JSON."))]


def number(flag: str, typed: str, kind: Callable[[str], N], least: N, most: N) -> N:
    with suppress(ValueError):
        if least <= (found := kind(typed)) <= most:
            return found
    facts = {"name": flag, "value": quoted(typed), "allowed": f"{least}–{most}"}
    raise BadOption(_("The option {name} cannot be {value}. Allowed: {allowed}.", **facts))


def one_of(name: str, typed: str, allowed: Collection[str], usual: str) -> str:
    value = typed.strip().lower() or usual
    if value not in allowed:
        facts = {"name": name, "value": quoted(typed), "allowed": ", ".join(allowed)}
        raise BadOption(_("The option {name} cannot be {value}. Allowed: {allowed}.", **facts))
    return value


def seed_of(typed: str | None) -> int:
    # Too many for a bot to try them all against its hand, and still exact as a number in JSON.
    return secrets.randbelow(2**53) if typed is None else number("--seed", typed, int, 0, LARGEST_SEED)


def workers_of(typed: str | None) -> int | None:
    return None if typed is None else number("--workers", typed, int, 1, MOST_WORKERS)


def move_seconds_of(typed: str) -> float:
    return number("--move-seconds", typed.replace(",", "."), float, 0.01, 3600)


def house_rule(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise BadOption(_("Write --option as KEY=VALUE, not as {text}.", text=quoted(typed)))
    return name.strip().lower(), value
