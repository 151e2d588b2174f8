import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE, PROJECTOR
from tests.support.games import GAMES
from tests.support.hand_ins import text_of
from tests.test_deals import deal_in
from tests.web.test_challenges import longest_message

pytestmark = pytest.mark.chromium
ZOOMED_INTO_BY_IOS = """(fields) => fields
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => field.outerHTML)"""
SERIOUS = """axe.run({ resultTypes: ["violations"] }).then(({ violations }) => violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes[0].html]))"""


def serious(page):
    """Only these come back from the page: carrying all of axe's findings takes longer than finding them."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{Axe().axe_script}; null")
    return page.evaluate(SERIOUS)


@pytest.mark.parametrize(
    "path",
    [
        "",
        "replay",
        "exercise",
        "t/NOWHERE",
        "print/digitalo/deck",
        "print/binary/worksheet",
        "print/test",
        "round/new/binary",
        "guide/and-or/7",
        *(f"{kind}/{game}" for kind in ("play", "rules") for game in GAMES),
    ],
)
def test_a_page_fits_a_phone_and_axe_finds_nothing_serious(device, path):
    page = device(locale="it").go(path).page
    page.evaluate("document.querySelectorAll('details').forEach((details) => { details.open = true; })")
    expect(page.locator("html")).to_have_attribute("lang", "it")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert page.locator("input, select, textarea").evaluate_all(ZOOMED_INTO_BY_IOS) == []
    assert serious(page) == []


def test_collected_results_fit_a_phone_and_axe_finds_nothing_serious(device):
    page = device(locale="it").go(text_of("Ada", 3, 1).rpartition("#/")[2]).page
    page.wait_for_selector(".trouble a[href]")
    assert (page.evaluate("document.documentElement.scrollWidth"), serious(page)) == (PHONE[0], [])


def test_two_games_side_by_side_fit_a_phone_and_axe_finds_nothing_serious(device):
    phone = device(locale="it").go(f"vs/{longest_message(deal_in('flipflop small')).link}")
    phone.tap("#uncover-games")
    phone.page.wait_for_selector("#details[aria-busy=false]")
    assert (phone.page.evaluate("document.documentElement.scrollWidth"), serious(phone.page)) == (
        PHONE[0],
        [],
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_table_fills_a_projector_and_axe_finds_nothing_serious(device, game):
    screen = device(size=PROJECTOR).start(game, "level=hard")
    screen.await_turn()
    screen.play(screen.ask()["legal"][-1])
    screen.await_turn()
    assert screen.page.evaluate("document.documentElement.scrollHeight") == PROJECTOR[1]
    assert screen.page.locator(".board").bounding_box()["height"] > 0.8 * PROJECTOR[1]
    assert serious(screen.page) == []
    for dialog in ("help", "menu") if game == GAMES[0] else ("help",):  # All games have one menu.
        screen.tap(f"[data-opens={dialog}]")
        assert serious(screen.page) == []
        screen.page.keyboard.press("Escape")


def test_the_language_switch_is_remembered(device):
    phone = device(locale="fr").go()
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")
    phone.tap("[lang=de]")
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    expect(phone.go("rules/digit").page.locator("html")).to_have_attribute("lang", "de")
