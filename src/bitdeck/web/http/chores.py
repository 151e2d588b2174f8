"""What a server does in the background, whatever the players do."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bitdeck.chores import every
from bitdeck.problems import Problem
from bitdeck.storage.learners import SqlLearners
from bitdeck.storage.tables import SqlTables
from bitdeck.tables.crowding import LOOK_SECONDS
from bitdeck.web.app import App

# The process that stored a move calls the bot. Any other does once that is so long overdue.
BOT_GRACE_SECONDS = 1


async def _catch_up(app: App, store: SqlTables) -> None:
    """Find what no notice told of: a deleted table, or a move by a second server on one SQLite file."""
    if awaited := app.tables.awaited():
        versions = await store.versions(awaited)
        for code in awaited:
            await app.tables.heard_of(code, versions.get(code))


async def _measure_crowding(app: App, store: SqlTables) -> None:
    """Queue up as a move does: for the event loop, and for the database."""
    due = time.monotonic() + LOOK_SECONDS
    await asyncio.sleep(LOOK_SECONDS)
    await store.database.run(lambda: None)
    app.crowding.note(time.monotonic() - due, app.presence.connections)


async def _listen(app: App, store: SqlTables) -> None:
    # Side by side, or every table would wait for the others to be read.
    async with asyncio.TaskGroup() as readings:
        async for notice in store.notices():
            if notice:
                readings.create_task(app.tables.heard_of(*notice))
            else:
                with suppress(Problem):
                    await _catch_up(app, store)


@asynccontextmanager
async def chores(app: App, store: SqlTables, learners: SqlLearners) -> AsyncIterator[None]:
    keep_seconds = app.settings.keep_days * 24 * 3600

    async def call_overdue_bots() -> None:
        for code in await store.bots_due(time.time() - BOT_GRACE_SECONDS):
            app.bot_turns.call(await app.tables.load(code), late=True)

    loops = [
        *app.school.chores(),
        every(1, call_overdue_bots),
        every(3, app.presence.exchange),
        every(2, lambda: _catch_up(app, store)),
        every(0, lambda: _measure_crowding(app, store)),
        every(min(keep_seconds / 4, 60), lambda: store.delete_idle(time.time() - keep_seconds)),
        every(3600, learners.delete_idle),
        *([every(0.5, lambda: _listen(app, store))] if store.database.shared else []),
    ]
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
