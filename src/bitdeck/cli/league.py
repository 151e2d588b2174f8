"""`bitdeck league`: reading its flags."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from bitdeck.cli import flags
from bitdeck.core.errors import BadOption
from bitdeck.text import _, quoted

HELP = _("Rank a folder of bots: each plays every other.")


def league(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    folder: Annotated[
        Path,
        typer.Argument(
            metavar="DIR", help=_("The export from Moodle or ILIAS as a zip file, or a folder of bots.")
        ),
    ],
    bots: Annotated[
        list[str] | None, typer.Argument(metavar="[BOT]...", help=_("Yardsticks, such as random and greedy."))
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help=_("The folder for the results. A league in it goes on.")),
    ] = None,
    check: Annotated[
        bool, typer.Option("--check", help=_("Only try every submission briefly, and play no league."))
    ] = False,
    games: Annotated[str, typer.Option(metavar="N", help=_("How many games each pair plays."))] = "120",
    seed: flags.Seed = None,
    option: flags.HouseRules = None,
    as_json: flags.AsJson = False,
    workers: flags.Workers = None,
    move_seconds: flags.MoveSeconds = "10",
    megabytes: Annotated[
        str, typer.Option(metavar="N", help=_("The memory that a bot from a file may use."))
    ] = "1000",
    trust: Annotated[
        bool, typer.Option("--trust", help=_("Run the bots without a sandbox, with all your rights."))
    ] = False,
    sandbox: Annotated[
        str | None,
        typer.Option(
            metavar="COMMAND",
            help=_("A sandbox of your own: start each bot from a file through this command."),
        ),
    ] = None,
) -> None:
    from bitdeck.cli.league_show import show, show_check
    from bitdeck.lab.league.journal import Journal
    from bitdeck.lab.league.plan import MOST_GAMES, read_league, read_rules
    from bitdeck.lab.league.report import seed_warnings
    from bitdeck.lab.league.sandbox import COMMAND, NONE, Sandbox, bubblewrap
    from bitdeck.workers.pool import cores

    if trust and sandbox is not None:
        raise BadOption(_("Give --trust or --sandbox, not both."))
    if not (out or check):
        raise BadOption(_("Name a folder for the results with --out, or give --check."))
    journal = Journal(out) if out and not check else None
    wanted = flags.number("--games", games, int, 1, MOST_GAMES)
    chosen = journal.seed if seed is None and journal and journal.seed is not None else flags.seed_of(seed)
    match = read_rules(game, dict(map(flags.house_rule, option or ())), wanted, chosen)
    limits = flags.move_seconds_of(move_seconds), flags.number("--megabytes", megabytes, int, 100, 1_000_000)
    at_once, command = flags.workers_of(workers) or cores(), [] if sandbox is None else _words(sandbox)
    planned = read_league(match, folder, bots or (), out, *limits)
    if journal:
        planned.check_size()
    private = [folder, out] if out else [folder]
    walls = Sandbox(COMMAND, command) if command else Sandbox(NONE) if trust else bubblewrap(private)
    if not journal:
        raise typer.Exit(show_check(planned, at_once, walls, as_json))
    for warning in seed_warnings(chosen):
        typer.echo(warning, err=True)
    raise typer.Exit(show(planned, journal, at_once, walls, as_json))


def _words(command: str) -> list[str]:
    if not command.strip():  # as a shell variable is in a new terminal
        raise BadOption(_("--sandbox is empty. Give its command, or leave the flag out."))
    try:
        return shlex.split(command)
    except ValueError as error:
        raise BadOption(_("A quotation mark is not closed in {text}.", text=quoted(command))) from error
