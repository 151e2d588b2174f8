"""The `bitdeck` command. Heavy modules are imported inside the command that needs them."""

import io
import locale
import os
import sys

import typer

from bitdeck import text
from bitdeck.core.errors import BitdeckError


def _app() -> typer.Typer:
    # Imported here, once the language is known, because their help texts are translated on import.
    from bitdeck.cli import (
        arena,
        collect,
        exam,
        exercise,
        homework,
        league,
        play,
        printing,
        replay,
        review,
        serve,
        site,
        study,
    )

    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True, help=serve.PLAY_HELP)(serve.play)
    app.command(help=serve.HELP)(serve.serve)
    app.command(help=replay.HELP)(replay.replay)
    app.command(help=arena.HELP)(arena.arena)
    app.command(help=league.HELP)(league.league)
    app.command(help=review.HELP)(review.review)
    app.command(help=play.HELP)(play.play)
    app.command(help=study.HELP)(study.study)
    app.command("print", help=printing.DECK_HELP)(printing.deck)
    app.command(help=printing.WORKSHEET_HELP)(printing.worksheet)
    app.command("test", help=exam.HELP)(exam.exam)
    app.command(help=site.HELP)(site.site)
    app.command(help=homework.HELP)(homework.homework)
    app.command(help=exercise.HELP)(exercise.exercise)
    app.command(help=collect.HELP)(collect.collect)
    return app


def main() -> None:
    wishes = [os.environ.get(name) for name in ("BITDECK_LANG", "LC_ALL", "LC_MESSAGES", "LANG")]
    wish = next(filter(None, [*wishes, locale.getlocale()[0]]), "en")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Windows spells a language out, as in `German_Austria`.
    with text.speaking(text.best_language([locale.normalize(wish.partition("_")[0])])):
        try:
            _app()(prog_name="bitdeck")
        except BitdeckError as error:
            sys.exit(f"bitdeck: {error}")
