"""Decks and worksheets beside typst setting a one-word page, moves while the server prints, and the site."""

import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from common import Server, percentile, report

from bitdeck import catalog
from bitdeck.site.build import build
from tests.support.browser import HOST, Device, chromium
from tests.support.site import SiteDevice, plain_host

ONE_WORD = "import typst; typst.compile(b'word', ignore_system_fonts=True)"
THIRTY = """import sys
from bitdeck.printing import order, press
orders = [order.Order.read(sys.argv[1], "worksheet", {}, {}, "", str(seed)) for seed in range(30)]
sheets = set(map(press.printed, orders))
assert len(sheets) == 30"""


def seconds(*arguments):
    """For a whole process, the median of three."""

    def once():
        started = time.perf_counter()
        subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)
        return time.perf_counter() - started

    return median(once() for _run in range(3))


def move_milliseconds(server):
    table, delays = server.open_table("binary", ("human", "human"), play_to=1000), []
    for _move in range(400):
        seen = table.await_human()
        started = time.perf_counter()
        table.post("moves", seen["seat"], version=seen["version"], move=seen["legal"][0]).raise_for_status()
        delays.append(1000 * (time.perf_counter() - started))
    return percentile(delays, 99)


def moves_while_printing(server):
    enough = threading.Event()

    def keep_printing():
        while not enough.is_set():
            server.http.get("/print/binary/deck/file?sets=20&backs=long").raise_for_status()

    with ThreadPoolExecutor() as pool:
        teachers = [pool.submit(keep_printing) for _teacher in range(3)]
        busy = move_milliseconds(server)
        enough.set()
        for teacher in teachers:
            teacher.result()
    return busy


def seconds_for_a_sheet(device, game):
    """From the tap to the saved file, once the preview is there. Each sheet has a new number."""
    took = []
    device.go(f"print/{game}/worksheet").page.wait_for_selector("#preview[aria-busy=false] img")
    for number in range(3):
        device.page.fill("[name=seed]", str(number))
        started = time.perf_counter()
        with device.page.expect_download():
            device.page.tap(".finish button")
        took.append(time.perf_counter() - started)
        device.page.wait_for_selector("#preview[aria-busy=false] img")
    return median(took)


def site_figures(folder):
    build(folder / "www")
    with plain_host(folder / "www") as port, chromium() as browser, Server(folder) as server:
        site, served = (
            SiteDevice(browser, f"http://{HOST}:{port}/"),
            Device(browser, str(server.http.base_url.join("/"))),
        )
        for game in (game.name for game in catalog.games() if game.exercises):
            took, usual = seconds_for_a_sheet(site, game), seconds_for_a_sheet(served, game)
            yield (
                f"a {game} worksheet on the site: {took:.1f} s, {took / usual:.1f} × a server (goal: 5 s)",
                took < 5,
            )


def figures(folder):
    bare, out = seconds("-c", ONE_WORD), folder / "deck.pdf"
    for game in (game.name for game in catalog.games() if game.paper):
        took, size = (
            seconds("-m", "bitdeck", "print", game, "--backs", "long", "--out", out),
            out.stat().st_size / 1e6,
        )
        line = f"{game} deck: {took:.2f} s, {took / bare:.1f} × one word; {size:.2f} MB (goal: 2 s, 2 MB)"
        yield line, took < 2 and size < 2
    for game in (game.name for game in catalog.games() if game.exercises):
        took = seconds("-c", THIRTY, game)
        yield f"30 {game} worksheets: {took:.1f} s, {took / bare:.0f} × one word (goal: 5 s)", took < 5
    with Server(folder) as server:
        move_milliseconds(server)
        quiet, busy = move_milliseconds(server), moves_while_printing(server)
    yield (
        f"move p99 while printing: {busy:.1f} ms, {busy / quiet:.1f} × a quiet server (goal: 30 ms)",
        busy < 30,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report([*figures(Path(scratch)), *site_figures(Path(scratch))])
