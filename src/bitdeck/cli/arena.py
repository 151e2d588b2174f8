"""`bitdeck arena`: reading its flags."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from bitdeck.core.errors import BadOption
from bitdeck.text import _, quoted

N = TypeVar("N", int, float)

HELP = _("Let bots play against each other.")
MOST_GAMES, MOST_WORKERS, LARGEST_SEED = 100_000_000, 256, 2**64 - 1


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...", help=_("One for each seat: a name such as greedy, or path/to/file.py:Name.")
        ),
    ],
    # 120 makes whole deals for any number of seats.
    games: Annotated[str, typer.Option(metavar="N", help=_("How many games to play."))] = "120",
    seed: Annotated[
        str | None, typer.Option(metavar="S", help=_("A whole number. The same seed gives the same result."))
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help=_("A house rule, such as bits=5."))
    ] = None,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help=_("Save every game's record in this folder."))
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help=_("The result as one line of JSON."))] = False,
    workers: Annotated[
        str | None,
        typer.Option(metavar="N", help=_("Games played at once. One for each core, if not given.")),
    ] = None,
    move_seconds: Annotated[
        str, typer.Option(metavar="SECONDS", help=_("The time that a bot from a file has for a move."))
    ] = "10",
) -> None:
    from bitdeck.cli.arena_show import show
    from bitdeck.lab.match import Match
    from bitdeck.lab.pool import cores

    wanted = _number("--games", games, int, 1, MOST_GAMES)
    at_once = cores() if workers is None else _number("--workers", workers, int, 1, MOST_WORKERS)
    match = Match.read(
        game,
        bots,
        wanted,
        secrets.randbelow(10**9) if seed is None else _number("--seed", seed, int, 0, LARGEST_SEED),
        dict(map(_house_rule, option or ())),
        _number("--move-seconds", move_seconds.replace(",", "."), float, 0.01, 3600),
        keeps_records=records is not None,
    )
    if match.games != wanted:
        note = _(
            "Each deal is played {seats} times, so there will be {games} games.",
            seats=match.seats,
            games=match.games,
        )
        typer.echo(note, err=True)
    raise typer.Exit(show(match, at_once, records, as_json))


def _number(flag: str, typed: str, kind: Callable[[str], N], least: N, most: N) -> N:
    with suppress(ValueError):
        if least <= (number := kind(typed)) <= most:
            return number
    allowed = f"{least}–{most}"
    raise BadOption(
        _(
            "The option {name} cannot be {value}. Allowed: {allowed}.",
            name=flag,
            value=quoted(typed),
            allowed=allowed,
        )
    )


def _house_rule(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise BadOption(_("Write --option as KEY=VALUE, not as {text}.", text=quoted(typed)))
    return name.strip().lower(), value
