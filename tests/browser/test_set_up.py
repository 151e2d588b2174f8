"""From the set-up page to a game, its rules and its record."""

import sys

import pytest
from playwright.sync_api import expect

from bitdeck.games.binary import SHORT_MATCH
from tests.support.server import Server

pytestmark = pytest.mark.chromium


def test_the_rules_follow_the_ladder_until_the_player_or_a_link_sets_them(device):
    phone = device().go()
    link, rules = phone.page.locator("#link"), f"{phone.root}play/digitalo"
    phone.tap(".tile[data-game=digitalo]")
    expect(link).to_have_value(rules)
    expect(phone.page.locator("#against")).to_have_text("Play against Bit")
    phone.tap("[name=bot][value=greedy]")
    expect(link).to_have_value(f"{rules}?level=medium&hand=3")
    expect(phone.page.locator("#folded")).to_have_text("Cards in hand: 3")
    phone.tap("[name=bot][value=master]")
    expect(link).to_have_value(f"{rules}?level=hard")
    phone.tap("[name=level][value=medium]")
    phone.tap("[name=bot][value=random]")
    phone.tap("button[value=bots]")
    phone.await_turn()
    assert phone.ask()["options"] == {"level": "medium"}

    for query, kept in (
        ("?level=easy&bot=master", ""),
        ("", ""),
        ("?bits=3&bot=strong", "?level=hard&bits=3"),
    ):
        phone.go(f"play/digitalo{query}")
        expect(link).to_have_value(rules + kept)

    phone.go().tap(".tile[data-game=binary]")
    expect(phone.page.locator("#folded")).to_have_text("Short even match")
    phone.tap("button[value=device]")
    phone.await_turn()
    assert phone.ask()["options"] == SHORT_MATCH


def test_choices_that_do_not_go_together_are_kept_and_the_mended_ones_follow_the_game(device):
    phone = device().go("play/digitalo?level=hard&bits=3&gates=AND,OR,XOR&copies=2&bot=random")
    page = phone.page
    expect(page.locator("button[value=bots]")).to_have_text("Play against Bit", use_inner_text=True)
    phone.tap("[name=level][value=easy]")
    expect(page.locator("#mistake")).to_contain_text("This deck has 12 cards")
    expect(page.locator("#mistake")).to_be_in_viewport()
    expect(page.locator("#link")).to_be_hidden()
    page.select_option("[name=copies]", "3")
    link = f"{phone.root}play/digitalo?bits=3&gates=AND%2COR%2CXOR&copies=3"
    expect(page.locator("#link")).to_have_value(link)
    expect(page.locator("#mistake")).to_be_empty()
    phone.tap("button[value=bots]")
    phone.await_turn()
    code = phone.code
    phone.tap("[data-opens=help]")
    rules = ["Bit cards: 3", "Gates: AND, OR, XOR", "Copies of each gate card: 3"]
    expect(page.locator("#house-rules li")).to_have_text(rules)
    phone.tap("#help a[href*=rules]")
    phone.tap("#onward")
    assert phone.code == code
    phone.tap("[data-opens=menu]")
    phone.tap("#menu a[href*='play/']")
    expect(page.locator("#link")).to_have_value(link)
    phone.go("play/digit?players=3").tap("[name=variant][value=solitaire]")
    expect(page.locator("#setup")).to_have_attribute("data-seats", "1")


def test_a_record_keeps_its_names_its_side_and_its_place(device):
    phone = device().go("play/digit")
    page = phone.page
    phone.tap("details.with-others summary")
    page.fill("[name=nickname]", "Zoë")
    page.fill("#companions input", "Ada")
    page.select_option("[name=seat]", "1")
    phone.tap("button[value=device]")
    phone.await_turn()
    phone.play(phone.ask()["legal"][0])
    phone.await_turn()
    for button in ("[data-opens=menu]", "#resign", "#really-resign"):
        phone.tap(button)
    page.wait_for_selector(".over")
    phone.tap("[data-opens=menu]")
    with page.expect_download() as saved:
        phone.tap("#save-record")
    record = saved.value.path().read_bytes()
    phone.go("replay").tap("#finished a")
    expect(page.locator(".me .plate")).to_contain_text("Zoë")
    phone.go("replay")
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": record})
    expect(page.locator(".me .plate")).to_contain_text("Zoë")
    phone.tap("#forward")
    phone.tap("#turn")
    expect(page.locator(".rival.open")).to_have_count(1)
    phone.tap("#every-hand")
    page.wait_for_url("**/replay?file=a.json&step=1&facing=0&every_hand=false")
    page.reload()
    expect(page.locator(".rival:not(.open)")).to_have_count(1)
    expect(page.locator(".me .plate")).to_contain_text("Ada")
    expect(page.locator("#count")).to_have_text("1 / 1")


def test_under_lan_every_link_names_the_address_that_others_can_reach(device, tmp_path):
    script = (
        "from bitdeck import cli; from bitdeck.web.http import lan; "
        "lan.addresses = lambda: ['127.0.0.9']; cli.main()"
    )
    with Server(tmp_path, "--lan", command=[sys.executable, "-c", script]) as server:
        laptop, public = (
            device(f"{server.url}/").go("play/digit?open=true"),
            f"http://127.0.0.9:{server.port}/",
        )
        expect(laptop.page.locator("#link")).to_have_value(f"{public}play/digit?open=true")
        laptop.start("digit", seat="0").await_turn()
        expect(laptop.page.locator("#invite input")).to_have_value(f"{public}t/{laptop.code}")
        laptop.tap("[data-opens=menu]")
        laptop.tap("#link")
        laptop.page.wait_for_selector("#share[open]")
        assert laptop.page.input_value("#share input").startswith(f"{public}p/")
        laptop.context.close()
