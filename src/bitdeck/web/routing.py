"""Routes as plain functions, so that FastAPI and the site's worker can both call them.

A route takes a `Call` first. Its other parameters come from the path, from the query or, for a dataclass or
a dict, from the JSON body. Limits are written in pydantic's words: as a dict in `Annotated` for the query,
and as a field's `metadata` for the body. It gives a `Reply`, events to stream, or anything else as JSON.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlencode

from bitdeck import catalog
from bitdeck.chores import first_of
from bitdeck.core.errors import BitdeckError, UnknownName
from bitdeck.core.options import Options
from bitdeck.plugin.game import Game
from bitdeck.problems import Problem, body_of, status_of
from bitdeck.render.templates import fragment
from bitdeck.text import _, quoted
from bitdeck.web.app import App

T = TypeVar("T")
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
STRICT: dict[str, object] = {"strict": True}

_MARKS = ".,;:!?)]}>*'\" \u00a0…“”\u2018\u2019«»\u203a"
_MARK = "|".join(re.escape(form) for mark in _MARKS for form in (mark, quote(mark, safe="")))
# With a limit, since the search would otherwise take quadratic time on an address of nothing but marks.
_PUNCTUATION = re.compile(f"(?:{_MARK}){{1,8}}$", re.IGNORECASE)
# Parameters whose values may well end in a mark.
_FREE_TEXTS = ("title=", "link=")


@dataclass
class Call:
    """One request."""

    app: App
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]  # by their names in lower case
    cookies: Mapping[str, str]
    body: bytes
    root: str  # what a page's links begin with
    gone: Callable[[], Awaitable[object]]  # returns when the caller has stopped waiting
    caller: str = ""  # a hash of the address, for the rates
    from_afar: bool = False  # from another device than the server's

    @property
    def token(self) -> str:
        scheme, _space, token = self.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def public_address(self) -> str:
        """For a link to others, which must not name localhost. Empty if the page's own address will do."""
        settings = self.app.settings
        return settings.url or (settings.lan[0] if settings.lan and not self.from_afar else "")

    async def unless_gone(self, work: Awaitable[T]) -> T:
        """For slow work, which is cancelled when the caller stops waiting, so that it holds nobody up."""
        task = asyncio.ensure_future(work)
        await first_of(task, self.gone())
        if not task.done():
            raise Problem("caller_gone", 499, "")
        return task.result()

    def linked(self, options: type[Options]) -> dict[str, str]:
        """A link may have gathered other parameters on its way; only these options count."""
        query = {name.lower(): value for name, value in self.query.items()}
        return {name: query[name] for name in options.declared() if name in query}

    def page(self, template: str, **context: Any) -> "Reply":
        def link_with(**changes: str) -> str:
            return f"{self.root}{quote(self.path[1:])}?{urlencode({**self.query, **changes})}"

        self.app.guests += self.from_afar
        shared = {"root": self.root, "link_with": link_with, "address": self.public_address}
        shared |= {"server": self.app.settings.server}
        assets = self.app.settings.site_folder or self.root
        shared |= {"assets": assets, "static": assets + self.app.settings.static_folder}
        flags = {"in_class": "class" in self.query, "can": self.app.settings.can}
        return Reply(fragment(template, games=catalog.games(), **shared | flags | context))

    def refuse(self, error: BitdeckError) -> "Reply":
        """As JSON or, to a browser that asked for a page, as a page."""
        if self.path.startswith("/api/") or "text/html" not in self.headers.get("accept", ""):
            return Reply(as_json(body_of(error)), "application/json", status_of(error))
        return replace(self.page("error.html", message=str(error)), status=status_of(error))


@dataclass
class Reply:
    content: str | bytes
    media_type: str | None = "text/html"
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


def redirect(to: str) -> Reply:
    return Reply("", None, 307, {"location": to})


def past_punctuation(method: str, path: str, query: str) -> Reply | None:
    """A redirect, if a link has caught the end of its sentence, as `/daily).` has. `query` is as sent."""
    if method != "GET" or path.startswith("/api/") or query.rpartition("&")[2].startswith(_FREE_TEXTS):
        return None
    # Relative, so that it holds under any path prefix.
    end = quote(path.rpartition("/")[2]) + (query and f"?{query}")
    trimmed = _PUNCTUATION.sub("", end)
    return None if trimmed == end else redirect(f"./{trimmed}")


def download(content: str | bytes, media_type: str, name: str) -> Reply:
    return Reply(content, media_type, headers={"content-disposition": f'attachment; filename="{name}"'})


def as_json(answer: object) -> str:
    return json.dumps(answer, default=vars, ensure_ascii=False, separators=(",", ":"))


async def as_events(events: AsyncIterator[object]) -> AsyncIterator[str]:
    """As server-sent events. An error is the last of them."""
    try:
        async for event in events:
            yield f"data: {as_json(event)}\n\n"
    except BitdeckError as error:
        yield f"data: {as_json(body_of(error))}\n\n"


def not_found() -> Problem:
    return Problem("not_found", 404, _("There is nothing at this address."))


def bad_argument(name: str) -> Problem:
    return Problem("bad_request", 422, _("{name} is missing or has a wrong value.", name=quoted(name)))


def game_named(name: str) -> Game[Any]:
    """For a name in a page's address."""
    try:
        return catalog.game(name)
    except UnknownName as error:
        raise Problem("not_found", 404, str(error)) from error


class Route(NamedTuple):
    method: str
    path: str
    handler: Callable[..., Awaitable[Any]]
    status: int


class Routes(list[Route]):
    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix

    def get(self, path: str) -> Callable[[Handler], Handler]:
        return self._adder("GET", path, 200)

    def post(self, path: str, status: int = 200) -> Callable[[Handler], Handler]:
        return self._adder("POST", path, status)

    def _adder(self, method: str, path: str, status: int) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Route(method, self.prefix + path, handler, status))
            return handler

        return add
