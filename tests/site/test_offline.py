"""Over HTTPS, from nginx: the site is kept for offline, and a new version replaces it whole."""

import json
import shutil
from contextlib import contextmanager

import pytest

from bitdeck.site.build import write_hashes
from tests.support.browser import HOST
from tests.support.hand_ins import text_of
from tests.support.site import PATH, SiteDevice, nginx_host

pytestmark = [pytest.mark.nginx, pytest.mark.openssl]
# As many hosts answer for a file that they lack.
FALLS_BACK = f"error_page 404 =200 /{PATH}/index.html;"
STORED = "async (file) => (await caches.match(file))?.text()"


@contextmanager
def half_uploaded(site, script):
    """This script is missing, and Bitdeck's Python is cut off."""
    files = [*site.glob(f"app-*/static/{script}"), *site.glob("app-*/bitdeck.zip.bin")]
    whole = {file: file.read_bytes() for file in files}
    files[0].unlink()
    files[1].write_bytes(whole[files[1]][:100_000])
    yield
    for file, content in whole.items():
        file.write_bytes(content)


def new_version(site):
    """As the build leaves it: other folders, and every file that names them."""
    (old,) = site.glob("app-*")
    new = old.rename(site / "app-0123456789ab")
    for file in [*site.glob("*.*"), *new.glob("pages/**/*.html")]:
        if file.is_file():
            file.write_bytes(file.read_bytes().replace(old.name.encode(), new.name.encode()))
    write_hashes(new)
    return f"{new.name}/"


def await_stored(phone, app):
    phone.page.evaluate("navigator.serviceWorker.ready")
    while app not in (phone.page.evaluate(STORED, "index.html") or ""):
        phone.page.wait_for_timeout(200)


def reloaded(phone):
    phone.page.reload()
    phone.page.wait_for_selector("[data-mounted]")
    return phone.page.get_attribute("html", "data-app")


def test_after_one_visit_it_plays_with_the_host_gone_and_so_does_the_next_version(browser, www, tmp_path):
    site = shutil.copytree(www / PATH, tmp_path / "www" / PATH)
    # A context's own setting does not reach its service worker.
    browser.new_browser_cdp_session().send("Security.setIgnoreCertificateErrors", {"ignore": True})
    with nginx_host(tmp_path / "www", tmp_path, FALLS_BACK) as port:
        phone = SiteDevice(browser, f"https://{HOST}:{port}/{PATH}/", locale="de").start("digit")
        first = phone.page.get_attribute("html", "data-app")
        await_stored(phone, first)
        manifest = phone.context.new_cdp_session(phone.page).send("Page.getAppManifest")
        assert not manifest["errors"]
        assert all((site / icon["src"]).exists() for icon in json.loads(manifest["data"])["icons"])
        second = new_version(site)
        with half_uploaded(site, "review.js"):
            assert reloaded(phone) == first != second
            assert phone.await_turn()
            assert phone.page.evaluate(STORED, f"{second}static/review.js") is None
            assert phone.page.evaluate(STORED, f"{second}bitdeck.zip.bin") is None
        reloaded(phone)
        await_stored(phone, second)
        typst = next(site.glob("print-*/typst.js")).relative_to(site).as_posix()
        assert phone.page.evaluate(STORED, typst) is None
        table = phone.page.url
        phone.go("print/digit/worksheet").page.wait_for_selector("#preview img")
        while not phone.page.evaluate(
            "(file) => caches.match(file).then(Boolean)", typst.replace(".js", ".wasm.bin")
        ):
            phone.page.wait_for_timeout(200)
    assert reloaded(phone) == second
    phone.page.wait_for_selector("#preview img")
    phone.go(table.partition("#/")[2])
    assert phone.await_turn()
    phone.play(phone.ask()["legal"][0])
    # QR codes are stored though nobody has asked for one yet. Spreadsheets are not.
    phone.go("round/new/digit").page.wait_for_selector("#deal-code[src]")
    phone.go(text_of("Ada", 1, 1).rpartition("#/")[2]).tap("#save-table")
    phone.page.wait_for_selector(".mistake:has-text('Netz')")
    assert "Digitalo" in phone.go("rules/digitalo").page.inner_text("h1")
    phone.context.close()
    assert phone.complaints == []


def test_a_page_that_the_browser_has_kept_gives_way_to_a_new_version(browser, www, tmp_path):
    site = shutil.copytree(www / PATH, tmp_path / "www" / PATH)
    keep_the_page = "map $uri $kept { ~index.html 1h; default epoch; } expires $kept;"
    with nginx_host(tmp_path / "www", tmp_path, keep_the_page, tls=False) as port:
        phone = SiteDevice(browser, f"http://{HOST}:{port}/{PATH}/").go()
        phone.page.goto("about:blank")
        second = new_version(site)
        phone.page.goto(phone.root)
        phone.page.wait_for_selector(f"html[data-app='{second}'] [data-mounted]")
        phone.context.close()


def test_wrong_answers_that_the_browser_has_kept_give_way_to_the_right_ones(browser, www, tmp_path):
    site = shutil.copytree(www / PATH, tmp_path / "www" / PATH)
    with nginx_host(tmp_path / "www", tmp_path, f"expires 1h; {FALLS_BACK}", tls=False) as port:
        phone = SiteDevice(browser, f"http://{HOST}:{port}/{PATH}/")
        with half_uploaded(site, "python.js"):
            phone.page.goto(phone.root)
            phone.page.wait_for_selector("#cannot-start")
            phone.page.evaluate(
                "fetch(document.documentElement.dataset.app + 'bitdeck.zip.bin').then((it) => it.blob())"
            )
        phone.page.goto("about:blank")
        assert phone.go("learn").page.inner_text("h1") == "Your path"
        phone.context.close()
