"""The site against a bare Pyodide, in Chromium, from nginx with gzip, through one line of 20 Mbit/s."""

import gzip
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from common import BITDECK, percentile, report
from playwright.sync_api import sync_playwright
from site_search import search_figures

from bitdeck.site import pyodide
from tests.support.browser import HOST, PHONE
from tests.support.site import nginx_host

BYTES_A_SECOND, ROUND_TRIP, RUNS = 20e6 / 8, 0.02, 3
AN_HOUR = 1500  # of the player's moves: one every 2.4 s
WARMING_UP = 500
NGINX = "gzip on; gzip_static on; gzip_types text/css application/javascript; types { text/javascript mjs; }"

BARE = (
    """new Worker("worker.js", { type: "module" }).onmessage = () => (window.finished = performance.now())"""
)
BARE_WORKER = (
    """import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"))"""
)
# As a player who needs no time to think: the first game on the home page, the first seat, and any card.
FIRST_MOVE = """(async () => {
  const found = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 10));
    return document.querySelector(selector);
  };
  const tap = async (selector) =>
    (await found(selector)).dispatchEvent(new MouseEvent("click", { bubbles: true }));
  (await found("[data-mounted] a[href*='play/digitalo']")).click();
  (await found("#setup[data-seats] [name=seat]")).value = "0";
  (await found("button[value=bots]")).click();
  const { version } = (await found("#table[data-version]")).dataset;
  const fitting = document.querySelector("[data-put^=lay][data-fits]:not([data-fits=''])");
  await tap(fitting ? `[data-pick=${fitting.dataset.fits.split(" ")[0]}]` : "[data-pick]");
  await tap(fitting ? `[data-put='${fitting.dataset.put}']` : "[data-put^=discard]");
  await found(`#table:not([data-version='${version}'])`);
  window.finished = performance.now();
})()"""
PLAY = """async (wanted) => {
  const { ask } = await import(new URL(`${document.documentElement.dataset.app}static/api.js`, location));
  const found = { waits: [], gap: 0 };
  let last = performance.now();
  setInterval(() => {
    found.gap = Math.max(found.gap, performance.now() - last);
    last = performance.now();
  }, 10);
  for (let table = 0; found.waits.length < wanted; table++) {
    const game = ["binary", "digitalo", "digit"][table % 3];
    const seats = ["human", table % 4 ? "bot:strong" : "bot:master"];
    const path = `api/tables/${(await ask("api/tables", { body: { game, seats } })).code}`;
    const { token } = await ask(`${path}/seats`, { body: {} });
    for (let seen = await ask(path, { token }); !seen.over; ) {
      if (!seen.legal.length) { seen = await ask(`${path}?after=${seen.version}`, { token }); continue; }
      const body = { version: seen.version, move: seen.legal[seen.version % seen.legal.length] };
      const began = performance.now();
      seen = await ask(`${path}/moves`, { token, body });
      found.waits.push(performance.now() - began);
    }
  }
  return found;
}"""


class SlowLine:
    """Passes TCP on to a port. All its connections share one rate, as behind an access point."""

    def __init__(self, to_port):
        self.to_port, self.carried, self.free_at, self.lock = to_port, 0, 0.0, threading.Lock()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.root = f"http://{HOST}:{self.listener.getsockname()[1]}/"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while True:
            near, far = self.listener.accept()[0], socket.create_connection(("127.0.0.1", self.to_port))
            near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for ends in ((near, far, lambda _size: ROUND_TRIP), (far, near, self._queue)):
                threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _queue(self, size):
        with self.lock:
            self.carried += size
            self.free_at = max(self.free_at, time.monotonic() - 0.005) + size / BYTES_A_SECOND
            return max(self.free_at - time.monotonic(), 0)

    def _carry(self, source, sink, delay):
        with suppress(OSError), sink:
            while data := source.recv(16384):
                time.sleep(delay(len(data)))
                sink.sendall(data)


def write_bare(folder):
    pyodide.fetch(folder)
    (folder / "index.html").write_text(f"<script>{BARE}</script>")
    (folder / "worker.js").write_text(BARE_WORKER)
    for file in list(folder.glob("pyodide*")):
        file.with_name(f"{file.name}.gz").write_bytes(gzip.compress(file.read_bytes()))


@contextmanager
def new_browser(playwright):
    """With a cache on disk, which a private window lacks."""
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
        "--no-proxy-server",
        "--disable-gpu",
    ]
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with TemporaryDirectory() as profile:
        size = dict(zip(("width", "height"), PHONE, strict=True))
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=flags, viewport=size, locale="de"
        )
        yield browser
        browser.close()


def seconds_until_finished(browser, address, script=""):
    with browser.new_page() as page:
        page.add_init_script(script)
        page.goto(address)
        while not (finished := page.evaluate("window.finished")):
            time.sleep(0.2)
        return finished / 1000


def start_figures(playwright, line):
    times, sizes = {}, []
    for _run in range(RUNS):
        for name, script in (("bare", ""), ("site", FIRST_MOVE)):
            with new_browser(playwright) as browser:
                for cache in ("cold", "cached"):
                    line.carried = 0
                    times.setdefault((name, cache), []).append(
                        seconds_until_finished(browser, f"{line.root}{name}/", script)
                    )
                    sizes.append(line.carried / 1e6 * (name == "site"))
    for cache in ("cold", "cached"):
        site, bare = median(times["site", cache]), median(times["bare", cache])
        said = (
            f"first move, {cache}: {site:.1f} s, {site / bare:.2f} × a bare start of {bare:.1f} s (goal 1.5)"
        )
        yield said, site <= 1.5 * bare
    yield f"fetched until then: {max(sizes):.2f} MB (goal 7)", max(sizes) <= 7


def page_figures(playwright, line):
    """In German, which takes one more request than English. Python's own files are not counted."""
    for path in ("", "rules/digitalo"):
        with new_browser(playwright) as browser, browser.new_page() as page:
            page.goto(f"{line.root}site/#/{path}", wait_until="commit")
            page.wait_for_selector("html[lang=de] [data-mounted]")
            seconds, size = page.evaluate(
                """[performance.now() / 1000, performance.getEntries()
                    .filter(({ name }) => !name.includes("worker"))
                    .reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0) / 1000]"""
            )
        yield (
            f"/{path} readable in {seconds:.2f} s (goal 1), {size:.0f} KB uncompressed (goal 180)",
            seconds <= 1 and size <= 180,
        )


def renderers_megabytes():
    ours = psutil.Process().children(recursive=True)
    return (
        max(each.memory_full_info().uss for each in ours if "--type=renderer" in " ".join(each.cmdline()))
        / 1e6
    )


def play_figures(playwright, line):
    with new_browser(playwright) as browser, browser.new_page() as page:
        page.add_init_script("window.Worker = class {}")
        page.goto(f"{line.root}site/")
        page.wait_for_selector("[data-mounted]")
        without = renderers_megabytes()
    with new_browser(playwright) as browser, browser.new_page() as page:
        page.goto(f"{line.root}bare/")
        page.wait_for_function("window.finished", timeout=90_000)
        bare = renderers_megabytes() - without
    with new_browser(playwright) as browser, browser.new_page() as page:
        page.goto(f"{line.root}site/")
        page.evaluate(PLAY, WARMING_UP)
        warm = renderers_megabytes() - without
        played = page.evaluate(PLAY, AN_HOUR - WARMING_UP)
        added = renderers_megabytes() - without
    wait = percentile(played["waits"], 95)
    yield f"a move answered in {wait:.0f} ms at the 95th percentile (goal 50)", wait <= 50
    yield f"the page's longest standstill meanwhile: {played['gap']:.0f} ms (goal 100)", played["gap"] <= 100
    said = f"after {AN_HOUR} moves the worker adds {added:.0f} MB to the tab"
    yield f"{said}, {added / bare:.1f} × a bare one's {bare:.0f} MB (goal 1.3)", added <= 1.3 * bare
    yield f"its growth since move {WARMING_UP}: {added - warm:.0f} MB (goal 0)", added <= warm


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        www = Path(scratch, "www")
        subprocess.run([*BITDECK, "site", "--out", www / "site"], check=True)
        write_bare(www / "bare")
        with nginx_host(www, Path(scratch), NGINX, tls=False) as port:
            line = SlowLine(port)
            figures = [
                each
                for measure in (page_figures, start_figures, play_figures)
                for each in measure(playwright, line)
            ]
    report([*figures, *search_figures()])
