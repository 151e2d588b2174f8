"""Tables and progress in the browser's storage. The formats are in docs/reference/formats.md."""

import json
from collections.abc import Callable, Collection
from dataclasses import asdict, replace
from typing import Any, Protocol, TypeVar

from bitdeck import catalog
from bitdeck.core.errors import IllegalMove
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import damaged_at
from bitdeck.learner.store import changed
from bitdeck.problems import Problem
from bitdeck.tables.table import Offer, Seat, Table, TableSettings
from bitdeck.text import _

T = TypeVar("T")
Entry = dict[str, Any]

FORMAT = 1
MOST_TABLES, MOST_REFUSALS = 30, 100
# What an entry that someone has tampered with can raise as it is read.
_DAMAGED = ValueError, TypeError, LookupError, AttributeError


class Storage(Protocol):
    """The page's storage, which all its tabs share. Values are JSON, and `null` where there is none."""

    async def read(self, key: str) -> str: ...

    async def swap(self, key: str, old: str, new: str) -> bool:
        """False, with nothing written, if the value is no longer the old one."""


def _entry(stored: str) -> Entry:
    try:
        found = json.loads(stored)
    except ValueError:
        return {}
    if not (isinstance(found, dict) and isinstance(found.get("format"), int)):
        return {}
    if found["format"] > FORMAT:
        raise Problem("later_format", 409, _("A later Bitdeck has stored this. Reload the page."))
    return found


async def _change(storage: Storage, key: str, how: Callable[[Entry], T]) -> T:
    """Let a function change an entry in place; again, if another tab got there first."""
    while True:
        entry = _entry(stored := await storage.read(key))
        before, result = json.dumps(entry), how(entry)
        if json.dumps(entry) == before or await storage.swap(
            key, stored, json.dumps(entry | {"format": FORMAT})
        ):
            return result


def _written(table: Table, moves: list[Any]) -> Entry:
    kept = moves[: table.length - len(table.added)]
    plain = "seed", "host_hash", "lots", "version", "takebacks", "rematch", "offer"
    return {name: getattr(table, name) for name in plain} | {
        "game": table.state.game,
        "options": table.state.board.options.changed(),
        "settings": table.settings._asdict(),
        "seats": list(map(asdict, table.seats)),
        "resigned": table.state.resigned,
        "moves": kept + [[move, table.version] for move in table.added],
    }


def _read(code: str, entry: Entry) -> Table:
    table = Table(
        code,
        entry["seed"],
        entry["host_hash"],
        TableSettings(**entry["settings"]),
        entry["lots"] and tuple(entry["lots"]),
        tuple(Seat(**seat) for seat in entry["seats"]),
        catalog.start(entry["game"], **entry["options"]),
        entry["version"],
        entry["takebacks"],
        entry["rematch"],
        entry["offer"] and Offer(*entry["offer"]),
        entry.get("hinted", False),
    ).replayed(entry["moves"])
    return table if entry["resigned"] is None else replace(table, state=table.state.resign(entry["resigned"]))


class BrowserTables:
    """The site's `TableStore`."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def _entry(self, code: str) -> Entry:
        return _entry(await self._storage.read(f"site:table:{code}"))

    async def create(self, table: Table) -> bool:
        new = json.dumps(_written(table, []) | {"format": FORMAT})
        await self._keep(table)
        return await self._storage.swap(f"site:table:{table.code}", "null", new)

    async def _keep(self, table: Table) -> None:
        """The tables that were played at last stay, since a browser has little room.

        Daily deals have a list of their own, since a dropped one would be dealt afresh.
        """
        own, other = ("dailies", "codes") if table.day else ("codes", "dailies")

        def put_first(entry: Entry) -> list[str]:
            known: Entry = {
                name: entry[name] if isinstance(entry.get(name), list) else [] for name in (own, other)
            }
            codes = list(dict.fromkeys(map(str, [table.code, *known[own]])))
            entry[own], entry[other] = (
                codes[:MOST_TABLES],
                [each for each in known[other] if each != table.code],
            )
            return codes[MOST_TABLES:]

        for old in await _change(self._storage, "site:tables", put_first):
            await self._storage.swap(key := f"site:table:{old}", await self._storage.read(key), "null")

    async def save(self, old: Table, new: Table) -> bool:
        def advance(entry: Entry) -> bool:
            if current := entry.get("version") == old.version:
                entry |= _written(new, entry["moves"])
            return bool(current)

        return await _change(self._storage, f"site:table:{old.code}", advance)

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        entry = await self._entry(code)
        if known and known.version == entry.get("version"):
            return known
        try:
            table = _read(code, entry)
        except _DAMAGED:
            return None
        await self._keep(table)
        return table

    async def record(self, code: str) -> list[tuple[str, int]]:
        return [(move, version) for move, version in (await self._entry(code)).get("moves", ())]

    async def note_refusal(self, table: Table, seat: int, error: IllegalMove) -> None:
        def add(entry: Entry) -> None:
            refusals, new = entry.setdefault("refusals", []), [seat, table.length, str(error.move)]
            if new not in refusals and len(refusals) < MOST_REFUSALS:
                refusals.append(new)

        await _change(self._storage, f"site:table:{table.code}", add)

    async def note_hint(self, code: str) -> None:
        await _change(self._storage, f"site:table:{code}", lambda entry: entry.update(hinted=True))

    async def hinted(self, code: str) -> bool:
        return bool((await self._entry(code)).get("hinted"))

    async def refused(self, code: str, seat: int) -> list[tuple[int, str]]:
        return [
            (after, move) for who, after, move in (await self._entry(code)).get("refusals", ()) if who == seat
        ]

    async def absent(
        self, present: Collection[tuple[str, int]], codes: Collection[str], since: float
    ) -> dict[tuple[str, int], str | None]:
        """All who play on one device are there."""
        return {}


class BrowserLearner:
    """The site's `LearnerStore`. A device has one learner, whatever the code."""

    KEY = "site:progress"

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def create(self) -> str:
        return "THIS"

    async def change(self, key: str, how: Callable[[Progress], T]) -> T:
        while True:
            stored = await self._storage.read(self.KEY)
            entry = {"format": FORMAT, "progress": {}} if stored == "null" else _entry(stored)
            if "progress" not in entry:
                raise damaged_at("progress")
            answer, progress = changed(entry["progress"], how)
            new = json.dumps(entry | {"progress": progress})
            if progress == entry["progress"] or await self._storage.swap(self.KEY, stored, new):
                return answer

    async def join(self, key: str, other: str) -> None:
        pass

    async def erase(self, key: str) -> None:
        await self._storage.swap(self.KEY, await self._storage.read(self.KEY), "null")
