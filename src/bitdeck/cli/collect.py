"""`bitdeck collect`."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bitdeck.cli.flags import AsJson
from bitdeck.cli.out_file import write_whole
from bitdeck.core.errors import BadOption, BitdeckError
from bitdeck.text import _

if TYPE_CHECKING:
    from bitdeck.homework.finding import Found
    from bitdeck.homework.results import Results

HELP = _("The hand-ins in these files, as one table.")


def _files(names: list[str]) -> Iterator[str]:
    for name in names:
        if Path(name).is_dir():
            yield from (str(each) for each in sorted(Path(name).rglob("[!.]*")) if each.is_file())
        else:
            yield name


def _found_in(names: list[str]) -> "Found":
    from bitdeck.homework.finding import MOST_BYTES, Found

    found = Found()
    for name in _files(names):
        try:
            with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
                found.add(_("standard input") if name == "-" else name, file.read(MOST_BYTES + 1))
        except OSError as error:
            cause = _("The file cannot be read: {cause}", cause=error.strerror)
            raise BitdeckError(f"{name}: {cause}") from error
        except BitdeckError as error:
            raise BitdeckError(f"{name}: {error}") from error
    return found


def _show(results: "Results") -> None:
    from rich.cells import cell_len

    from bitdeck.homework.results import HomeworkResults

    _title, heads, rows = results.sheets()[0]
    print(results.title)
    if isinstance(results, HomeworkResults):  # The parts' titles are too long to head columns.
        parts = range(1, len(results.homework.parts) + 1)
        print(*(f"  {number}: {heads[2 + number]}" for number in parts), sep="\n")
        heads = [*heads[:3], *map(str, parts), heads[-1]]
    lines = [heads, *(["–" if cell is None else str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        print("  ".join(cells).rstrip())
    print()


def collect(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help=_("Texts, mails, zip files or folders; - is standard input.")),
    ],
    out: Annotated[Path | None, typer.Option(metavar="FILE.xlsx", help=_("The file to write."))] = None,
    as_json: AsJson = False,
) -> None:
    from bitdeck.classroom.spreadsheet import spreadsheet
    from bitdeck.homework.results import sheets_of, sorted_out

    if out and out.suffix.lower() != ".xlsx":
        raise BadOption(_("The name of a spreadsheet must end in .xlsx."))
    found = _found_in(files)
    tables = sorted_out(found.hand_ins)
    if out and tables:
        write_whole(out, spreadsheet(sheets_of(tables)))
    if as_json:
        pupils = [each for table in tables for each in table.facts()]
        print(json.dumps({"pupils": pupils, "unread": [each._asdict() for each in found.unread]}))
    elif tables:
        for table in tables:
            _show(table)
        print(_("The score is for practice: it is counted on the pupil's own device, and can be forged."))
    for each in found.unread:
        print(each, file=sys.stderr)
    if not tables and (out or not any(each.near for each in found.unread)):
        raise BitdeckError(_("There is no hand-in to make a table of."))
