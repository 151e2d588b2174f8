"""A site beside a server, on one host and so with one storage."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.games import SAMPLES

pytestmark = pytest.mark.chromium
STORAGE = "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith('bitdeck:')))"


def test_a_site_takes_over_what_it_stored_and_leaves_a_servers_alone(visitor):
    earlier = json.loads((SAMPLES / "site-storage-1.json").read_bytes()) | {
        "table:88PC7D": {"game": "binary", "seats": [{"seat": 0, "token": "token"}], "at": 9e12},
        "results": {"format": 1, "beaten": {"digit": ["greedy"]}, "dailies": {}},
        "table:CCC222": {"game": "digit", "seats": [{"seat": 0, "token": "at-the-server"}], "at": 9e12},
        "learner": "CCC 222 CCC 222",
    }
    stored = {f"bitdeck:{key}": json.dumps(value) for key, value in earlier.items()}
    phone = visitor()
    phone.page.goto(f"{phone.root}rescue.js")
    phone.page.evaluate("(it) => Object.assign(localStorage, it)", stored)
    phone.page.goto(phone.root)
    expect(phone.page.locator("[data-ladder=digit] .beaten")).to_have_count(1, timeout=90_000)
    expect(phone.page.locator("#unfinished h2")).to_have_text("Binary")
    progress = phone.call("learner", "fetchProgress()")
    assert (progress["path"]["learn/binary/bits"]["done"], progress["beaten"]) == (3, {"digit": ["greedy"]})
    assert phone.page.evaluate(STORAGE) == stored

    phone.call("learner", "eraseProgress()")
    assert phone.call("learner", "refreshSummary()")["path"] == {}
    assert set(stored) - set(phone.page.evaluate(STORAGE)) == {"bitdeck:site:progress"}

    # The code that the site stored for itself, where no server had been.
    phone.page.evaluate("""localStorage['bitdeck:learner'] = '"THI"'""")
    phone.call("learner", "eraseProgress()")
    assert set(stored) - set(phone.page.evaluate(STORAGE)) == {"bitdeck:site:progress", "bitdeck:results"}
