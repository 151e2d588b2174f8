"""What every request passes first: its language, where it may come from, and how large it may be."""

import asyncio
import re
import socket
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request, WebSocket
from fastapi.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bitdeck import records, text
from bitdeck.core.options import by_label
from bitdeck.draw import symbols
from bitdeck.homework import finding
from bitdeck.learner import file as progress_file
from bitdeck.problems import Problem
from bitdeck.text import _, quoted
from bitdeck.web.http.adapter import response
from bitdeck.web.http.errors import answer
from bitdeck.web.routing import past_punctuation
from bitdeck.web.settings import Settings

MOST_BYTES = 64 * 1024
BODY_SECONDS = 20
# The routes that take a file, each with its own limit.
_FILES = dict.fromkeys(["/api/replay", "/api/review", "/api/review/line", "/api/retry"], records.MOST_BYTES)
_FILES["/api/learner/load"] = progress_file.MOST_BYTES
_FILES |= {f"/api/collect/{what}": finding.MOST_BYTES for what in ("find", "table", "workbook")}

# Nobody can register a name under these, so no outside page can have one.
_PRIVATE_ENDINGS = (".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal", ".test", ".fritz.box")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors {}"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
# The editor's files bring their own.
_MAY_BE_OWN = {b"cache-control", b"content-security-policy"}


def _preferences(connection: HTTPConnection) -> tuple[str, str, list[tuple[bytes, bytes]]]:
    """The language and the gate symbols, and cookies that keep what a link has chosen."""
    chosen, cookies = {}, []
    for name, allowed in (("lang", text.LANGUAGES), ("symbols", symbols.STYLES)):
        linked = connection.query_params.get(name, "").strip().lower()
        if linked in allowed:
            cookies.append(
                (b"set-cookie", f"bitdeck_{name}={linked}; Path=/; Max-Age=31536000; SameSite=Lax".encode())
            )
        value = linked if linked in allowed else connection.cookies.get(f"bitdeck_{name}")
        if value is not None and value in allowed:
            chosen[name] = value
    language = chosen.get("lang") or text.best_language(
        connection.headers.get("accept-language", "").split(",")
    )
    return language, chosen.get("symbols") or symbols.usual_style(language), cookies


def _is_for_page(connection: HTTPConnection) -> bool:
    """A browser asks for a page, or a page's script names it as the referrer. A program does neither."""
    return "referer" in connection.headers or "text/html" in connection.headers.get("accept", "")


@lru_cache(64)
def _host_name(authority: str) -> str:
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return authority


@lru_cache(64)
def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.public = urlsplit(settings.url or "")
        self.static = f"/{settings.static_folder}/"
        self.names = {socket.gethostname().lower(), self.public.hostname}
        policy = _POLICY.format(" ".join(settings.embed_in) or "'none'")
        self.headers = [*_HEADERS, (b"content-security-policy", policy.encode())]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        lasts = scope["path"].startswith(self.static)
        # A page that was loaded before an upgrade gets today's files, and does not keep them.
        scope["path"] = re.sub(r"^/static-\w+/", "/static/", scope["path"])
        connection = HTTPConnection(scope)
        language, style, cookies = _preferences(connection)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                cached = b"max-age=31536000, immutable" if lasts and message["status"] < 400 else b"no-store"
                headers = [*self.headers, *cookies, (b"cache-control", cached)]
                own = message.get("headers", ())
                chosen = {name for name, _value in own} & _MAY_BE_OWN
                message["headers"] = [*own, *(header for header in headers if header[0] not in chosen)]
            await send(message)

        with text.speaking(language), symbols.drawn_in(style), by_label(_is_for_page(connection)):
            try:
                self._check_source(connection)
                if scope.get("method") == "POST":
                    receive = await _whole_body(connection, receive)
            except Problem as refused:
                if scope["type"] == "websocket":
                    return await WebSocket(scope, receive, send).close(1008)
                return await (await answer(Request(scope), refused))(scope, receive, send_with_headers)
            query = scope["query_string"].decode("latin-1")
            onward = past_punctuation(scope.get("method", ""), scope["path"], query)
            return await (response(onward) if onward else self.app)(scope, receive, send_with_headers)

    def _check_source(self, connection: HTTPConnection) -> None:
        headers = connection.headers
        # Another site can point its own name at this computer, and its page would then count as ours.
        name = _host_name(headers.get("host", "")).removesuffix(".")
        if "." in name and not (name in self.names or name.endswith(_PRIVATE_ENDINGS) or _is_address(name)):
            message = _(
                "This server does not answer to the name {name}. Its host can allow it with --url.",
                name=quoted(name),
            )
            raise Problem("unknown_host", 400, message)
        origin = headers.get("origin")
        ours = origin is None or origin.partition("://")[2] in (
            headers.get("host"),
            self.public.netloc or None,
        )
        site = headers.get("sec-fetch-site")
        embedded = site in ("cross-site", "same-site") and headers.get("sec-fetch-mode") != "navigate"
        if embedded or not (ours or site == "same-origin"):
            raise Problem("foreign_origin", 403, _("Pages of other sites may not use this server."))


async def _whole_body(connection: HTTPConnection, receive: Receive) -> Receive:
    """Read the body within its limits, and return a `receive` that hands it on."""
    is_file = connection.scope["path"] in _FILES
    limit, body = _FILES.get(connection.scope["path"], MOST_BYTES), bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while len(body) <= limit:
                message = await receive()
                body += message.get("body", b"")
                if not message.get("more_body"):
                    break
    except TimeoutError:
        raise Problem("too_slow", 408, _("The request took too long to arrive.")) from None
    # A file's reader gives its own message.
    if len(body) > limit and not is_file:
        raise Problem("too_large", 413, _("The request is too large: at most 64 KiB."))
    connection.scope["body"] = bytes(body)
    unread: list[Message] = [{**message, "body": connection.scope["body"], "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
