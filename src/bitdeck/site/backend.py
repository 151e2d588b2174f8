"""The app with no server: it answers the page's requests in the browser's worker."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from importlib import import_module
from typing import Any, Protocol, TypeVar
from urllib.parse import parse_qsl, unquote

from bitdeck import text
from bitdeck.chores import every, first_of
from bitdeck.core.errors import BitdeckError
from bitdeck.core.options import by_label
from bitdeck.core.state import View
from bitdeck.draw import symbols
from bitdeck.problems import Problem
from bitdeck.site.arguments import arguments
from bitdeck.site.printer import BrowserPrinter
from bitdeck.site.routes import routes
from bitdeck.site.stores import BrowserLearner, BrowserTables, Storage
from bitdeck.text import _
from bitdeck.web import features
from bitdeck.web.app import App
from bitdeck.web.routing import Call, Reply, as_events, as_json, not_found, past_punctuation
from bitdeck.web.settings import Settings

T = TypeVar("T")
_PRINTING = "bitdeck.web.printing.routes"
# A first visit does without these modules. Each lies in this folder of the app's until a request needs it.
_FETCHED_LATE = {
    _PRINTING: "print",
    "xlsxwriter": "collecting",
    "segno": "later",
    "confusable_homoglyphs": "later",
}


class Worker(Protocol):
    """What `static/worker.js` hands in."""

    async def load(self, folder: str) -> bool:
        """Fetch and unpack the Python in this folder."""

    async def typeset(self, data: str, ppi: int) -> Any: ...


async def in_turn(function: Callable[..., T], /, *arguments: Any) -> T:
    """The worker has one thread, so the answers that are ready go out before slow work begins."""
    await asyncio.sleep(0.02)
    return function(*arguments)


class InPlace:
    """The site's `Searcher`. Its kernels are compiled already, so there is nothing to start early."""

    low_priority = staticmethod(in_turn)

    async def run(self, function: Callable[[View[Any], float], T], view: View[Any]) -> T:
        return await in_turn(function, view, 1.0)

    def prepare(self, game: str) -> None:
        pass


def _pattern(path: str) -> str:
    return re.sub(r"{(\w+)(:path)?}", lambda part: f"(?P<{part[1]}>{'.' if part[2] else '[^/]'}+)", path)


class Backend:
    def __init__(self, storage: Storage, worker: Worker, folder: str, server: str = "") -> None:
        settings = Settings(database="", site_folder=folder, server=server)
        self.app = App(BrowserTables(storage), BrowserLearner(storage), InPlace(), in_turn, settings)
        self._worker = worker
        self.app.printer = BrowserPrinter(lambda *job: worker.typeset(*job))

    async def watch_tables(self) -> None:
        """For a move in another tab, and for a bot whose turn a reload has cut short."""

        async def look() -> None:
            for code in self.app.tables.awaited():
                self.app.bot_turns.call(await self.app.tables.load(code))

        await every(0.5, look)

    async def serve(
        self,
        request: str,
        body: Any,
        write: Callable[[str | bytes], object],
        gone: Callable[[], Awaitable[object]],
    ) -> None:
        """Write the answer's status and headers as JSON, and then its body, in one piece or several."""
        asked = json.loads(request)
        query = parse_qsl(asked["query"], keep_blank_values=True)
        call = Call(
            self.app,
            unquote(asked["path"]),
            dict(query),
            asked["headers"],
            {},
            body.to_bytes() if body else b"",
            "#/",
            gone,
        )
        with text.speaking(asked["lang"]), symbols.drawn_in(asked["symbols"]), by_label(True):
            try:
                onward = past_punctuation(asked["method"], call.path, asked["query"])
                answer = onward or await self._answer(asked["method"], call, query)
            except BitdeckError as error:
                answer = call.refuse(error)

            async def stream(events: AsyncIterator[object]) -> None:
                async for event in as_events(events):
                    write(event)

            if isinstance(answer, AsyncIterator):
                write(as_json({"status": 200}))
                return await first_of(stream(answer), gone())
            reply = answer if isinstance(answer, Reply) else Reply(as_json(answer), "application/json")
            write(
                as_json(
                    {"status": reply.status, "headers": reply.headers | {"content-type": reply.media_type}}
                )
            )
            write(reply.content)
            return None

    async def _answer(self, method: str, call: Call, query: list[tuple[str, str]]) -> Any:
        """A route that misses a module has stored nothing yet, so it can run again."""
        try:
            return await self._run_route(method, call, query)
        except ModuleNotFoundError as missing:
            if missing.name not in _FETCHED_LATE:
                raise
            if not await self._worker.load(_FETCHED_LATE[missing.name]):
                message = _(
                    "This part of Bitdeck could not be loaded. Check the network, then reload the page."
                )
                raise Problem("cannot_load", 503, message) from missing
        return await self._run_route(method, call, query)

    async def _run_route(self, method: str, call: Call, query: list[tuple[str, str]]) -> Any:
        printing = call.path.startswith("/print/")
        for route in import_module(_PRINTING).routes if printing else [*routes, *features.ROUTES]:
            if route.method == method and (found := re.fullmatch(_pattern(route.path), call.path)):
                return await route.handler(
                    call, **arguments(route, [*query, *found.groupdict().items()], call.body)
                )
        raise not_found()
