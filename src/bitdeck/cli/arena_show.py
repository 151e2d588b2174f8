"""What `bitdeck arena` shows: progress and forfeits while the match runs, then the result."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from textwrap import indent

from babel.numbers import format_decimal
from rich import box
from rich.console import Console
from rich.table import Table

from bitdeck import catalog, text
from bitdeck.cli.progress import plain_console, playing, signals
from bitdeck.core.errors import BitdeckError
from bitdeck.core.options import spelled
from bitdeck.lab.archive import Archive
from bitdeck.lab.intervals import Interval
from bitdeck.lab.match import Forfeit, Match
from bitdeck.lab.report import fine_percent
from bitdeck.lab.run import played_deals
from bitdeck.lab.tally import FIRST_FEW, Tally
from bitdeck.text import _, n_
from bitdeck.workers.pool import Pool

MOST_MOVES_SHOWN = 12


def show(match: Match, workers: int, records: Path | None, as_json: bool) -> int:
    """Play the match. The result is the command's exit status."""
    archive, tally = Archive(records, match) if records else None, Tally(match)
    report = _report_json if as_json else _report
    with signals() as caught:
        try:
            _play(tally, workers, archive, lambda: caught)
        except BitdeckError:
            if tally.deals:
                report(tally)
            raise
        report(tally)
    return 0 if tally.complete else 128 + caught[0]


def _play(tally: Tally, workers: int, archive: Archive | None, stopped: Callable[[], object]) -> None:
    match, console, forfeits = tally.match, plain_console(stderr=True), Counter[int]()
    with playing(console, match.seed, match.games) as advance, Pool(workers) as pool:
        for deal in played_deals(match, pool, workers, stopped):
            for game in deal:
                if archive and game.record:
                    archive.keep(game.game, game.record)
                if forfeit := game.forfeit:
                    forfeits[forfeit.bot] += 1
                    if forfeits[forfeit.bot] <= FIRST_FEW:
                        console.out(_forfeit(match, forfeit, archive))
            tally.add(deal)
            advance(tally.games)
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
    lines = [str(forfeit.fault), "", catalog.sketch(view), _("Legal moves: {moves}", moves="; ".join(some))]
    if archive:
        lines.append(_("Record: {file}", file=archive.file(forfeit.game)))
    heading = _("{bot} forfeits game {game}, in seat {seat}.", bot=bot, game=forfeit.game, seat=view.seat)
    return "\n".join([heading, indent("\n".join(lines), "  "), ""])


def _report_json(tally: Tally) -> None:
    print(json.dumps(tally.facts()))


def _report(tally: Tally) -> None:
    match, console = tally.match, plain_console()
    rules = [f"{name}={spelled(value)}" for name, value in match.options.changed().items()]
    heading = [
        " ".join([catalog.game(match.game).title, *rules]),
        n_("{n} game", "{n} games", tally.games),
        _("Seed {seed}", seed=match.seed),
    ]
    console.out(" · ".join(heading))
    if not tally.complete:
        console.out(_("Stopped after {played} of {games} games.", played=tally.games, games=match.games))
    if tally.deals:
        # In solitaire nearly every game is won, so the game's own score comes first.
        for part in (_game_scores, _scores) if match.seats == 1 else (_scores, _game_scores):
            console.out()
            part(tally, console)


def _scores(tally: Tally, console: Console) -> None:
    headings = [_("Score"), _("95% interval"), _("Wins"), _("Draws"), _("Losses"), _("Forfeits")]
    rows = [
        [
            *_estimate(each.score.mean, each.score.share_interval(), fine_percent),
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
            _estimate(each.game_score.mean, each.game_score.interval(), _points) for each in tally.standings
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


def _points(number: float) -> str:
    return format_decimal(number, "0.00", locale=text.language())


def _estimate(mean: float | None, interval: Interval | None, written: Callable[[float], str]) -> list[str]:
    return ["" if mean is None else written(mean), " … ".join(map(written, interval)) if interval else "–"]


def _table(match: Match, headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column(_("Bot"), overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    for name, row in zip(_names(match), rows, strict=True):
        table.add_row(name, *row)
    return table
