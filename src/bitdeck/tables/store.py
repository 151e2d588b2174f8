"""Where tables are kept: the server's database, or the site's browser."""

from collections.abc import Collection
from typing import Protocol

from bitdeck.core.errors import IllegalMove
from bitdeck.tables.table import Table


class TableStore(Protocol):
    """What a method changes is safely stored when it returns."""

    async def create(self, table: Table) -> bool:
        """False if its code is in use."""

    async def save(self, old: Table, new: Table) -> bool:
        """False, with nothing stored, if the table is no longer at the old version."""

    async def load(self, code: str, known: Table | None = None) -> Table | None:
        """The table as stored. Only what has happened since `known` needs to be read."""

    async def record(self, code: str) -> list[tuple[str, int]]:
        """Every move, with the version that added it."""

    async def note_refusal(self, table: Table, seat: int, error: IllegalMove) -> None:
        """The same attempt in the same position is kept once."""

    async def note_hint(self, code: str) -> None:
        """The version stays as it is, so that the move which follows the hint is not stale."""

    async def hinted(self, code: str) -> bool: ...

    async def refused(self, code: str, seat: int) -> list[tuple[int, str]]:
        """A seat's refused attempts, each after so many moves of the record."""

    async def absent(
        self, present: Collection[tuple[str, int]], codes: Collection[str], since: float
    ) -> dict[tuple[str, int], str | None]:
        """Note who is present. Give the token's hash of each seat at these tables not seen since then."""
