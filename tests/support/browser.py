"""A real Chromium, and a player who uses the page as a person does."""

import json
import os
import shutil
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

PHONE, TABLET, PROJECTOR = (360, 640), (1024, 768), (1920, 1080)
# Browsers trust localhost more than a school's plain HTTP, so the pages are reached under another name.
HOST = "school.test"

# The page takes a quick second tap at one place for half of a double tap. In place of a pause before
# each tap, it is told that the finger was last lifted somewhere else.
LIFT_ELSEWHERE = "dispatchEvent(new PointerEvent('pointerup', { clientX: -99, clientY: -99 }))"
DELIBERATE = f"addEventListener('pointerdown', () => window.hurried || {LIFT_ELSEWHERE}, true)"

expect.set_options(timeout=20_000)


def chromium_program():
    return (
        os.environ.get("BITDECK_CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
    )


@contextmanager
def chromium():
    flags = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
        "--disable-gpu",
        "--js-flags=--liftoff-only",  # Optimising the site's Python takes a third of each start.
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_program(), args=flags)


class Device:
    def __init__(self, browser, root, size=PHONE, locale="en", motion=False, touch=True):
        self.root, self.touch, self.complaints = root, touch, []
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            locale=locale,
            has_touch=touch,
            reduced_motion="no-preference" if motion else "reduce",
            ignore_https_errors=True,
        )
        self.context.on("weberror", lambda error: self.complaints.append(str(error.error)))
        self.context.on(
            "console", lambda line: "Content Security" in line.text and self.complaints.append(line.text)
        )
        # A request to another host fails, and failures are few. Under a prefix, any request may stray.
        watched = "requestfailed" if urlsplit(root).path == "/" else "request"
        self.context.on(watched, lambda sent: sent.url.startswith(root) or self.complaints.append(sent.url))
        self.context.add_init_script(DELIBERATE)
        self.page = self.context.new_page()

    def press(self, thing):
        thing.tap() if self.touch else thing.click()

    def hurry(self):
        """From now on, two quick taps on this page are a double tap."""
        self.page.evaluate(f"window.hurried = {LIFT_ELSEWHERE}")

    def go(self, path=""):
        self.page.goto(self.root + path)
        self.page.wait_for_selector("[data-mounted]", state="attached")
        return self

    def tap(self, selector):
        self.press(self.page.locator("[data-mounted]").locator(selector).first)

    def take_hints(self):
        """All three. While one is on its way, the page ignores a tap for the next."""
        for button in ("#hint:enabled", "#more", "#more"):
            self.tap(button)
            self.page.wait_for_selector("#hint[aria-busy=false]", state="attached")

    def double_tap(self, selector, apart=0.22):
        """The taps bring their own times, so they are as close on a busy machine as on an idle one."""
        thing = self.page.locator(selector).first
        thing.scroll_into_view_if_needed()
        self.hurry()
        box, hand, began = thing.bounding_box(), self.context.new_cdp_session(self.page), time.time()
        at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for delay, down in ((0, True), (0.02, False), (apart, True), (apart + 0.02, False)):
            time.sleep(max(0, began + delay - time.time()))
            finger = {"type": "touchStart" if down else "touchEnd", "touchPoints": [at] * down}
            mouse = {"type": "mousePressed" if down else "mouseReleased", "button": "left", "clickCount": 1}
            kind, event = ("Touch", finger) if self.touch else ("Mouse", mouse | at)
            hand.send(f"Input.dispatch{kind}Event", event | {"timestamp": began + delay})

    def drag(self, *selectors):
        """A finger is lifted while it still moves, which a browser takes for a fling."""
        thing, place = (self.page.locator(selector).first for selector in selectors)
        if not self.touch:
            return thing.drag_to(place, steps=4)
        (x, y), (to_x, to_y) = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for box in (thing.bounding_box(), place.bounding_box())
        )
        path = [[{"x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8}] for step in range(9)]
        finger = self.context.new_cdp_session(self.page)
        kinds, began = ["touchStart", *["touchMove"] * 8, "touchEnd"], time.time()
        for step, (kind, points) in enumerate(zip(kinds, [*path, []], strict=True)):
            # With its own times, the finger is as fast on a busy machine as on an idle one.
            touch = {"type": kind, "touchPoints": points, "timestamp": began + step / 100}
            finger.send("Input.dispatchTouchEvent", touch)
        return None

    def start(self, game, query="", mode="bots", work_it_out=False, **fields):
        """Start a game from its set-up page, against a quick bot."""
        self.go(f"play/{game}?{query}")
        self.page.wait_for_selector("#setup[data-seats]")
        if self.page.locator("details.with-others").is_visible():
            self.tap("details.with-others summary")
            for name, value in ({"pace": "0.1"} | fields).items():
                control = self.page.locator(f"[name={name}]")
                control.fill(value) if name == "nickname" else control.select_option(value)
        if work_it_out:
            self.tap("#tutor summary")
            self.tap("[name=work_it_out]")
        self.tap(f"button[value={mode}]")
        self.page.wait_for_selector("#table[data-version]", state="attached")
        return self

    def take_over(self, server, record):
        """Sit at a table with this record's deal, in place of its first player's move."""
        seat = server.http.post("/api/retry?step=0", json=record).raise_for_status().json()
        kept = json.dumps({"seats": [seat]})
        self.context.add_init_script(f"localStorage['bitdeck:table:{seat['code']}'] ??= {json.dumps(kept)}")
        return self.go(f"t/{seat['code']}")

    @property
    def code(self):
        return self.page.get_attribute("#table", "data-code")

    @property
    def version(self):
        return int(self.page.get_attribute("#table", "data-version"))

    def await_version(self, version):
        self.page.wait_for_selector(f"#table[data-version='{version}']", state="attached")

    def await_turn(self):
        """True when it is this device's turn, with the hand uncovered; False when the game is over."""
        self.page.wait_for_selector("#table:not(.sending) :is(.my-turn, .over, #uncover)")
        if self.page.locator("#uncover").count():
            self.tap("#uncover")
            self.page.wait_for_selector(".my-turn")
        return not self.page.locator(".over").count()

    def call(self, module, expression, it=None):
        """`m.EXPRESSION`, where `m` is one of the page's modules."""
        source = f"new URL('{module}.js', document.querySelector('script[type=module]').src)"
        return self.page.evaluate(f"(it) => import({source}).then((m) => m.{expression})", it)

    def ask(self):
        """The API's answer to the seat whose cards are shown."""
        mine = int(self.page.get_attribute(".me .plate", "data-seat"))
        tokens = {
            each["seat"]: each["token"] for each in self.call("storage", "tableNotes(it)", self.code)["seats"]
        }
        return self.call(
            "api", "ask(...it)", [f"api/tables/{self.code}?picture=false", {"token": tokens[mine]}]
        )

    def parts(self, move):
        """What to touch for a move, in order."""
        match move.split():
            case ["not", _bit]:
                return ['[data-pick="NOT"]', f'[data-put="{move}"]']
            case ["discard", card]:
                return [f'[data-pick="{card}"]', '[data-put="discard {}"]']
            case [verb, first, second, *named]:
                choices = [f'#choice button:text-is("{word}")' for word in named]
                return [f'[data-pick="{first}"]', f'[data-put="{verb} {{}} {second}"]', *choices]
        if self.page.locator("[data-column]").count():
            shown = [
                bit.get_attribute("aria-pressed") == "true"
                for bit in self.page.locator("[data-column]").all()
            ]
            return [
                *(f'[data-column="{n}"]' for n, bit in enumerate(move) if shown[n] != int(bit)),
                "[data-answer]",
            ]
        return [f'[data-move="{move}"], [data-answer="{move}" i]']

    def attempt(self, move):
        for selector in self.parts(move):
            self.tap(selector)

    def play(self, move):
        before = self.version
        self.attempt(move)
        self.page.wait_for_selector(f"#table:not([data-version='{before}'])")
