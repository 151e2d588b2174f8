"""Collecting results. Nothing is stored: the teacher's device keeps the hand-ins, and sends them along.

What reads them is imported late, since the site would start more slowly with it.
"""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from bitdeck.deals.deal import Deal
from bitdeck.packing import BadLink
from bitdeck.render.templates import fragment
from bitdeck.text import _
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes, download, not_found

if TYPE_CHECKING:
    from bitdeck.homework.results import Results

routes = Routes()


@dataclass
class Collected:
    words: list[str] = field(metadata={"description": "Of the hand-ins, as `find` gave them."})
    names: str = field(default="", metadata={"max_length": 20_000, "description": "The class's list."})
    table: str = field(default="", metadata={"description": "The one to show; by default, the newest."})
    latest: str = field(default="", metadata={"description": "A word whose table is to be shown instead."})


@dataclass
class Finds:
    words: list[str]
    unread: list[str]
    pictures: list[list[str]] = field(metadata={"description": "For the site to scan: name and base64."})


@dataclass
class Shown:
    table: str
    words: list[str] = field(metadata={"description": "Those in this table."})
    latest: str = field(metadata={"description": "A line about the `latest` hand-in."})
    unread: dict[str, str] = field(metadata={"description": "By word, why it cannot be read."})
    picture: str


@routes.get("/collect")
async def collecting_page(call: Call) -> Reply:
    return call.page("collect.html", deal=None)


@routes.post("/api/collect/find")
async def find_hand_ins(call: Call, file: Annotated[str, {"max_length": 1000}] = "") -> Finds:
    """Find the hand-ins in the body, which is pasted text or a file with this name."""
    from bitdeck.homework.finding import Found

    rates.REPLAYS.spend(call.caller)
    found = Found(can_scan=call.app.settings.can.scan_codes)
    await call.app.run_blocking(found.add, file, call.body)
    pictures = [[name, b64encode(content).decode()] for name, content in found.pictures]
    return Finds(list(found.hand_ins), list(map(str, found.unread)), pictures)


def _read(collected: Collected) -> tuple[list["Results"], "Results | None", dict[str, str]]:
    """All tables, the one that is asked for, and what is wrong with the words that are in none."""
    from bitdeck.homework.finding import check_number
    from bitdeck.homework.hand_in import read_hand_in
    from bitdeck.homework.results import sorted_out

    check_number(len(collected.words))
    hand_ins, unread = {}, {}
    for word in collected.words:
        try:
            hand_ins[word] = read_hand_in(word)
        except BadLink as error:
            unread[word] = str(error)
    tables = sorted_out(hand_ins)
    wanted = [each for each in tables if collected.latest in each.hand_ins]
    wanted += [each for each in tables if each.key == collected.table]
    return tables, next(iter(wanted + tables[::-1]), None), unread


def _shown(collected: Collected, only_round: Deal | None) -> Shown:
    from bitdeck.homework import roll
    from bitdeck.homework.results import RoundResults

    tables, table, unread = _read(collected)
    latest = table and table.hand_ins.get(collected.latest)
    news = f"✓ {latest.name}" if latest else ""
    if only_round:
        table = next((each for each in tables if each.key == only_round.link), RoundResults(only_round, {}))
        if latest and collected.latest not in table.hand_ins:
            news = _(
                "{name}: this is no game of this round. It is kept under “Collect results”.", name=latest.name
            )
    if not table:
        return Shown("", [], "", unread, "")
    picture = fragment(
        "collected.html",
        tables=[] if only_round else tables,
        table=table,
        is_round=isinstance(table, RoundResults),
        absent=roll.missing(collected.names, table.typed_names),
        has_list=bool(collected.names.strip()),
        latest=collected.latest,
    )
    return Shown(table.key, list(table.hand_ins), news, unread, picture)


@routes.post("/api/collect/table")
async def show_table(call: Call, collected: Collected, deal: str = "") -> Shown:
    """The hand-ins' table, as HTML. With the link of a `deal`, it is that round's ranking."""
    rates.REPLAYS.spend(call.caller)
    return await call.app.run_blocking(_shown, collected, Deal.of_link(deal) if deal else None)


def _workbook(collected: Collected) -> Reply:
    from bitdeck.classroom.spreadsheet import XLSX, spreadsheet
    from bitdeck.homework import roll
    from bitdeck.homework.results import sheets_of

    if not (table := _read(collected)[1]):
        raise not_found()
    book = spreadsheet(sheets_of([table], roll.missing(collected.names, table.typed_names)))
    name = "-".join(re.findall("[a-z0-9]+", roll.plainly(table.title))) or "results"
    return download(book, XLSX, f"bitdeck-{name}.xlsx")


@routes.post("/api/collect/workbook")
async def save_table(call: Call, collected: Collected) -> Reply:
    """The hand-ins' table, as a spreadsheet."""
    rates.REPLAYS.spend(call.caller)
    return await call.app.run_blocking(_workbook, collected)
