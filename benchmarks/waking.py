"""How soon a tablet that slept on dead connections shows the opponent's move, beside a plain page load."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from common import Server, report

from tests.support.browser import HOST, Device, chromium
from tests.support.proxies import Line, nginx

RUNS = 5


def seconds_to_wake(browser, server, port):
    with closing(Line(port)) as line:
        table, tablet = (
            server.open_table("digit", ("human", "human"), join=False),
            Device(browser, f"http://{HOST}:{line.port}/bitdeck/"),
        )
        table.join()
        started = time.perf_counter()
        tablet.go(f"t/{table.code}").await_version(1)
        load = time.perf_counter() - started
        tablet.tap("#join button")
        tablet.await_version(2)
        line.go_dead()
        version = table.play_one()["version"]
        started = time.perf_counter()
        tablet.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        tablet.await_version(version)
        woken = time.perf_counter() - started
        tablet.context.close()
        return woken, load


def figure(browser, server, websockets):
    with nginx(server.folder, server, websockets=websockets) as port:
        woken, load = max(seconds_to_wake(browser, server, port) for _run in range(RUNS))
    how = "with WebSockets" if websockets else "with WebSockets blocked"
    return f"{how}: at worst {woken:.2f} s, {woken / load:.1f} × a page load (goal: 3 s)", woken <= 3


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch)) as running, chromium() as launched:
        figures = [figure(launched, running, websockets) for websockets in (True, False)]
    report(figures)
