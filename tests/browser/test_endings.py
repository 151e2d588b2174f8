"""What a table leads to: the next bot, a result to share, and time to read."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.server import TableClient
from tests.web.test_outcome import played_by
from tests.web.test_tutor import table_with_lays

pytestmark = pytest.mark.chromium


def seated(phone, table, seat=0):
    kept = json.dumps({"seats": [{"seat": seat, "token": table.tokens[seat], "return_code": ""}]})
    phone.go().page.evaluate(
        "([key, kept]) => { localStorage[key] = kept; }", [f"bitdeck:table:{table.code}", kept]
    )
    return phone.go(f"t/{table.code}")


def stored(phone, key):
    return json.loads(phone.page.evaluate("(key) => localStorage[`bitdeck:${key}`] ?? 'null'", key))


def played_out(phone, server):
    phone.page.wait_for_selector(".my-turn")
    table = TableClient(server.http, phone.code, None)
    table.tokens = {seat["seat"]: seat["token"] for seat in stored(phone, f"table:{phone.code}")["seats"]}
    learner = {"Bitdeck-Learner": phone.call("learner", "ownCode()")}
    phone.page.goto("about:blank")  # Drawing a hundred moves would take most of the test's time.
    ended = played_by(table, learner)
    phone.go(f"t/{table.code}")
    return ended


def test_a_win_counts_with_the_table_left_and_leads_to_the_next_bot(device, server):
    phone = device().go()
    learner = {"Bitdeck-Learner": phone.call("learner", "ownCode()")}
    for seed in range(60):
        (server.folder / "seed").write_text(str(seed))
        table = server.open_table("digitalo", ("human", "bot:random"), bits=2)
        if played_by(table, learner)["beaten"]:
            break
    expect(phone.go().page.locator("[data-ladder=digitalo] a")).to_have_class(["beaten", "proposed", "", ""])
    expect(seated(phone, table).page.locator("#rival")).to_have_text("You have beaten Bit!")
    phone.tap("#next-bot")
    expect(phone.page.locator(".rival bdi")).to_have_text("Nibble")
    assert phone.ask()["options"] == {"level": "medium", "bits": 2, "hand": 3}
    for button in ("[data-opens=menu]", "#resign", "#really-resign"):
        phone.tap(button)
    expect(phone.page.locator("#rival")).to_have_text("Nibble is up for another game.")
    expect(phone.page.locator(".game-over .primary:visible")).to_have_text("Play again")
    assert stored(phone, "summary")["beaten"] == {"digitalo": ["random"]}


def test_a_daily_has_one_try_and_its_shared_link_gives_a_friend_the_same_deal(device, server):
    phone, friend = device().go(), device()
    for each in (phone, friend):
        each.page.route("**/par", lambda route: route.abort())  # seconds of search
    today = phone.page.evaluate("new Date().toLocaleDateString('sv')")
    yesterday = phone.page.evaluate("new Date(Date.now() - 864e5).toLocaleDateString('sv')")
    phone.call(
        "storage", "remember('results', it)", {"dailies": {"digit": {yesterday: {"score": 1}, "junk": 1}}}
    )
    phone.go(f"beat/digit/{today}/0").tap("#take-up button")
    phone.await_turn()
    expect(phone.page.locator("#hint:visible, #take-back:visible")).to_have_count(0)
    expect(phone.page.locator("#resigning")).to_contain_text("does not count for your streak")
    code, deal, result = phone.code, phone.ask()["view"], played_out(phone, server)["result"]
    score = result["score"]
    phone.tap("#challenge.primary")
    phone.tap("#sending [value=copy]")
    expect(phone.page.locator("#sending [value=copy]")).to_have_text("✓ Copied")
    title, points, streak, link = phone.page.input_value("#message").split("\n")
    assert (title, streak) == (f"Bitdeck · Digit · Solitaire · {today}", "🔥 Days in a row: 2")
    assert re.findall(r"\d+", points) == [str(score)]
    assert link.startswith(f"Beat my result: {phone.root}vs/")

    phone.page.goto(link.split()[-1])
    expect(phone.page.locator("#message")).to_have_value(re.compile(f"{link}$"))

    friend.page.goto(link.split()[-1])
    friend.tap("#take-up button")
    friend.await_turn()
    assert (friend.ask()["view"], friend.ask()["day"]) == (deal, today)
    friend.go(f"beat/digit/{today}/{score}").tap("#take-up button")
    expect(friend.page.locator("#to-beat")).to_have_text(f"The result to beat: {score}")
    played_out(friend, server)
    expect(friend.page.locator("#best")).to_contain_text("A tie!")
    expect(friend.page.locator("#challenge.primary")).to_have_text("Who did better?")

    friend.go(f"beat/digit/{yesterday}/9999").tap("#take-up button")
    played_out(friend, server)
    expect(friend.page.locator("#best")).to_contain_text("You did it!")
    assert stored(friend, "summary")["streak"] == 1
    earlier = friend.code
    friend.go(f"beat/digit/{yesterday}/9999").tap("#take-up button")
    assert friend.code == earlier

    phone.call("storage", "keep && it.forEach((code) => m.keep(code, {}))", [f"T{n}" for n in range(60)])

    phone.go(f"beat/digit/{today}/0").tap("#take-up button")
    expect(phone.page.locator("#best")).to_have_text("It can be done perfectly. Not this time.")
    assert phone.code == code


def test_flip_flop_begins_with_the_small_table_and_a_lost_deal_can_be_tried_again(device, server):
    phone = device().go()
    phone.call("storage", "remember(...it)", ["best:flipflop", {"score": 0, "code": "CCC222"}])
    phone.tap(".tile[data-game=flipflop]")
    phone.page.wait_for_selector("#setup[data-seats]")
    phone.tap("button[value=bots]")
    phone.await_turn()
    code, first = phone.code, phone.ask()
    assert first["scores"] == [20]
    phone.play(first["legal"][0])
    phone.tap("[data-opens=menu]")
    phone.tap("#resign")
    with phone.page.expect_response("**/api/learner?day=*"):
        phone.tap("#really-resign")
    assert phone.call("learner", "refreshSummary()")["best"] == {"flipflop": 0}
    expect(phone.page.locator("#best")).to_be_hidden()
    phone.tap("#same-deal")
    phone.page.wait_for_selector(f"#table:not([data-code='{code}']) .my-turn")
    again = phone.ask()
    assert (again["view"], again["takebacks"]) == (first["view"], 1)


def test_the_explanation_of_a_missed_bluff_stays_until_it_is_dismissed(device, server):
    table, good, bad = table_with_lays(server, work_it_out=True)
    phone = device()
    versions = []
    phone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: versions.append(frame))
    )
    table.move(0, bad)
    seated(phone, table, 1).attempt("pass")
    expect(phone.page.locator(".coach")).to_contain_text("that one got past")
    version = table.move(0, good).json()["version"]
    while not any(json.loads(frame).get("version") == version for frame in versions):
        phone.page.wait_for_timeout(20)
    assert phone.version == version - 1
    phone.tap("#go-on")
    phone.await_version(version)
