"""What `bitdeck arena` shows: progress and forfeits while the match runs, then the result."""

import json
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from textwrap import indent

from babel.numbers import format_decimal
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table

from bitdeck import catalog, text
from bitdeck.bots.worker import WorkerDied
from bitdeck.cli.replay import position
from bitdeck.core.errors import BitdeckError
from bitdeck.lab.archive import Archive
from bitdeck.lab.intervals import Interval
from bitdeck.lab.match import Forfeit, Match
from bitdeck.lab.pool import Pool
from bitdeck.lab.run import played_deals
from bitdeck.lab.tally import FIRST_FEW, Tally
from bitdeck.text import _, n_

MOST_MOVES_SHOWN = 12


def show(match: Match, workers: int, records: Path | None, as_json: bool) -> int:
    """Play the match. The result is the command's exit status."""
    archive, tally = Archive(records, match) if records else None, Tally(match)
    report = _report_json if as_json else _report
    with _signals() as caught:
        try:
            _play(tally, workers, archive, lambda: caught)
        except BitdeckError:
            if tally.deals:
                report(tally)
            raise
        report(tally)
    return 0 if tally.complete else 128 + caught[0]


@contextmanager
def _signals() -> Iterator[list[int]]:
    """Ctrl-C is only noted, so that it never strikes in the middle of a record or a sum."""
    caught: list[int] = []
    before = {
        each: signal.signal(each, lambda number, _frame: caught.append(number))
        for each in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield caught
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def _console(stderr: bool = False) -> Console:
    # A file or a pipe has no width to keep to.
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 10_000
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def _play(tally: Tally, workers: int, archive: Archive | None, stopped: Callable[[], object]) -> None:
    match, console, forfeits = tally.match, _console(stderr=True), Counter[int]()
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(_("Seed {seed}", seed=match.seed), total=match.games)
    with bar if sys.stderr.isatty() else nullcontext(), Pool(workers) as pool:
        try:
            for deal in played_deals(match, pool, workers, stopped):
                for game in deal:
                    if archive and game.record:
                        archive.keep(game.game, game.record)
                    if forfeit := game.forfeit:
                        forfeits[forfeit.bot] += 1
                        if forfeits[forfeit.bot] <= FIRST_FEW:
                            console.out(_forfeit(match, forfeit, archive))
                tally.add(deal)
                bar.update(task, completed=tally.games)
        except (WorkerDied, OSError) as error:
            raise BitdeckError(
                _("A process that plays the games has failed. If memory is short, try fewer --workers.")
            ) from error
    for bot, count in sorted(forfeits.items()):
        if count > FIRST_FEW:
            one, more = _names(match)[bot], count - FIRST_FEW
            console.out(
                n_("{bot} forfeited {n} more game.", "{bot} forfeited {n} more games.", more, bot=one)
            )


def _names(match: Match) -> list[str]:
    names = [entrant.name for entrant in match.entrants]
    return [
        f"{name} #{names[:place].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names, start=1)
    ]


def _forfeit(match: Match, forfeit: Forfeit, archive: Archive | None) -> str:
    view, bot = forfeit.view, _names(match)[forfeit.bot]
    legal = [str(move) for move in view.legal()]
    some = legal if len(legal) <= MOST_MOVES_SHOWN else [*legal[:MOST_MOVES_SHOWN], "…"]
    lines = [str(forfeit.fault), "", position(view), _("Legal moves: {moves}", moves="; ".join(some))]
    if archive:
        lines.append(_("Record: {file}", file=archive.file(forfeit.game)))
    heading = _("{bot} forfeits game {game}, in seat {seat}.", bot=bot, game=forfeit.game, seat=view.seat)
    return "\n".join([heading, indent("\n".join(lines), "  "), ""])


def _report_json(tally: Tally) -> None:
    print(json.dumps(tally.facts()))


def _report(tally: Tally) -> None:
    match, console = tally.match, _console()
    rules = [f"{name}={_spelled(value)}" for name, value in match.options.changed().items()]
    heading = [
        " ".join([catalog.game(match.game).title, *rules]),
        n_("{n} game", "{n} games", tally.games),
        _("Seed {seed}", seed=match.seed),
    ]
    console.out(" · ".join(heading))
    if not tally.complete:
        console.out(_("Stopped after {played} of {games} games.", played=tally.games, games=match.games))
    if tally.deals:
        # Alone, nearly everyone gets to the end, so the game's own score is what counts.
        for part in (_game_scores, _scores) if match.seats == 1 else (_scores, _game_scores):
            console.out()
            part(tally, console)


def _spelled(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value).lower()


def _scores(tally: Tally, console: Console) -> None:
    headings = [_("Score"), _("95% interval"), _("Wins"), _("Draws"), _("Losses"), _("Forfeits")]
    rows = [
        [
            *_estimate(each.score.mean, each.score.share_interval(), "0.0%"),
            *map(str, (each.wins, each.draws, each.losses, each.forfeits)),
        ]
        for each in tally.standings
    ]
    console.print(_table(tally.match, headings, rows))


def _game_scores(tally: Tally, console: Console) -> None:
    match = tally.match
    if tally.deals_played_out:
        console.out(_("The mean final score, as the game counts it:"))
        rows = [
            _estimate(each.game_score.mean, each.game_score.interval(), "0.00") for each in tally.standings
        ]
        console.print(_table(match, [_("Mean"), _("95% interval")], rows))
    if left_out := tally.deals - tally.deals_played_out:
        console.out(
            n_(
                "{n} deal with a forfeit has no final score.",
                "{n} deals with a forfeit have no final score.",
                left_out,
            )
        )


def _estimate(mean: float | None, interval: Interval | None, pattern: str) -> list[str]:
    def written(number: float | None) -> str:
        return "" if number is None else format_decimal(number, pattern, locale=text.language())

    return [written(mean), " … ".join(map(written, interval)) if interval else "–"]


def _table(match: Match, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(_("Bot"), overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    for name, row in zip(_names(match), rows, strict=True):
        table.add_row(name, *row)
    return table
