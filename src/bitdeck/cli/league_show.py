"""What `bitdeck league` shows and writes."""

import json
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from textwrap import indent
from typing import Any

from rich import box
from rich.table import Table

from bitdeck import text
from bitdeck.cli.progress import plain_console, playing, signals
from bitdeck.lab.league import legs, report
from bitdeck.lab.league.journal import Journal
from bitdeck.lab.league.legs import Conditions
from bitdeck.lab.league.machine import scratch_folder
from bitdeck.lab.league.plan import League
from bitdeck.lab.league.results_folder import PAGE, WORKBOOK
from bitdeck.lab.league.sandbox import BUBBLEWRAP, Sandbox
from bitdeck.lab.league.season import Season
from bitdeck.lab.league.standings import Standings, games
from bitdeck.lab.league.submissions import Submission
from bitdeck.text import _
from bitdeck.workers.pool import Pool


def show(league: League, journal: Journal, workers: int, sandbox: Sandbox, as_json: bool) -> int:
    """Play the league, or the rest of it. The result is the command's exit status."""
    errors = plain_console(stderr=True)
    with signals() as caught, nullcontext() if sandbox.kind == BUBBLEWRAP else scratch_folder() as scratch:
        conditions = Conditions(league.move_seconds, league.megabytes, sandbox, text.language(), scratch)
        legs.check_sandbox(conditions)
        for member in league.members:
            if isinstance(member, Submission) and member.is_yardstick:
                legs.fairly(partial(legs.check_yardstick, member), conditions)
        journal.begin(league.facts(), sandbox.kind)
        played = _play(league, journal, conditions, workers, lambda: caught)
    if played < league.games:
        errors.out(_("Stopped after {played} of {games} games.", played=played, games=league.games))
        errors.out(_("To go on, run the same command again."))
        return 128 + caught[0]
    facts = Standings(league, journal.done).facts()
    print(json.dumps(facts)) if as_json else _report(facts)
    workbook = report.workbook(facts, league, games(league, journal.done))
    journal.folder.write({PAGE: report.html(facts).encode(), WORKBOOK: workbook})
    page, sheet = journal.folder.path / PAGE, journal.folder.path / WORKBOOK
    errors.out(_("The results are in {page} and {sheet}.", page=page, sheet=sheet))
    return 0


def _play(
    league: League, journal: Journal, conditions: Conditions, workers: int, stopped: Callable[[], object]
) -> int:
    console, played = plain_console(stderr=True), 0
    for each in league.left_out:
        console.out(_("Left out: {rules}", rules=each))
    for student in league.without_bot:
        console.out(report.forfeited(student.name, 0))
    console.out(_("{bots} bots play {games} games.", bots=len(league.members), games=league.games))
    with playing(console, league.match.seed, league.games) as advance, Pool(workers) as pool:
        season = Season(league, journal, conditions, pool, stopped)
        # Said at once, so that the lecturer can stop and mend what is only a slip.
        for absent in season.try_out():
            console.out(_("{bot} forfeits every game.", bot=absent.name))
            console.out(indent(str(absent.fault), "  "))
        for played in season.play():
            advance(played)
    return played


def _report(facts: Mapping[str, Any]) -> None:
    (headings, *rows), console = report.rows(facts), plain_console()
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(headings):
        table.add_column(heading, justify="left" if column == 1 else "right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console.print(report.title(facts), "", table, "", *report.method(facts), sep="\n")
    for line in facts["ranking"]:
        for each in line["reasons"]:
            console.out(
                "", report.forfeited(line["name"], each["games"]), indent(each["reason"], "  "), sep="\n"
            )
