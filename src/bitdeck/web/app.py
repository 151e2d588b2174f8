"""What the routes share, built from the parts that the server or the site hands in."""

from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from bitdeck.learner.store import LearnerStore
from bitdeck.tables.bot_turns import BotTurns
from bitdeck.tables.crowding import Crowding
from bitdeck.tables.live import LiveTables
from bitdeck.tables.outcome import count_ending
from bitdeck.tables.par import Pars
from bitdeck.tables.presence import Presence
from bitdeck.tables.searcher import RunBlocking, Searcher
from bitdeck.tables.store import TableStore
from bitdeck.tutor.puzzles import Puzzles
from bitdeck.web.settings import Settings

if TYPE_CHECKING:
    from bitdeck.classroom.school import School
    from bitdeck.printing.order import Order


class Printer(Protocol):
    async def run(self, order: "Order", as_preview: bool) -> Any:
        """The order's file or, as a preview, a PNG of each of some pages."""


class App:
    school: "School"  # only the server adds this
    printer: Printer  # the server and the site each add their own

    def __init__(
        self,
        store: TableStore,
        learners: LearnerStore,
        searcher: Searcher,
        run_blocking: RunBlocking,
        settings: Settings,
    ) -> None:
        self.store, self.learners, self.settings = store, learners, settings
        self.searcher, self.run_blocking = searcher, run_blocking
        self.tables = LiveTables(store, partial(count_ending, learners))
        self.bot_turns = BotTurns(self.tables, searcher, run_blocking)
        self.presence, self.pars, self.puzzles = Presence(store), Pars(searcher), Puzzles(Random())
        self.crowding = Crowding()
        self.guests = 0  # pages that other devices have opened, for the connection check
