import pytest
from playwright.sync_api import expect

from tests.support.pdfs import ordered

pytestmark = pytest.mark.chromium


def test_a_teacher_previews_and_downloads_a_deck_and_a_worksheet(device):
    phone = device().go()
    page = phone.page
    phone.tap("text=Print")
    expect(page.locator("#preview img")).to_have_count(9, timeout=90_000)
    phone.tap("[name=parts][value=test]")
    expect(page.locator("#mistake")).to_contain_text("Choose the edge")
    for control in ("[name=backs][value=long]", "[name=size][value=small]", "#rules summary"):
        phone.tap(control)
    page.select_option("[name=bits]", "7")
    expect(page.locator("[name=copies]")).to_have_value("8", timeout=90_000)
    page.wait_for_selector("#preview[aria-busy=false] img")
    assert page.locator("#preview img").first.evaluate("image => image.naturalHeight") > 800
    phone.tap(".bar [lang=it]")
    page.wait_for_selector("html[lang=it] #preview[aria-busy]")
    page.fill("[name=title]", "2ª B <3")
    with page.expect_download() as download:
        phone.tap(".finish button")
    how = {"backs": "long", "size": "small", "parts": "cards,rules,extras,test"}
    assert download.value.path().read_bytes() == ordered(
        "digitalo", language="it", rules={"bits": "7"}, title="2ª B <3", **how
    )

    phone.tap("nav a[href*=worksheet]")
    page.wait_for_selector("[data-kind=worksheet] + #preview img")
    with page.expect_download() as download:
        phone.tap(".finish button")
    assert download.value.path().read_bytes() == ordered(
        "digitalo", "worksheet", language="it", title="2ª B <3", seed=page.input_value("[name=seed]")
    )


def test_a_key_downloaded_apart_belongs_to_its_sheet(device):
    phone = device().go("print/digit/worksheet?seed=")
    page = phone.page
    page.wait_for_selector("#preview img")
    page.fill("[name=seed]", " ")
    phone.tap("[name=parts][value=key]")
    with page.expect_download() as exercises:
        phone.tap(".finish button")
    phone.tap("[name=parts][value=exercises]")
    expect(page.locator("#mistake")).to_have_text("Under “Pages”, choose at least one.")
    phone.tap("[name=parts][value=key]")
    with page.expect_download() as key:
        phone.tap(".finish button")
    seed = page.input_value("[name=seed]")
    for file, parts in ((exercises, "exercises"), (key, "key")):
        assert file.value.path().read_bytes() == ordered("digit", "worksheet", seed=seed, parts=parts)
