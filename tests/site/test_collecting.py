"""Results come back with no server: by paste, file, photo, link and camera, and in a class round."""

from dataclasses import replace
from io import BytesIO

import openpyxl
import segno
from playwright.sync_api import expect

from tests.support.browser import HOST, TABLET
from tests.support.hand_ins import HOMEWORK, text_of, whole_class, wrapped, zipped

# A camera that sees whatever picture `hold` is given, slightly askew.
CAMERA = """const scene = Object.assign(document.createElement("canvas"), { width: 1280, height: 960 });
const [pen, held] = [scene.getContext("2d"), new Image()];
window.hold = (source) => { held.src = source; };
setInterval(() => {
  pen.reset();
  pen.fillRect(0, 0, 1280, 960);
  pen.rotate(0.12);
  if (held.naturalWidth) pen.drawImage(held, 450, 150, 480, 480);
}, 200);
navigator.mediaDevices.getUserMedia = async () => (window.stream = scene.captureStream());
"""


def test_homework_over_plain_http(visitor):
    teacher, fetched = visitor(size=TABLET), []
    teacher.context.on("request", lambda sent: fetched.append(sent.url))
    page, rows = teacher.page, teacher.page.locator(".scores tbody th")
    teacher.go(text_of("Ada", 1, 1).rpartition("#/")[2])
    expect(page.locator("#received")).to_have_text("✓ Ada", timeout=90_000)
    page.fill("#pasted", wrapped(f"{text_of('Ada', 4, 3)}\nBye\n{text_of('Dan')[:-30]}", quote="> "))
    teacher.tap("#pasting button")
    expect(page.locator("#unread")).to_contain_text("Dan")
    files = zipped({"a/1.txt": text_of("=Ben", 2, 2, "b")})
    page.set_input_files("#files", {"name": "7b.zip", "mimeType": "application/zip", "buffer": files})
    expect(rows).to_have_text(["=Ben", "Ada"])
    assert not [url for url in fetched if "/collecting/" in url]

    expect(page.locator("#no-camera")).to_be_visible()
    segno.make(text_of("Cem", 3, 1, "c").split()[-1]).save(photo := BytesIO(), kind="png", scale=5)
    files = zipped({"Cem/screenshot.png": photo.getvalue()})
    page.set_input_files("#files", {"name": "7b.zip", "mimeType": "application/zip", "buffer": files})
    expect(rows).to_have_count(3)
    page.set_input_files("#photos", {"name": "c.png", "mimeType": "image/png", "buffer": photo.getvalue()})
    teacher.tap("#roll summary")
    page.fill("#names", "Ada\nCem\nDan")
    expect(page.locator("#absent bdi")).to_have_text("Dan")
    with page.expect_download() as saving:
        teacher.tap("#save-table")
    sheet = openpyxl.load_workbook(BytesIO(saving.value.path().read_bytes()))["Pupils"]
    assert [row[:2] for row in sheet.values][1:] == [("=Ben", 50), ("Ada", 87), ("Cem", 50)]

    other_class = next(whole_class(replace(HOMEWORK, title="7c"), 1))
    teacher.go(other_class.link.partition("#/")[2]).tap("#roll summary")
    page.fill("#names", "Pupil 1")
    expect(page.locator("#absent-again")).to_contain_text("Nobody is missing")
    teacher.tap("[data-opens=erasing]")
    teacher.tap("#really-erase:enabled")
    expect(page.locator("#absent bdi")).to_have_text("Dan")

    expect(teacher.go("collect").page.locator(".scores tbody th")).to_have_count(3)
    teacher.tap("[data-opens=erasing]")
    teacher.tap("#really-erase:enabled")
    expect(page.locator("#results")).to_be_hidden()
    assert teacher.call("storage", "keys('collected')") == []


def test_a_class_round_by_camera(visitor, site):
    # Browsers give the camera to this computer's own address, as they do to HTTPS.
    teacher = visitor(site.replace(HOST, "127.0.0.1"), size=TABLET)
    teacher.context.add_init_script(CAMERA)
    teacher.go("round").tap("a[href$='flipflop?cards=20']")
    teacher.page.wait_for_selector("#deal-code[src]")
    projector, deal = teacher.page.url.partition("#/")[2], teacher.page.input_value("#deal-link")

    # One device plays all parts, since each start of Python takes seconds.
    codes = []
    for name in ("Ada", "Ben"):
        teacher.go(deal.partition("#/")[2])
        if codes:
            teacher.tap("#someone-else")
        teacher.page.fill("#pupil", name)
        teacher.tap("#beat button")
        teacher.page.wait_for_selector("#table[data-version]", state="attached")
        expect(teacher.page.locator("#take-back")).to_be_hidden()
        path, token = (
            f"api/tables/{teacher.code}",
            teacher.call("storage", "tables()")[0]["seats"][0]["token"],
        )
        seen = teacher.api(path, token=token)
        while name == "Ada" and not seen["over"]:
            body = {"version": seen["version"], "move": seen["legal"][0]}
            seen = teacher.api(f"{path}/moves?picture=false", token=token, body=body)
        if name == "Ben":
            teacher.api(f"{path}/resign", token=token, body={})
        teacher.tap("#own-code:not([hidden])")
        codes.append(teacher.page.wait_for_selector("#handed img[src]").get_attribute("src"))

    teacher.go(projector).tap("#scan")
    for name, code in zip(("Ada", "Ben"), codes, strict=True):
        teacher.page.evaluate("(code) => hold(code)", code)
        expect(teacher.page.locator("#received")).to_have_text(f"✓ {name}")
    expect(teacher.page.locator(".round-ranks li")).to_contain_text(["1.Ada", "–BenGave up"])
    assert not teacher.go("teach").page.evaluate("stream.active")
