"""The site in a browser. Each start of Python takes seconds, so each test is a whole visit."""

import gzip
import re
from importlib.metadata import distribution, packages_distributions
from random import Random
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import bitdeck
from bitdeck import text
from bitdeck.classroom.ready import ready_plan
from bitdeck.site import pyodide
from bitdeck.tutor.daily import number_of, today
from tests.browser.test_benches import solve_at_bench
from tests.browser.test_learning import solve, solve_daily
from tests.support.games import GAMES, SAMPLES, SET_UPS


def play(phone, moves=1000):
    rng = Random(0)
    for _move in range(moves):
        if phone.await_turn():
            phone.play(rng.choice(phone.ask()["legal"]))
        else:
            break


def test_a_game_its_hints_its_record_and_its_review_with_one_start_of_python(visitor, server):
    phone, workers = visitor(locale="de"), []
    phone.page.on("worker", lambda worker: workers.append(worker))
    phone.go().tap("[data-game=binary]")
    phone.tap("label:has([value=master])")
    phone.start("binary").await_turn()
    phone.tap("#hint")
    phone.tap("#really-hint")
    expect(phone.page.locator("#more")).to_be_visible()
    link = phone.api(f"api/tables/{phone.code}/position")["path"]
    play(phone)
    assert "Mega" in phone.page.inner_text(".rival")
    phone.tap("[data-opens=menu]")
    with phone.page.expect_download() as download:
        phone.tap("#save-record")
    record = download.value.path().read_bytes()
    assert bitdeck.read_record(record).replay().scores == phone.ask()["scores"]
    assert server.http.post("/api/replay", content=record).json()["last"] == 26
    assert server.http.get(f"/{link}").status_code == 200
    first = next(move for move in bitdeck.read_record(record).moves if move.startswith("play"))
    phone.tap("a[href*=review]")
    expect(phone.page.locator("#summary[aria-busy=false] .chart")).to_be_visible(timeout=90_000)
    asked = ["api/review/line?step=0&played=true&better=" + first, record.decode()]
    line = phone.call("api", "ask(it[0], { body: new Blob([it[1]]) })", asked)
    assert "Mit dem gespielten Zug" in line["pictures"][-1]

    table = server.open_table("digit")
    phone.go(server.http.get(f"{table.path}/position").json()["path"])
    expect(phone.page.locator(".scene.digit")).to_be_visible()
    phone.go("replay").page.set_input_files("#file", SAMPLES / "record-1.json")
    expect(phone.page.locator("#stepper")).to_be_visible()
    assert len(workers) == 1


def test_an_earlier_daily_is_caught_up_on_and_shared_by_its_number(visitor):
    phone = visitor().go("dailies")
    phone.tap(".weeks a")
    phone.page.wait_for_selector("#rule[open]")
    solve_daily(phone.go(f"daily/{(number := number_of(today()) - 2)}"))
    phone.tap(".onward .primary")
    expect(phone.page.locator(".weeks .late")).to_have_text(str(number))
    phone.tap("#share-daily")
    assert phone.page.input_value("#result-text").endswith(f"(caught up)\n{phone.root}#/daily/{number}")


def test_a_name_in_disguise_gets_a_number(visitor):
    phone = visitor().go()
    code = phone.api("api/tables", body={"game": "binary", "seats": ["human", "human"]})["code"]
    for name in ("Lea", "L\u0435a"):
        phone.api(f"api/tables/{code}/seats", body={"name": name})
    assert [each["name"] for each in phone.api(f"api/tables/{code}")["players"]] == ["Lea", "L\u0435a 2"]


def test_every_set_up_plays_and_no_link_is_dead(visitor):
    phone = visitor(locale="it").go()
    for game, options in SET_UPS.values():
        others = ["bot:strong"] * (bitdeck.start(game, **options).seats - 1)
        code = phone.api("api/tables", body={"game": game, "options": options, "seats": ["human", *others]})[
            "code"
        ]
        token = phone.api(f"api/tables/{code}/seats", body={"name": "Zoë"})["token"]
        seen = phone.api(f"api/tables/{code}", token=token)
        while not seen["legal"]:
            seen = phone.api(f"api/tables/{code}?after={seen['version']}", token=token)
        move = {"version": seen["version"], "move": seen["legal"][0]}
        assert "<svg" in phone.api(f"api/tables/{code}/moves", token=token, body=move)["picture"]
        if not others:
            phone.api(f"api/tables/{code}/resign", token=token, body={})
            assert phone.api(f"api/tables/{code}/par")["text"]
    for game in GAMES:
        assert phone.api(f"api/trials/{game}")["remarks"]

    waiting, seen = {"#/"}, set()
    while waiting:
        seen.add(link := waiting.pop())
        status, page = phone.call(
            "transport",
            "send(new URL(it, m.root), {}).then(async (r) => [r.status, await r.text()])",
            link[2:],
        )
        assert status == (307 if link.startswith("#/round/new/") else 200), link
        waiting |= {
            each.partition("?")[0] for each in re.findall('<a [^>]*href="(?!data:)([^"]+)"', page)
        } - seen
        for file in [each for each in waiting if not each.startswith("#/")]:
            content = phone.page.evaluate("(file) => fetch(file).then((r) => r.text())", file)
            assert content.startswith("bitdeck " if file.endswith("licences.txt") else "%PDF"), file
            waiting.remove(file)
            seen.add(file)
    assert phone.go("beat/flipflop/2026-12-30/3.").page.url.endswith("/3")
    assert "valore" in phone.go("beat/flipflop/2026-12-30/3x").page.inner_text("main")
    assert phone.go("rules/digitalo?symbols=ansi).").page.get_attribute("html", "data-symbols") == "ansi"
    assert {"#/learn", "#/daily", "#/teach", *(f"#/rules/{game}" for game in GAMES)} < seen


def test_a_game_and_progress_survive_a_closed_tab_a_second_tab_and_a_dead_worker(visitor):
    phone = visitor().go("learn/digitalo/half")
    solve_at_bench(phone)
    solve_at_bench(phone.go("learn/digitalo/wiring"))
    solve(phone.go("learn/binary/bits"))
    phone.start("digit", seat="0", pace="2.5")
    play(phone, 1)
    code, first = phone.code, phone.page
    # The bot was still to move.
    phone.page = phone.context.new_page()
    first.close()
    phone.go().tap("#unfinished a")
    assert phone.await_turn()
    assert phone.code == code

    second, phone.page = phone.page, phone.context.new_page()
    phone.go(f"t/{code}")
    play(phone, 1)
    phone.await_turn()
    version, third, phone.page = phone.version, phone.page, second
    phone.await_version(version)
    third.close()

    (worker,) = phone.page.workers
    worker.evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    phone.page.wait_for_event("worker")
    play(phone, 1)
    assert phone.version > version
    steps = phone.api("api/learner", learner="THIS")["steps"]
    assert steps == {"digitalo.half": 1, "digitalo.wiring": 1, "binary.bits": 1}
    phone.complaints[:] = [each for each in phone.complaints if "out of memory" not in each]


def test_it_plays_in_another_sites_frame_that_may_store_nothing(visitor, site):
    phone = visitor()
    phone.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })"
    )
    phone.page.set_content(
        f'<body style="margin: 0"><iframe src="{site}" width="360" height="630" frameborder="0">'
    )
    phone.page = phone.page.frames[1]
    phone.tap("[data-game=digitalo]")
    phone.page.wait_for_selector("#setup[data-seats]")
    phone.tap("button[value=bots]")
    play(phone, 1)
    assert phone.await_turn()


def test_the_first_pages_need_no_python_and_a_failed_start_says_so(visitor):
    phone = visitor(locale="de")
    phone.context.route("**/*.bin", lambda route: route.abort())
    phone.go("rules/digitalo")
    expect(phone.page.locator("h1")).to_contain_text("Digitalo")
    assert phone.page.get_attribute("html", "lang") == "de"
    expect(phone.page.locator("#cannot-start")).to_be_visible()
    phone.context.unroute("**/*.bin")
    phone.page.evaluate("window.sameDocument = true")
    phone.page.dispatch_event("#start-again", "click")
    phone.page.wait_for_selector("#cannot-start", state="hidden")
    phone.complaints[:] = [each for each in phone.complaints if "Failed to fetch" not in each]
    assert phone.api("play/digit/options")["roles"]
    assert phone.page.evaluate("window.sameDocument")


@pytest.mark.parametrize("link", ["learn", "rules/digitalo?lang=de&symbols=iec-german", "learn?lang=de."])
def test_whoever_opens_a_link_waits_in_their_own_language(visitor, site, link):
    phone, held = visitor(locale="en" if "lang" in link else "de"), []
    phone.context.route("**/python.json", lambda route: held.append(route))
    phone.page.goto(f"{site}#/{link}")
    with text.speaking("de"):
        expect(phone.page.get_by_text(text._("Loading the games…"))).to_be_visible()


def test_downloads_that_go_silent_are_begun_again_unasked(visitor, site):
    phone, held = visitor(), []
    phone.context.route("**/python.json", lambda route: held.append(route), times=2)
    phone.page.clock.install()
    with phone.page.expect_request("**/python.json"):
        phone.page.goto(f"{site}#/learn")
    with phone.page.expect_request("**/python.json"):
        phone.page.clock.run_for(21_000)
    phone.page.clock.run_for(21_000)
    expect(phone.page.locator("#cannot-start")).to_be_visible()
    phone.page.wait_for_selector("[data-mounted] h1:text('Your path')")
    expect(phone.page.locator("#cannot-start")).to_be_hidden()


def test_progress_is_brought_along_to_an_app_on_apples_home_screen(visitor):
    safari, app = visitor(), visitor()
    safari.context.add_init_script("navigator.standalone = false")
    solve(safari.go("learn/binary/bits"))
    safari.go("learn").tap("#account summary")
    expect(safari.page.locator("#account")).to_contain_text("home screen")
    with safari.page.expect_download() as saved:
        safari.tap("#save")
    expect(safari.go().page.locator("#bring-along")).to_be_hidden()

    app.context.add_init_script("navigator.standalone = true")
    app.go().tap("#bring-along a")
    expect(app.page.locator("#account label.button")).to_be_in_viewport(timeout=90_000)
    app.page.set_input_files("#account [type=file]", saved.value.path())
    expect(app.page.locator("#merged")).to_be_visible()
    assert app.api("api/learner", learner="THIS")["steps"] == {"binary.bits": 1}
    expect(app.go().page.locator("#bring-along")).to_be_hidden()


def test_all_that_is_shipped_has_its_licence(www):
    (notices,) = [file.read_text("utf-8-sig") for file in www.glob("**/static/licences.txt")]
    headed = dict(re.findall(r"(?s)([\w.-]+)(?: [\d.]+)?\n={72}\n\n(.{200})", notices))
    shipped = set()
    for archive in [*www.glob("**/bitdeck.zip.bin"), *www.glob("**/later/python.zip.bin")]:
        with ZipFile(gzip.open(archive)) as python:
            shipped |= {name.partition("/")[0] for name in python.namelist()}
    packages = {distribution(packages_distributions()[name][0]).name for name in shipped - {"bitdeck"}}
    assert packages | {"bitdeck", "Pyodide", "Python", "typst", "PDF.js", "Roboto", "DejaVu"} <= set(headed)
    assert {"qr", "xlsxwriter"} <= set(headed)
    assert f"https://github.com/pyodide/pyodide/tree/{pyodide.VERSION}" in notices


def test_each_language_has_its_pages(www):
    (app,) = www.glob("**/app-*")
    assert {folder.name for folder in app.glob("pages/*")} == set(text.LANGUAGES)


def test_a_teachers_language_symbols_and_own_lesson_reach_the_homework(visitor, site):
    phone = visitor()
    phone.page.goto(f"{site}index.html?lang=it")
    expect(phone.page.locator("html")).to_have_attribute("lang", "it")
    for link in ("[data-switch='lang=de']", "[href$='/teach']", "[href$=guide]", "[href$='guide/and-or']"):
        phone.page.tap(f"[data-mounted] a{link}")
        expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    with phone.page.expect_download() as saved:
        phone.tap("#save-lesson")
    with text.speaking("de"):
        assert saved.value.path().read_bytes() == ready_plan("and-or")
    phone.go("homework").page.set_input_files("#lesson-file", saved.value.path())
    phone.tap("#left-out a")
    expect(phone.page.locator("#copy")).to_be_in_viewport()
    assert phone.page.input_value("#link").endswith("?lang=de&symbols=iec")


def test_a_browser_without_webassembly_gets_a_sentence_and_fetches_no_python(visitor, site):
    phone = visitor(locale="de")
    phone.context.add_init_script("delete window.WebAssembly")
    # Only a worker fetches Python. Unlike a request, this is seen at once.
    phone.context.add_init_script("window.Worker = class { constructor() { window.hasWorker = true; } }")
    phone.page.goto(f"{site}#/learn")
    phone.page.wait_for_selector("#starting:not([hidden])", state="attached")
    phone.call("python", "startPython()")
    assert not phone.page.evaluate("window.hasWorker")
    expect(phone.page.locator("#too-old")).to_be_visible()
    expect(phone.page.locator(".site-note:visible")).to_have_count(0)
