"""The tables that one process has in play. The store decides; memory only saves reading it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bitdeck import codes
from bitdeck.core.errors import BitdeckError
from bitdeck.problems import Problem
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.store import TableStore
from bitdeck.tables.table import Table

TABLES_IN_MEMORY = 2_000


class LiveTables:
    def __init__(self, store: TableStore, count: Callable[[Table], Awaitable[None]] | None = None) -> None:
        """`count` gets each game that ends in this process, before anybody hears of the end."""
        self.store, self._count = store, count
        self.listeners: list[Callable[[Table], None]] = []  # hear of each version that this process stores
        self._tables: OrderedDict[str, Table] = OrderedDict()
        self._endings: dict[str, asyncio.Task[Table | None]] = {}  # being stored and counted
        self._news: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    async def create(self, new_table: Callable[[], Table]) -> Table:
        table = new_table()
        while not await self.store.create(table):
            table = new_table()
        return self.announce(table)

    def announce(self, table: Table) -> Table:
        """This process has just stored this version."""
        self._remember(table)
        for listener in self.listeners:
            listener(table)
        return table

    async def load(self, code: str) -> Table:
        """The table as it is stored now."""
        table = await self.store.load(code, self._tables.get(code)) if codes.is_table_code(code) else None
        if ending := self._endings.get(code):
            await asyncio.wait([ending])
        if table is None:
            self._tables.pop(code, None)
            self._wake(code)
            raise TableProblem.NO_SUCH_TABLE()
        return self._remember(table)

    async def recent(self, code: str) -> Table:
        """The table as this process last saw it."""
        return self._tables.get(code) or await self.load(code)

    async def change(self, code: str, how: Callable[[Table], Table]) -> Table:
        """Apply a change to the table as it is stored, exactly once, and return when it is committed."""
        table = await self.recent(code)
        while True:
            try:
                changed = how(table)
            except BitdeckError:
                # Another process may have moved on, and the change may suit the table as it is now.
                stale, table = table, await self.load(code)
                if table.version == stale.version:
                    raise
                continue
            if changed is table:
                return table
            if changed.state.over and not table.state.over:
                ending = self._endings[code] = asyncio.create_task(self._end(table, changed))
                ending.add_done_callback(lambda _task: self._endings.pop(code, None))
                # Once the end is stored, it must be counted even if the caller is cancelled.
                if ended := await asyncio.shield(ending):
                    return ended
            elif await self.store.save(table, changed):
                return self.announce(changed)
            table = await self.load(code)

    async def _end(self, old: Table, new: Table) -> Table | None:
        """None if the table has moved on."""
        # A hint makes no new version, so this process may not know of it yet.
        if new.gives_hints and new.people == 1:
            new = replace(new, hinted=await self.store.hinted(new.code))
        if not await self.store.save(old, new):
            return None
        if self._count:
            await self._count(new)
        return self.announce(new)

    async def after(self, code: str, version: int) -> Table:
        """Wait for a later version."""
        while True:
            news = self._news.setdefault(code, asyncio.Event())
            table = await self.recent(code)
            if table.version > version:
                return table
            await news.wait()

    def awaited(self) -> list[str]:
        return list(self._news)

    async def heard_of(self, code: str, version: int | None) -> None:
        """Another process has stored this version, or deleted the table."""
        known = self._tables.get(code)
        if (known or code in self._news) and (not known or version is None or version > known.version):
            with suppress(Problem):
                await self.load(code)

    def _remember(self, table: Table) -> Table:
        known = self._tables.get(table.code)
        if known and known.seed == table.seed and known.version >= table.version:
            table = known
        else:
            self._tables[table.code] = table
            self._wake(table.code)
        self._tables.move_to_end(table.code)
        if len(self._tables) > TABLES_IN_MEMORY:
            self._tables.popitem(last=False)
        return table

    def _wake(self, code: str) -> None:
        if news := self._news.pop(code, None):
            news.set()
