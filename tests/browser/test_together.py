"""People on their own devices, on networks that misbehave."""

import sqlite3
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect

from bitdeck.tables.presence import AWAY_SECONDS
from tests.support.browser import HOST
from tests.support.proxies import Line, nginx
from tests.support.server import eventually

pytestmark = pytest.mark.chromium


def sit_down(guest, name=""):
    guest.page.fill("#nickname", name)
    guest.tap("#join button")


def type_code(device, code):
    device.go().page.fill("#code", code)
    device.tap("#code-form button")
    device.page.wait_for_selector("#table[data-version]", state="attached")


def pair(host, guest, game="digit", name=""):
    """The host has seat 0 and the first move."""
    host.start(game, mode="friends", seat="0")
    guest.page.goto(host.page.input_value("#lobby .invitation input"))
    sit_down(guest, name)
    expect(guest.page.locator(".hand svg")).not_to_have_count(0)
    host.await_turn()
    return host, guest


def take_turn(mover, *others):
    mover.await_turn()
    mover.play(mover.ask()["legal"][0])
    for other in others:
        other.await_version(mover.version)


def test_friends_a_bot_and_an_onlooker_share_a_table(device):
    host, guest, onlooker = device(), device(locale="de"), device()
    host.start("digit", "players=3", "friends", seat="0", nickname="<img src=x>")
    assert (
        host.page.locator("#lobby .qr[src]").evaluate(
            "image => image.decode().then(() => image.naturalWidth)"
        )
        > 0
    )
    assert host.page.input_value("#lobby .invitation input") == f"{host.root}t/{host.code}"
    host.tap("#lobby [value=copy]")
    expect(host.page.locator("#lobby [value=copy]")).to_contain_text("✓")
    type_code(guest, host.page.inner_text("#lobby .table-code").lower())
    sit_down(guest, "{{7*7}}")
    expect(host.page.locator("#seats")).to_contain_text("{{7*7}}")
    host.tap("#seats .to-bot:visible")
    type_code(onlooker, host.code)
    take_turn(host, guest, onlooker)
    take_turn(guest)
    expect(onlooker.page.locator(".log li")).to_have_count(3)
    expect(onlooker.page.locator(".plate bdi")).to_have_text(["{{7*7}}", "Nibble", "<img src=x>"])
    expect(onlooker.page.locator(".held svg, #table img")).to_have_count(0)


@pytest.mark.nginx
@pytest.mark.openssl
@pytest.mark.parametrize("websockets", [True, False])
def test_behind_nginx_under_a_prefix_with_tls_or_with_sockets_blocked(device, server, tmp_path, websockets):
    with nginx(tmp_path, server, tls=websockets, websockets=websockets) as port:
        root = f"{'https' if websockets else 'http'}://{HOST}:{port}/bitdeck/"
        host, guest, frames, failures = device(root), device(root), [], []
        guest.page.on(
            "websocket", lambda opened: opened.on("framereceived", lambda frame: frames.append(frame))
        )
        host.page.on(
            "response", lambda answer: answer.ok or answer.status == 304 or failures.append(answer.url)
        )
        pair(host, guest)
        take_turn(host, guest)
        take_turn(guest, host)
        assert (bool(frames), failures) == (websockets, [])
        expect(guest.page.locator("#offline")).to_be_hidden()


def test_a_seat_survives_reload_back_a_second_tab_and_a_restart(device, own_server):
    host, guest = pair(*(device(f"http://{HOST}:{own_server.port}/") for _person in range(2)))
    host.page.reload()
    take_turn(host, guest)
    guest.tap(".brand")
    guest.page.wait_for_url(guest.root)
    guest.page.go_back()
    take_turn(guest, host)
    first_tab, host.page = host.page, host.context.new_page()
    host.go(f"t/{guest.code}")
    own_server.kill()
    expect(guest.page.locator("#offline")).to_be_visible()
    own_server.start()
    expect(guest.page.locator("#offline")).to_be_hidden()
    take_turn(host, guest)
    expect(first_tab.locator(".log li")).to_have_count(3)


@pytest.mark.parametrize("woken", [True, False])
def test_a_tablet_on_a_dead_socket_catches_up(device, server, woken):
    with closing(Line(server.port)) as line:
        host, tablet = device(), device(f"http://{HOST}:{line.port}/")
        host.start("digit", mode="friends", seat="0")
        type_code(tablet, host.code)
        sit_down(tablet)
        take_turn(host, tablet)
        take_turn(tablet, host)
        line.go_dead()
        take_turn(host)
        assert tablet.version < host.version
        if woken:
            tablet.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        tablet.await_version(host.version)
        take_turn(tablet, host)


def test_a_double_tap_and_a_lost_answer_apply_a_move_once(device):
    host, guest = pair(device(touch=False), device())
    sent = []

    def lose_the_first_answer(route):
        sent.append(route.request.post_data)
        if len(sent) > 1:
            return route.continue_()
        address = route.request.url.replace(HOST, "127.0.0.1")
        httpx.post(
            address,
            content=sent[0],
            headers={k: route.request.headers[k] for k in ("authorization", "content-type")},
        )
        return route.abort()

    host.page.route("**/moves", lose_the_first_answer)
    thing, place = host.parts(host.ask()["legal"][0])
    host.tap(thing)
    host.hurry()
    host.page.locator(place).dblclick()
    guest.await_turn()
    host.page.wait_for_selector("#table:not(.sending)")
    assert sent == [sent[0]] * 2
    expect(host.page.locator(".log li")).to_have_count(1)
    expect(host.page.locator("#note")).to_be_hidden()


def test_a_return_code_moves_the_seat_to_another_device(device):
    host, guest = pair(device(), device())
    hand, spare = guest.page.inner_html(".hand"), device()
    guest.tap("[data-opens=menu]")
    type_code(spare, guest.page.inner_text("#menu .return-code").lower())
    assert spare.page.inner_html(".hand") == hand
    expect(guest.page.locator("#note")).to_contain_text("moved to another device")
    expect(guest.page.locator(".held svg")).to_have_count(0)
    host.await_version(spare.version)
    take_turn(host, spare)
    take_turn(spare, host)


def test_the_host_hands_an_abandoned_seat_to_a_bot_and_its_player_takes_it_back(device, server):
    host, guest = pair(device(), device(), name="Ada")
    take_turn(host, guest)
    guest.go()

    def is_missed():
        server.tamper(host.code, f"UPDATE seats SET seen_at = seen_at - seat * {AWAY_SECONDS}")
        return host.page.locator(".is-away").count()

    eventually(is_missed, 40)
    expect(host.page.locator(".is-away")).to_contain_text("Ada")
    expect(host.page.locator("#absent")).to_contain_text("Ada is away.")
    host.tap("#absent button")
    host.await_turn()
    guest.go(f"t/{host.code}").tap("#reclaim")
    expect(guest.page.locator("#stood-in")).to_be_hidden()
    host.await_version(guest.version)
    take_turn(host, guest)
    take_turn(guest, host)


def test_the_host_gives_a_name_a_guest_leaves_and_another_is_sent_away(device):
    host, guest = device().start("digit", "players=3", "friends", seat="0"), device()
    host.page.fill("#own-name input", "Ada")
    host.page.keyboard.press("Enter")
    for who, button in ((guest, "#leave"), (host, "#seats .to-free:visible")):
        guest.go(f"t/{host.code}")
        sit_down(guest, "\u0410da")
        expect(host.page.locator("#seats bdi")).to_have_text(["Ada", "\u0410da 2", ""])
        who.tap(button)
        expect(host.page.locator("#seats .free:visible")).to_have_count(2)
        guest.page.wait_for_selector("#code-form" if who is guest else "#join")


def test_both_people_at_one_device_give_their_names(device):
    phone = device().start("digit", mode="device", seat="0")
    phone.tap("#who-plays button")
    for field, name in zip(phone.page.locator("#names input").all(), ("ليلى", "W" * 25), strict=True):
        field.fill(name)
    phone.tap("#names .primary")
    expect(phone.page.locator("#naming .mistake")).to_contain_text("at most 24")
    phone.page.locator("#names input").last.fill("W" * 24)
    phone.tap("#names .primary")
    expect(phone.page.locator("#who-plays")).to_be_hidden()
    expect(phone.page.locator("#uncover bdi")).to_have_text("ليلى")
    take_turn(phone)


def test_the_complaint_about_the_network_goes_when_the_table_is_live_again(device):
    phone = device().start("digit", seat="0")
    phone.await_turn()
    move = phone.ask()["legal"][0]
    phone.context.set_offline(True)
    phone.attempt(move)
    expect(phone.page.locator("#note")).to_contain_text("cannot be reached")
    phone.context.set_offline(False)
    expect(phone.page.locator("#note")).to_be_hidden()


def test_a_rematch_is_offered_declined_and_then_agreed(device):
    host, guest = pair(device(), device(), name="Ada")
    for button in ("[data-opens=menu]", "#resign", "#really-resign", "#rematch"):
        host.tap(button)
    expect(guest.page.locator("#offer")).to_have_text("Player 1 offers a rematch.")
    guest.tap("#decline")
    expect(host.page.locator("#offer")).to_have_text("Ada has declined a rematch.")
    expect(guest.page.locator("#rematch")).to_have_text("Offer a rematch")
    guest.tap("#rematch")
    host.tap("#rematch")
    guest.page.wait_for_selector(".my-turn")
    take_turn(guest, host)


def test_open_pages_follow_a_backup_that_is_restored(device, own_server):
    host, guest = pair(*(device(f"http://{HOST}:{own_server.port}/") for _person in range(2)))
    with closing(sqlite3.connect(own_server.folder / "bitdeck.sqlite3")) as running:
        running.execute("VACUUM INTO ?", [str(own_server.folder / "saved")])
    saved = host.version
    take_turn(host, guest)
    own_server.stop()
    for file in own_server.folder.glob("bitdeck.sqlite3*"):
        file.unlink()
    (own_server.folder / "saved").rename(own_server.folder / "bitdeck.sqlite3")
    own_server.start()
    host.await_version(saved)
    guest.await_version(saved)
    take_turn(host, guest)
