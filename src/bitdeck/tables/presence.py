"""Who is at their table, and who is away. Server processes tell each other through the store."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bitdeck.tables.store import TableStore
from bitdeck.tables.table import Table

AWAY_SECONDS = 12


class Presence:
    def __init__(self, store: TableStore) -> None:
        self.store = store
        self.connections = 0
        self._waiting: Counter[tuple[str, int | None]] = Counter()
        self._seen: set[tuple[str, int]] = set()
        # With the token that was away: whoever has taken the seat since is not.
        self._away: dict[tuple[str, int], str | None] = {}

    def saw(self, code: str, seat: int | None) -> None:
        if seat is not None:
            self._seen.add((code, seat))
            self._away.pop((code, seat), None)

    def connected(self, code: str, seat: int | None) -> int:
        """How many sockets and waiting requests a seat has here, or with None the onlookers."""
        return self._waiting[code, seat]

    @contextmanager
    def waiting(self, code: str, seat: int | None) -> Iterator[None]:
        self.saw(code, seat)
        self._waiting[code, seat] += 1
        self.connections += 1
        try:
            yield
        finally:
            self.connections -= 1
            self._waiting[code, seat] -= 1
            if not self._waiting[code, seat]:
                del self._waiting[code, seat]

    def away(self, table: Table) -> list[int]:
        return [
            number
            for number, seat in enumerate(table.seats)
            if seat.token_hash and not seat.bot and self._away.get((table.code, number)) == seat.token_hash
        ]

    async def exchange(self, *also: str) -> None:
        """Store who was here, and read who is away from the tables that someone waits at, and from `also`."""
        present = self._seen | {(code, seat) for code, seat in self._waiting if seat is not None}
        self._seen = set()
        watched = {*also, *(code for code, _seat in [*self._waiting, *present])}
        absent = await self.store.absent(present, watched, time.time() - AWAY_SECONDS)
        self._away = {place: key for place, key in absent.items() if place not in self._seen}
