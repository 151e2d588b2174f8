"""What `bitdeck league` shows and writes."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial
from textwrap import indent
from typing import Any

from rich import box
from rich.table import Table

from bitdeck import text
from bitdeck.cli.progress import plain_console, playing, signals
from bitdeck.lab.faults import Fault
from bitdeck.lab.league import feedback, legs, report
from bitdeck.lab.league.journal import Journal
from bitdeck.lab.league.legs import Conditions
from bitdeck.lab.league.machine import scratch_folder
from bitdeck.lab.league.plan import League
from bitdeck.lab.league.results_folder import FEEDBACK, MARKS, PAGE, STUDENTS, WORKBOOK
from bitdeck.lab.league.sandbox import BUBBLEWRAP, Sandbox
from bitdeck.lab.league.season import Season, finished
from bitdeck.lab.league.standings import Standings, games, origin
from bitdeck.lab.league.submissions import Submission
from bitdeck.text import _
from bitdeck.workers.pool import Pool


@contextmanager
def _conditions(league: League, sandbox: Sandbox) -> Iterator[Conditions]:
    with nullcontext() if sandbox.kind == BUBBLEWRAP else scratch_folder() as scratch:
        conditions = Conditions(league.move_seconds, league.megabytes, sandbox, text.language(), scratch)
        legs.check_sandbox(conditions)
        for member in league.members:
            if isinstance(member, Submission) and member.is_yardstick:
                legs.fairly(partial(legs.check_yardstick, member), conditions)
        yield conditions


def show_check(league: League, workers: int, sandbox: Sandbox, as_json: bool) -> int:
    """Try every submission, and write no file. The result is the command's exit status."""
    bots = [each for each in league.members if isinstance(each, Submission)]
    jobs = [(bot.name, partial(legs.check, league.match, bot)) for bot in bots]
    with (
        signals() as caught,
        _conditions(league, sandbox) as conditions,
        playing(plain_console(stderr=True), league.match.seed, len(jobs)) as advance,
        Pool(workers) as pool,
    ):
        problems = {}
        for name, texts in finished(jobs, conditions, pool, lambda: caught):
            problems[name] = texts and str(Fault(*texts))
            advance(len(problems))
    if caught:
        return 128 + caught[0]
    lines = [
        {"name": bot.name, **origin(bot), "problem": problems.get(bot.name, bot.problem)}
        for bot in [*bots, *league.without_bot]
    ]
    facts = {"checked": lines, "left_out": list(league.left_out)}
    print(json.dumps(facts)) if as_json else _report_check(facts)
    return 0


def _report_check(facts: Mapping[str, Any]) -> None:
    console, lines = plain_console(), facts["checked"]
    for each in facts["left_out"]:
        console.out(_("Left out: {rules}", rules=each))
    for line in sorted(lines, key=lambda line: bool(line["problem"])):
        name = report.full_name(line)
        console.out(_("{bot} does not play.", bot=name) if line["problem"] else _("{bot} plays.", bot=name))
        for note in filter(
            None,
            [report.taken(line) if line["not_taken"] else line["sha256"] and line["file"], line["problem"]],
        ):
            console.out(indent(note, "  "))
    working = sum(not line["problem"] for line in lines)
    console.out(_("Submissions that play: {working} of {all}.", working=working, all=len(lines)))


def show(league: League, journal: Journal, workers: int, sandbox: Sandbox, as_json: bool) -> int:
    """Play the league, or the rest of it. The result is the command's exit status."""
    errors = plain_console(stderr=True)
    with signals() as caught, _conditions(league, sandbox) as conditions:
        league = journal.begin(league, sandbox.kind)
        played = _play(league, journal, conditions, workers, lambda: caught)
    if played < league.games:
        errors.out(_("Stopped after {played} of {games} games.", played=played, games=league.games))
        errors.out(_("To go on, run the same command again."))
        return 128 + caught[0]
    facts = Standings(league, journal.done).facts()
    # The files come first, since `| head` ends the command in the middle of what it prints.
    workbook = report.workbook(facts, league, games(league, journal.done))
    journal.folder.write({PAGE: report.html(facts).encode(), WORKBOOK: workbook})
    journal.folder.write(returned := feedback.files(facts, league, journal))
    print(json.dumps(facts)) if as_json else _report(facts)
    page, sheet = journal.folder.path / PAGE, journal.folder.path / WORKBOOK
    errors.out(_("The results are in {page} and {sheet}.", page=page, sheet=sheet))
    pages, sheet = journal.folder.path / STUDENTS, journal.folder.path / MARKS
    errors.out(_("Each student has a page in {pages} and a row in {sheet}.", pages=pages, sheet=sheet))
    if FEEDBACK in returned:
        errors.out(_("To return all pages at once, upload {file}.", file=journal.folder.path / FEEDBACK))
    return 0


def _play(
    league: League, journal: Journal, conditions: Conditions, workers: int, stopped: Callable[[], object]
) -> int:
    console, played = plain_console(stderr=True), 0
    for each in league.left_out:
        console.out(_("Left out: {rules}", rules=each))
    for student in league.without_bot:
        console.out(report.forfeited(student.name, 0))
    for line in map(origin, league.members):
        if line["not_taken"]:
            console.out(report.taken(line))
    console.out(_("{bots} bots play {games} games.", bots=len(league.members), games=league.games))
    if kept := sum(len(leg.deals) for leg in league.legs() if journal.done.get(leg.key)):
        console.out(_("Games kept from earlier runs: {games}.", games=kept))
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
