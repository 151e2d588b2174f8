"""`bitdeck exercise`."""

import json
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bitdeck.cli.flags import AsJson
from bitdeck.cli.printing import Title, print_order
from bitdeck.core.errors import BitdeckError
from bitdeck.text import _

if TYPE_CHECKING:
    from bitdeck.course.logic.own.exercise import OwnExercise

HELP = _("An exercise of your own, from terms or a truth table.")
MOST_BYTES = 64 * 1024  # more than the longest table, so the readers refuse what is cut off


def _typed(source: str) -> str:
    from bitdeck.classroom.plans import text_of

    return text_of(sys.stdin.buffer.read(MOST_BYTES)) if source == "-" else source


def _settable(facts: dict[str, str]) -> "OwnExercise":
    """If `ask` is not given and no circuit fits on the bench, the term is asked, or else the table."""
    from bitdeck.course.logic.own.exercise import TABLE, TERM, BadExercise, OwnExercise
    from bitdeck.course.logic.own.task import solvable

    wanted = OwnExercise.read(facts)
    try:
        return solvable(wanted)
    except BadExercise:
        for ask in () if "ask" in facts else (TERM, TABLE):
            with suppress(BadExercise):
                return solvable(OwnExercise.read(facts | {"ask": ask}))
        raise


def exercise(
    source: Annotated[
        str, typer.Argument(metavar="TEXT", help=_("Terms or a truth table, or - for standard input."))
    ],
    gates: Annotated[str | None, typer.Option(metavar="AND,OR,NOT", help=_("Allowed gates"))] = None,
    ask: Annotated[str, typer.Option(metavar="circuit|table|term", help=_("What is asked"))] = "",
    given: Annotated[
        str, typer.Option(metavar="table|term|circuit|text", help=_("What pupils are given"))
    ] = "",
    title: Title = "",
    text: Annotated[str, typer.Option(help=_("A few sentences for your pupils"))] = "",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=_("Also write its worksheet and key, as PDF."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    from bitdeck.circuits.solving import fewest
    from bitdeck.circuits.term_reader import BadTerm
    from bitdeck.course.logic.own.task import effort
    from bitdeck.printing.order import Order
    from bitdeck.tutor.own import link_of

    said = {"terms": _typed(source), "ask": ask, "given": given, "title": title, "text": text}
    facts = {key: value for key, value in said.items() if value} | ({} if gates is None else {"gates": gates})
    try:
        own = _settable(facts)
    except BadTerm as error:
        raise BitdeckError(f"{error}\n{error.pointed}") from error
    table, path = own.table, f"/p/{link_of(own)}"
    if out:
        with redirect_stdout(sys.stderr):
            print_order(
                Order.read("digitalo", "worksheet", {"versions": "1"}, {"tasks": ""}, "", "", [path]),
                out,
                "",
                "",
            )
    found = fewest(table, own.gates, own.circuit)
    if as_json:
        names, rows = {"inputs": table.switches, "outputs": table.lamps}, list(map(table.lit, table.rows))
        print(json.dumps(names | {"table": rows, "fewest": found.count, "ask": own.ask, "path": path}))
        return
    widths = list(map(len, table.switches + table.lamps))
    lines = (
        "  ".join(map(str.center, line.split("\t"), widths)).rstrip() for line in str(table).splitlines()
    )
    task = " ".join(filter(None, [own.text, own.request, effort(found)]))
    link = _("Add this to the address of your Bitdeck; on a site, after a #:") + f"\n{path}"
    print(*filter(None, [own.title, own.terms, "\n".join(lines), task, link]), sep="\n\n")
