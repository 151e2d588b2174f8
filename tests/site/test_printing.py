"""The Print page on the site, held to what the server prints."""

import gzip
from io import BytesIO
from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from bitdeck import catalog
from tests.printing.test_exams import pdf_of, tasks_of
from tests.support.pdfs import ordered, texts


def downloaded(device, button=".finish button"):
    with device.page.expect_download() as saved:
        device.tap(button)
    return saved.value.path().read_bytes()


def differing(one, other):
    """The share of two pictures' pixels that differ clearly."""
    difference = ImageChops.difference(one.convert("L"), other.convert("L").resize(one.size))
    return ImageStat.Stat(difference.point(lambda grey: grey > 100)).mean[0]


def assert_alike(on_site, on_server):
    assert texts(on_site) == texts(on_server)
    for pages in zip(pypdfium2.PdfDocument(on_site), pypdfium2.PdfDocument(on_server), strict=True):
        assert differing(*(page.render().to_pil() for page in pages)) < 0.0005


def test_a_teacher_prints_what_a_server_would(visitor):
    phone, fetched = visitor(locale="de"), []
    page = phone.page
    phone.context.on("request", lambda request: fetched.append(request.url))
    phone.go("guide/and-or")
    assert not [url for url in fetched if "/print/" in url or "/print-" in url]

    # The network fails at first, and the next try succeeds.
    phone.context.route("**/typst.wasm.bin", lambda route: route.abort())
    phone.tap("a[href*='print/digitalo/worksheet']")
    expect(page.locator("#mistake")).to_contain_text("Verbindung", timeout=90_000)
    phone.context.unroute("**/typst.wasm.bin")
    phone.tap("[data-path='print/test']")
    page.wait_for_selector("[data-kind=test] + #preview img")
    expect(page.locator("#fetching")).to_be_hidden()
    assert page.locator("#preview img").first.evaluate("image => image.naturalHeight") > 800
    first = page.input_value("[name=seed]")
    phone.tap("#another")
    expect(page.locator("[name=seed]")).not_to_have_value(first)
    number = page.input_value("[name=seed]")
    for part, button in ("exercises", ".finish button"), ("key", "[value=key]"):
        assert_alike(downloaded(phone, button), pdf_of(tasks_of(), part, number, "de", title="AND und OR"))

    for game in filter(lambda game: game.exercises, catalog.games()):
        kinds = ",".join(make.__name__ for make in game.exercises)
        phone.go(f"print/{game.name}/worksheet?seed=7&versions=1&symbols=iec-signs&tasks={kinds}")
        how = {"rules": {"tasks": kinds}, "seed": "7", "versions": 1}
        assert_alike(downloaded(phone), ordered(game.name, "worksheet", "de", "iec-signs", **how))

    phone.go("print/digitalo/deck?symbols=iec-german&bits=5&backs=long&size=small&title=7b")
    how = {"rules": {"bits": "5"}, "title": "7b", "backs": "long", "size": "small"}
    assert_alike(downloaded(phone), ordered("digitalo", "deck", "de", "iec-german", **how))

    phone.go("print/digit/deck?layout=images&size=small")
    archives = downloaded(phone), ordered("digit", "deck", "de", layout="images", size="small")
    on_site, on_server = (ZipFile(BytesIO(each)) for each in archives)
    assert on_site.namelist() == on_server.namelist()
    cards = [Image.open(each.open("card-053.png")) for each in (on_site, on_server)]
    assert cards[0].size == pytest.approx(cards[1].size, abs=1)
    assert differing(*cards) < 0.005

    phone.go()
    page.wait_for_timeout(200)
    assert [worker.url.rpartition("/")[2] for worker in page.workers] == ["worker.js"]


def test_a_first_visit_holds_none_of_printings_python(www):
    with ZipFile(gzip.open(next(www.glob("**/bitdeck.zip.bin")))) as python:
        assert not [name for name in python.namelist() if "/printing/" in name and "/templates/" not in name]
