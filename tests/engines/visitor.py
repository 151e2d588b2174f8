"""A person at any browser, who knows only what the page shows."""

import time
from contextlib import suppress
from math import dist

from selenium.common import NoSuchFrameException
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.server import eventually

PATIENCE = 90

# No driver of WebKit reports a script's error. The page does, with its dialog.
FIND = """
if (document.querySelector("#mishap[open], #cannot-start:not([hidden]), .too-old")) throw "The page broke.";
return document.querySelector("[data-mounted]") && document.querySelector(arguments[0]);
"""
# The point nearest to a thing's middle at which a pointer hits it, since others may cover a part.
AIM = """
const thing = document.querySelector(arguments[0]);
if (!thing) return null;
const reach = thing.getBoundingClientRect();
if (reach.top < 0 || reach.bottom > innerHeight) thing.scrollIntoView({ block: "center" });
const { x, y, width, height } = thing.getBoundingClientRect(), shares = [0.5, 0.3, 0.7, 0.1, 0.9];
return shares
    .flatMap((down) => shares.map((right) => [x + right * width, y + down * height].map(Math.round)))
    .find((point) => thing.contains(document.elementFromPoint(...point)));
"""
# See "The page" in docs/architecture.md.
OFFERS = """
const all = (name) => [...document.querySelectorAll(`#table [data-${name}]`)].map(({ dataset }) => dataset);
const pairs = all("put").flatMap((place) => all("pick").map(({ pick }) => [pick, place]));
const fitting = pairs.filter(([pick, { fits }]) => fits?.split(" ").includes(pick));
const whole = all("move").map(({ move }) => [move, [`[data-move="${move}"]`]]);
return whole.concat((whole.length + fitting.length ? fitting : pairs).map(([pick, { put }]) =>
    [put.replace("{}", pick), [`[data-pick="${pick}"]`, `[data-put="${put}"]`]]));
"""
MUTE = """const site = "app" in document.documentElement.dataset;
localStorage[site ? `bitdeck@${new URL(".", location.href).pathname}:sound` : "bitdeck:sound"] = false"""


class Visitor:
    def __init__(self, driver, downloads, root):
        self.driver, self.root, self.downloads = driver, root, downloads
        self.last_click = (-100, -100), 0
        # With no loudspeaker to wait for, WebKit's sound keeps a processor busy.
        self.go("?lang=de").run(MUTE)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def sees(self, selector):
        return self.run(FIND, selector)

    def _found(self, script, selector):
        __tracebackhide__ = True

        def look():
            with suppress(NoSuchFrameException):  # WebKit's word for a page that went on to the next one
                return self.run(script, selector)

        return eventually(look, PATIENCE)

    def wait(self, selector):
        __tracebackhide__ = True
        return self._found(FIND, selector)

    def read(self, selector, name="textContent"):
        """In one step, since the page may be replaced at any time."""
        script = f"const found = (() => {{ {FIND} }})(); return found && [found.{name}]"
        return self._found(script, selector)[0]

    def data(self, selector, name):
        return self.read(selector, f"dataset.{name}")

    def go(self, path=""):
        self.run("delete document.body?.dataset.mounted")
        self.driver.get(self.root + path)
        self.wait("body")
        return self

    def reload(self):
        self.run("delete document.body.dataset.mounted")
        self.driver.refresh()

    def click(self, selector):
        """With the real pointer, and never so soon that the page takes it for half of a double click."""
        self.wait(selector)
        point = eventually(lambda: self.run(AIM, selector))
        if dist(point, self.last_click[0]) < 25:
            time.sleep(max(0, self.last_click[1] + 0.4 - time.monotonic()))
        hand = ActionBuilder(self.driver, duration=0)
        hand.pointer_action.move_to_location(*point).click()
        hand.perform()
        self.last_click = point, time.monotonic()

    def fill(self, selector, text):
        self.wait(selector).send_keys(text)

    def download(self, selector, pattern):
        before = set(self.downloads.glob(pattern))
        self.click(selector)

        def arrived():
            with suppress(FileNotFoundError):  # A browser renames what it is still writing.
                return [each for each in set(self.downloads.glob(pattern)) - before if each.stat().st_size]

        (file,) = eventually(arrived)
        return file

    def await_turn(self):
        """False when the game is over."""
        self.wait("#table:not(.sending) :is(.my-turn, .over)")
        return not self.sees("#table .over")

    def offers(self):
        """The moves that the table marks as fitting or, if none does, all. Each has what to click for it."""
        return dict(self.run(OFFERS))

    def play(self, move):
        before = self.data("#table", "version")
        for selector in self.offers()[move]:
            self.click(selector)
        self.wait(f"#choice[open], #table:not([data-version='{before}'])")
        if self.sees("#choice[open]"):
            self.click("#choice .choices button")
            self.wait(f"#table:not([data-version='{before}'])")
