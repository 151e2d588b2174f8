"""The site's home page, before Python has started."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.chromium
LOADED = """performance.getEntries().filter(({ name }) => !name.includes("worker"))
    .reduce((sum, each) => sum + (each.decodedBodySize ?? 0), 0)"""


def test_it_is_light_and_knows_the_next_step(visitor):
    """In German, which loads the English page first."""
    phone = visitor(locale="de")
    phone.context.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    phone.context.add_init_script(
        """localStorage["bitdeck:summary"] = JSON.stringify(
            {path: {"learn/digitalo/target": {stars: 0, done: 1, of: 4}}, daily_deals: [], streak: 0})"""
    )
    phone.page.goto(phone.root)
    expect(phone.page.locator(".offer:not([hidden]) h2")).to_have_text("Ziel und Ersetzen")
    assert 50_000 < phone.page.evaluate(LOADED) < 180_000
