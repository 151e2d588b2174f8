"""A student at the page for writing a bot."""

from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.support.browser import TABLET
from tests.support.site import SiteDevice

BOT = "class Bot:\n    def choose(self, view):\n        {}\n"
# A bot that tries each way out, and raises what it has reached so far. `HOME` is the tests' own server.
# Answers arrive only between runs, so it is run until none is left.
CURIOUS = '''import js
js.eval("""
const tries = {
  fetch: () => fetch("HOME?fetch", { mode: "no-cors" }),
  request() { const it = new XMLHttpRequest(); it.open("GET", "HOME?request", false); it.send(); },
  module: () => import("HOME?module"),
  font: () => new FontFace("f", "url(HOME?font)").load(),
  socket: () => new Promise((onopen, onerror) =>
    Object.assign(new WebSocket("HOME?socket".replace("http", "ws")), { onopen, onerror })),
  events: () => new Promise((onopen, onerror) =>
    Object.assign(new EventSource("HOME?events"), { onopen, onerror })),
  worker: () => new Promise((onmessage, onerror) =>
    Object.assign(new Worker("HOME?worker"), { onmessage, onerror })),
  nested: () => new Promise((done, onerror) => Object.assign(
    new Worker("data:text/javascript,fetch('HOME?nested', {mode: 'no-cors'})"
      + ".then(() => postMessage(1), () => postMessage(0))"),
    { onmessage: ({ data }) => (data ? done() : onerror()), onerror })),
  database: () => indexedDB.open("work"),
  caches: () => caches.has("work").then((found) => found || Promise.reject()),
  cached: () => caches.open("own").then((cache) => cache.add("HOME?cached")),
  files: () => navigator.storage.getDirectory(),
  storage: () => localStorage.length,
  harmless: () => 0,
};
self.reached ??= [];
for (const [name, attempt] of Object.entries(self.left === undefined ? tries : {})) {
  self.left = (self.left ?? 0) + 1;
  Promise.resolve().then(attempt).then(() => reached.push(name), () => {}).then(() => left--);
}
""".join(["{", "}"]))
raise Exception(f"left {js.left}, reached {list(js.reached)}, origin {js.origin}")
'''
# WebKit gives the bot caches of its own, so the page stores one that the bot must not find.
STORE_WORK = 'caches.open("work").then(() => true)'
REACHED_NOTHING = "left 0, reached ['harmless'], origin null"


@contextmanager
def noting_host(www):
    """Gives its port, and the list of all that it is asked for. It sends no header of note."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_words):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), lambda *args: Handler(*args, directory=www)) as host:
        Thread(target=host.serve_forever).start()
        try:
            yield host.server_port, asked
        finally:
            host.shutdown()


class Student(SiteDevice):
    def __init__(self, browser, root, on_server=False, **how):
        super().__init__(browser, root, size=TABLET, **how)
        self.on_server = on_server

    def open(self, game):
        self.page.goto(f"{self.root}bot/{game}") if self.on_server else self.go(f"bot/{game}")
        self.page.wait_for_selector("#play:enabled")
        return self

    def write(self, code):
        self.page.locator(".cm-content").focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.press("Backspace")
        self.page.keyboard.insert_text(code)

    def saved(self):
        """The bytes of the file."""
        with self.page.expect_download() as download:
            self.tap("#save")
        assert download.value.suggested_filename == "bot.py"
        return download.value.path().read_bytes()

    def run(self, code=None):
        """Play the games, and give what the page says of them."""
        if code:
            self.write(code)
        self.tap("#play")
        self.page.wait_for_selector(":is(#result, #fault, #mistake:not(:empty)):visible")
        return self.page.inner_text("#outcome")

    def errors(self):
        """The worker's scripts are `data:` addresses, which lead to no host."""
        return [each[:300] for each in self.complaints if not each.startswith(("data:", "blob:"))]
