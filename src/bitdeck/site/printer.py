"""Printing on the site. Its typst is fetched only for someone who prints."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from bitdeck.problems import Problem
from bitdeck.text import _

if TYPE_CHECKING:
    from bitdeck.printing.order import Order


@dataclass
class BrowserPrinter:
    typeset: Callable[[str, int], Awaitable[Any]]  # gives a job's files, or none if it failed

    async def run(self, order: "Order", as_preview: bool) -> Any:
        from bitdeck.printing.job import job_for, one_file

        files = [file.to_bytes() for file in await self.typeset(*job_for(order, as_preview))]
        if not files:
            raise Problem(
                "cannot_print",
                503,
                _("The pages could not be made. Check the network and try again, or choose fewer pages."),
            )
        return files if as_preview else one_file(order, files)
