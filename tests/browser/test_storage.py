"""Browsers whose storage is blocked, absent, full, erased or full of junk."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually

pytestmark = pytest.mark.chromium

REFUSALS = {
    "blocked": "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('denied'); }})",
    "absent": "Object.defineProperty(window, 'localStorage', {value: null})",
    "full": "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
}
KEYS = "table:ABCDEF best:digit fits:digit class:X latest-class taught learner record bot pace in-cookie"
KEYS += " summary results path-step former-learners daily:digit to-beat:digit homework:X"
FIELDS = "seats game token score code at title bytes path beaten dailies works"
JUNK = [
    "{",
    "7",
    '"é\\n✓"',
    "[null]",
    *(json.dumps(dict.fromkeys(FIELDS.split(), x)) for x in (None, [None])),
]


@pytest.mark.parametrize("refusal", REFUSALS)
def test_a_game_plays_without_storage_and_says_that_it_is_not_remembered(device, refusal):
    phone = device()
    phone.context.add_init_script(REFUSALS[refusal])
    phone.start("digit", seat="0").await_turn()
    expect(phone.page.locator("#forgetful")).to_be_visible()
    assert phone.page.evaluate("window.name") == ""
    phone.page.reload()
    phone.await_turn()
    phone.tap("[data-opens=menu]")
    phone.tap("#menu [data-switch='lang=de']")
    expect(phone.page.locator("#forgetful")).to_contain_text("Dieser Browser")
    phone.await_turn()
    phone.play(phone.ask()["legal"][0])


def test_junk_under_any_key_counts_as_nothing(device):
    phone = device().go()
    fill = "([keys, junk]) => keys.forEach((key) => localStorage.setItem('bitdeck:' + key, junk))"
    for junk in JUNK:
        phone.page.evaluate(fill, [KEYS.split(), junk])
        for path in ("", "teach", "play/digit"):
            phone.go(path)
        phone.tap("button[value=bots]")
        phone.page.wait_for_selector("#table[data-version]", state="attached")
        expect(phone.page.locator("#forgetful")).to_be_hidden()


def test_a_script_error_shows_a_message_and_a_way_on(device):
    phone = device().go("rules/digit")
    phone.page.evaluate("setTimeout(() => { throw new Error('unforeseen'); })")
    expect(phone.page.locator("#mishap")).to_be_visible()
    with phone.page.expect_navigation():
        phone.tap("#mishap .primary")
    assert phone.complaints.pop() == "unforeseen"


def test_classes_and_progress_outlast_erased_storage_but_not_their_removal(device):
    phone = device().go("rules/digit")
    kept = {"class:A": {"token": "t-1"}, "taught": {"B": {"title": "7ü ✓", "token": "t_2"}}, "learner": "C"}
    phone.call("storage", "remember('fits:digit', true)")
    assert phone.context.cookies() == []
    for key, value in kept.items():
        with phone.page.expect_response("**/keys/keep"):
            phone.call("storage", "remember(...it)", [key, value])
    (cookie,) = eventually(phone.context.cookies)
    assert cookie["expires"] > phone.page.evaluate("Date.now() / 1000") + 60 * 86400
    assert (cookie["path"], cookie["httpOnly"], cookie["secure"]) == ("/keys", True, False)
    eventually(lambda: phone.call("storage", "recall('in-cookie')") == phone.context.cookies()[0]["value"])
    phone.page.evaluate("localStorage.clear()")
    # A visit that cannot get at the cookie must not replace it.
    phone.page.route("**/keys/kept", lambda route: route.abort(), times=1)
    assert phone.go("rules/digit").call("storage", "recall('learner')") is None
    assert {key: phone.go("rules/digit").call("storage", "recall(it)", key) for key in kept} == kept
    phone.page.route("**/keys/keep", lambda route: route.abort())
    phone.call("storage", "remember('learner', null)")
    assert phone.go("rules/digit").call("storage", "recall('learner')") is None


@pytest.mark.parametrize(("erased_elsewhere", "best"), [(False, {"digit": 2}), (True, {})])
def test_a_former_code_is_merged_in_unless_the_progress_was_erased(device, server, erased_elsewhere, best):
    former, present = (server.http.post("/api/learners", json={}).json()["code"] for _code in range(2))
    server.http.post("/api/learner/save", json={"best": {"digit": 2}}, headers={"Bitdeck-Learner": former})
    if erased_elsewhere:
        server.http.post("/api/learner/erase", json={}, headers={"Bitdeck-Learner": present})
    phone = device().go("rules/digit")
    path = {"learn/binary/bits": {"stars": 2, "done": 8, "of": 8}}
    for entry in (["learner", present], ["former-learners", [former]], ["path", path]):
        phone.call("storage", "remember(...it)", entry)
    assert phone.call("learner", "summary()")["path"] == path  # until the progress has been fetched
    assert phone.call("learner", "fetchProgress()")["best"] == best
    assert phone.call("storage", "recall('path')") is None


def test_a_browser_that_is_too_old_gets_a_sentence(device):
    phone = device().go()
    expect(phone.page.locator("#too-old")).to_be_hidden()
    phone.context.add_init_script("delete window.DecompressionStream")
    phone.page.route("**/start.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    phone.page.reload()
    expect(phone.page.locator("#too-old")).to_be_visible()
