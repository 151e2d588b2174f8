"""Printing on the site. Its Python and its typst are fetched only for someone who prints."""

from typing import TYPE_CHECKING, Any, Protocol

from bitdeck.problems import Problem
from bitdeck.text import _
from bitdeck.web.routing import Routes

if TYPE_CHECKING:
    from bitdeck.printing.order import Order


class Printing(Protocol):
    """What `static/worker.js` hands in."""

    async def load(self) -> bool:
        """Fetch and unpack printing's Python."""

    async def typeset(self, data: str, ppi: int) -> Any:
        """A job's files; none if it failed."""


def _failed() -> Problem:
    message = _("The pages could not be made. Check the network and try again, or choose fewer pages.")
    return Problem("cannot_print", 503, message)


class BrowserPrinter:
    def __init__(self, printing: Printing) -> None:
        self._printing, self._loaded = printing, False

    async def routes(self) -> Routes:
        if not self._loaded:
            if not await self._printing.load():
                raise _failed()
            self._loaded = True
        from bitdeck.web.printing.routes import routes

        return routes

    async def run(self, order: "Order", as_preview: bool) -> Any:
        from bitdeck.printing.job import job_for, one_file

        files = [file.to_bytes() for file in await self._printing.typeset(*job_for(order, as_preview))]
        if not files:
            raise _failed()
        return files if as_preview else one_file(order, files)
