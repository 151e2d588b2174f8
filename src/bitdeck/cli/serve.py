import gc
import os
import re
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlsplit

import typer

from bitdeck import catalog
from bitdeck.core.errors import BitdeckError
from bitdeck.text import _

PLAY_HELP = _(
    "{games} and {last}. With no command, start the server and open the browser.",
    games=", ".join(catalog.titles()[:-1]),
    last=catalog.titles()[-1],
)
HELP = _("Run the server alone.")
PORT = 8000
USUAL_PORTS = {"http": 80, "https": 443}
LONGEST_URL = 200  # it goes into QR codes
LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

Lan = Annotated[bool, typer.Option("--lan", help=_("Let phones and tablets on the local network in."))]


def play(context: typer.Context, lan: Lan = False) -> None:
    if context.invoked_subcommand is None:
        _run(EVERYWHERE if lan else LOOPBACK, range(PORT, PORT + 1000), browser=True)
    elif lan:
        raise BitdeckError(_("Write --lan after the command: bitdeck serve --lan"))


def serve(
    host: Annotated[str, typer.Option(help=_("The address to listen on."))] = LOOPBACK,
    port: Annotated[int, typer.Option(min=0, max=65535, help=_("The port to listen on."))] = PORT,
    data: Annotated[Path | None, typer.Option(help=_("The folder for the SQLite database."))] = None,
    database: Annotated[
        str | None,
        typer.Option(
            envvar="BITDECK_DATABASE", help=_("A database address, such as postgresql://user@host/name.")
        ),
    ] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=64, help=_("Server processes. Several need PostgreSQL."))
    ] = 1,
    lan: Lan = False,
    url: Annotated[
        str | None,
        typer.Option(help=_("The address that players use, if a proxy or a domain name is in front.")),
    ] = None,
    keep_days: Annotated[
        float, typer.Option(min=0.00001, help=_("Delete a table after so many days without a move."))
    ] = 30,
    class_passphrase: Annotated[
        str | None,
        typer.Option(envvar="BITDECK_CLASS_PASSPHRASE", help=_("Let only those who know it create classes.")),
    ] = None,
    embed_in: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help=_("Let this site show Bitdeck in a frame. May be repeated.")),
    ] = None,
) -> None:
    _run(
        EVERYWHERE if lan else host,
        range(port, port + 1),
        data,
        database,
        workers,
        public_address(url, "--url") if url else None,
        keep_days,
        class_passphrase,
        tuple(map(_framing_origin, embed_in or ())),
    )


def _origin_and_path(typed: str) -> tuple[str, str] | None:
    """As a browser spells them, since requests are compared with them."""
    with suppress(ValueError):
        url = urlsplit(typed.strip())
        name = (url.hostname or "").encode("idna").decode()
        plain = re.fullmatch(r"[\w.:-]+", name) and not (url.query or url.fragment or "@" in url.netloc)
        if url.scheme in USUAL_PORTS and plain and len(typed) <= LONGEST_URL:
            host = f"[{name}]" if ":" in name else name
            port = "" if url.port in (None, USUAL_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{host}{port}", quote(url.path.rstrip("/"), safe="/%:@+,;=")
    return None


def _framing_origin(typed: str) -> str:
    """A path is dropped: browsers tell framing sites apart by their origin alone."""
    if found := _origin_and_path(typed.partition("?")[0]):
        return found[0]
    raise BitdeckError(_("--embed-in takes the address of one site, such as https://moodle.school.example"))


def public_address(typed: str, flag: str) -> str:
    if found := _origin_and_path(typed):
        return "".join(found) + "/"
    raise BitdeckError(_("{flag} takes a whole address, such as https://school.example/bitdeck", flag=flag))


def _run(
    host: str,
    ports: range,
    data: Path | None = None,
    database: str | None = None,
    workers: int = 1,
    url: str | None = None,
    keep_days: float = 30,
    class_passphrase: str | None = None,
    embed_in: tuple[str, ...] = (),
    browser: bool = False,
) -> None:
    # Imported objects are never garbage. Freezing them spares the collector at the start and at every move.
    gc.disable()
    import platformdirs

    from bitdeck.storage.database import sqlite_in
    from bitdeck.web.http import lan, server
    from bitdeck.web.settings import Settings

    gc.freeze()
    gc.enable()
    listener = server.listen(host, ports)
    port, everywhere = listener.getsockname()[1], host == EVERYWHERE
    local = f"http://{LOOPBACK if everywhere else f'[{host}]' if ':' in host else host}:{port}/"
    settings = Settings(
        database or sqlite_in(data or platformdirs.user_data_path("bitdeck", appauthor=False)),
        keep_days,
        url,
        tuple(f"http://{address}:{port}/" for address in lan.addresses()) if everywhere and not url else (),
        class_passphrase,
        embed_in,
        warm_up=os.environ.get("BITDECK_WARM_UP") != "0",
    )
    home = os.path.expanduser("~")  # noqa: PTH111 - `Path.home` raises for a user who has none
    if data and not os.access(home, os.W_OK):
        # A service often has no home folder, where Numba would cache the search of a read-only install.
        os.environ.setdefault("NUMBA_CACHE_DIR", str(data.resolve() / "cache"))

    def ready() -> None:
        print(_("Bitdeck is at {address} (stop it with Ctrl+C).", address=local))
        if everywhere and not url:
            _show_lan(settings.lan)
        sys.stdout.flush()
        if browser:
            threading.Thread(target=webbrowser.open, args=[local], daemon=True).start()

    server.run(listener, settings, workers, ready)


def _show_lan(addresses: tuple[str, ...]) -> None:
    import segno

    if not addresses:
        print(_("This computer is on no network, so no phone can reach it. Connect it, then start again."))
        return
    print(_("Phones on the same network open {address}", address=addresses[0]))
    segno.make(addresses[0], micro=False).terminal(compact=True)
    if addresses[1:]:
        print(_("If that fails, try: {addresses}", addresses=" ".join(addresses[1:])))
