import json
import re
from dataclasses import replace
from random import Random

import psutil
import pytest
from playwright.sync_api import expect

import bitdeck
from tests.support.bad_records import BAD
from tests.support.browser import HOST, PHONE, TABLET
from tests.support.games import EXAMPLES, GAMES, SAMPLES

pytestmark = pytest.mark.chromium

MEASURE = """() => ({
    page: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    small: [...document.querySelectorAll("a, button, [role=button]")]
        .filter((thing) => thing.checkVisibility())
        .filter((thing) => ["width", "height"].some((side) => thing.getBoundingClientRect()[side] < 43.5))
        .map((thing) => thing.outerHTML.slice(0, 120)),
})"""


def sensible(legal, rng):
    return rng.choice([move for move in legal if move.startswith(("not", "counter"))] or legal)


@pytest.mark.parametrize(
    ("game", "query"),
    [
        ("digitalo", "level=hard&max_rounds=10&nots=15"),
        ("digit", "variant=plus&players=4"),
    ],
)
def test_a_whole_game_by_taps_on_a_small_phone_in_german(device, game, query):
    phone, rng = device(locale="de"), Random(0)
    phone.start(game, query)
    while phone.await_turn():
        assert phone.page.evaluate(MEASURE) == {"page": list(PHONE), "small": []}
        phone.play(sensible(phone.ask()["legal"], rng))
    assert phone.page.evaluate(MEASURE)["small"] == []


def test_two_taps_start_a_game_and_the_home_page_leads_back_to_it(device):
    phone = device().go()
    phone.tap("[data-game=digitalo]")
    phone.tap("button.primary")
    assert phone.await_turn()
    phone.go().tap("#unfinished a")
    assert phone.await_turn()


def test_a_wrong_gate_gets_its_truth_table_row_and_fits_are_a_switch(device):
    phone = device().start("digitalo", "hand=8", seat="0")
    phone.await_turn()
    seen = phone.ask()
    card, slot = next(
        (card, slot)
        for card in seen["view"]["hand"]
        for slot in (1, 2, 3)
        if f"lay {card} {slot}" not in seen["legal"]
    )
    phone.attempt(f"lay {card} {slot}")
    a, b = seen["view"]["bits"][0][slot - 1 : slot + 1]
    result = 1 - int(card[-1])
    expect(phone.page.locator("#note-text")).to_have_text(
        f"{card[:-1]} gives {result} on {a} and {b}, and this card says {card[-1]}."
    )
    expect(phone.page.locator("#note .marked")).to_have_text(f"{a}{b}{result}")
    phone.tap("#note .round")
    phone.page.keyboard.press("Escape")
    phone.page.reload()
    fitting = seen["legal"][0].split()[1]
    phone.tap(f"[data-pick={fitting}]")
    expect(phone.page.locator(".fits")).to_have_count(0)
    phone.tap("[data-opens=menu]")
    phone.tap("#fits")
    expect(phone.page.locator(".fits")).to_have_count(
        sum(move.split()[1] == fitting for move in seen["legal"])
    )


@pytest.mark.parametrize(
    ("game", "touch"), [("digit", False), *((game, True) for game in GAMES if bitdeck.start(game).seats > 1)]
)
def test_dragging_makes_a_move_and_the_bots_answer_is_marked_and_spoken(device, game, touch):
    laptop = device(size=TABLET, touch=touch).start(game, seat="1" if game == "binary" else "0")
    laptop.await_turn()
    version, (thing, place, *choice) = laptop.version, laptop.parts(laptop.ask()["legal"][0])
    laptop.drag(thing, place)
    for button in choice:
        laptop.tap(button)
    laptop.page.wait_for_selector(f"#table:not([data-version='{version}']) .my-turn")
    expect(laptop.page.locator("#spoken")).to_contain_text("Nibble:")
    expect(laptop.page.locator(".mark, .marked, .trick").first).to_be_visible()


@pytest.mark.parametrize("way", ["flick", "mouse", "taps", "keys"])
def test_not_on_not_asks_for_the_operator_and_the_first_touch_names_it(device, server, way):
    cards = "AND0001 NOT1011 XOR0111 AND1101 OR1100 XOR0010 NOT0011 OR0101"
    move = "play NOT1011 NOT0011 XOR"
    moves = [*(f"draw {card}" for card in cards.split()), move]
    tablet = device(size=TABLET, touch=way in ("flick", "taps"))
    tablet.take_over(server, {"format": 1, "game": "binary", "options": {}, "moves": moves}).await_turn()
    thing, place, operator = tablet.parts(move)
    if way == "keys":
        for selector in (thing, place, operator):
            tablet.page.press(selector, "Enter")
    elif way == "taps":
        tablet.attempt(move)
    else:
        tablet.drag(thing, place)
        tablet.tap(operator)
    expect(tablet.page.locator(".trick .sum")).to_contain_text("XOR")


def test_a_test_gets_the_same_deal_and_the_same_lots_each_time(server):
    first, second = (
        server.open_table("digit", ("human",) * 4, settings={"draw_seats": True}, players=4)
        for _table in "12"
    )
    assert list(first.tokens) == list(second.tokens)
    assert first.see(0)["view"] == second.see(0)["view"]


@pytest.mark.parametrize("game", GAMES)
def test_the_keyboard_alone_plays_and_keeps_the_focus(device, game):
    laptop = device(size=TABLET, touch=False).start(game, seat="0")
    keys = laptop.page.keyboard
    for _turn in range(2):
        laptop.await_turn()
        version = laptop.version
        for selector in laptop.parts(laptop.ask()["legal"][-1]):
            for _press in range(150):
                if laptop.page.locator(f"{selector}:focus").count():
                    break
                keys.press("Tab")
            keys.press("Enter")
        laptop.page.wait_for_selector(f"#table:not([data-version='{version}']) .my-turn")
        expect(laptop.page.locator("[data-pick]:focus")).to_have_count(1)


def test_arrow_keys_go_between_cards_and_escape_lets_go(device):
    laptop = device(size=TABLET, touch=False).start("digitalo", seat="0")
    cards = laptop.page.locator("[data-pick]")
    cards.first.focus()
    for key in ("ArrowRight", "Enter", "ArrowRight"):
        laptop.page.keyboard.press(key)
    expect(laptop.page.locator("[data-put='lay {} 2']")).to_be_focused()
    laptop.page.keyboard.press("Escape")
    expect(cards.nth(1)).to_be_focused()
    expect(cards.nth(1)).to_have_attribute("aria-pressed", "false")


def test_a_shared_device_covers_the_hands_between_turns(device):
    tablet = device(size=TABLET).start("digitalo", mode="device")
    seats = []
    for _turn in range(3):
        expect(tablet.page.locator("#uncover")).to_be_visible()
        expect(tablet.page.locator(".held svg")).to_have_count(0)
        tablet.await_turn()
        expect(tablet.page.locator(".held svg")).to_have_count(4)
        seats.append(tablet.ask()["seat"])
        tablet.play(tablet.ask()["legal"][0])
    assert seats == [0, 1, 0]


def test_take_back_resign_step_through_and_play_again(device):
    phone = device().start("digitalo", seat="0")
    phone.await_turn()
    start = phone.ask()
    phone.play(start["legal"][0])
    phone.await_turn()
    phone.tap("#take-back")
    expect(phone.page.locator("#taking-back")).to_contain_text("does not count as beating the bot")
    phone.tap("#really-take-back")
    expect(phone.page.locator(".log li")).to_have_count(0)
    assert phone.ask()["view"] == start["view"]
    phone.play(start["legal"][0])
    for button in ("[data-opens=menu]", "#resign", "#really-resign"):
        phone.tap(button)
    expect(phone.page.locator(".headline")).to_have_text("Nibble wins. You resigned.")
    code = phone.code
    phone.tap(".game-over a[href*=replay]")
    phone.tap("#review .round")
    phone.tap("#forward")
    expect(phone.page.locator(".log")).to_contain_text("You:")
    phone.page.go_back()
    phone.tap("#rematch")
    phone.page.wait_for_selector(f"#table:not([data-code='{code}']) .my-turn")
    assert phone.ask()["seat"] == 1


def test_the_draw_for_sides_is_in_nobodys_way_and_the_truth_tables_are_one_tap_away(device):
    phone = device().start("binary")
    phone.await_turn()
    expect(phone.page.locator(".lots :is(.side, .points)", has_text="You")).to_contain_text(
        str(phone.ask()["seat"]) * 4
    )
    assert not phone.page.locator("dialog[open]").count()
    phone.tap("[data-opens=help]")
    expect(phone.page.locator("#help caption")).to_have_text(["OR", "AND", "XOR"])


def test_solitaire_keeps_the_best_result(device, server):
    phone = device().start("digit", "variant=solitaire")
    token = phone.page.evaluate(
        "code => JSON.parse(localStorage['bitdeck:table:' + code]).seats[0].token", phone.code
    )
    path, headers = f"/api/tables/{phone.code}", {"Authorization": f"Bearer {token}"}
    headers["Bitdeck-Learner"] = phone.call("learner", "ownCode()")
    while not (seen := server.http.get(path, headers=headers).json())["over"]:
        moves = [f"draw {card}" for card in (seen["view"]["start"], *seen["view"]["hand"])]
        server.http.post(
            f"{path}/moves",
            headers=headers,
            json={"version": seen["version"], "move": best_move(seen, moves)},
        )
    expect(phone.page.locator("#best")).to_have_text("Your best result yet!")
    phone.tap("#rematch")
    phone.page.wait_for_selector(".my-turn")
    for button in ("[data-opens=menu]", "#resign", "#really-resign"):
        phone.tap(button)
    expect(phone.page.locator("#best")).to_contain_text(str(seen["scores"][0]))


def best_move(seen, moves):
    state = bitdeck.Record("digit", {"variant": "solitaire"}, moves).replay()
    figure = tuple(state.parse(f"move {stick} {stick}").take for stick in seen["view"]["figure"])
    view = replace(state.view(0), board=replace(state.board, figure=figure))
    return str(bitdeck.bot("greedy", seen["version"]).choose(view))


def test_house_rules_travel_in_a_link(device):
    phone = device().go("play/digitalo")
    phone.tap("[name=level][value=hard]")
    phone.tap("details.options summary")
    phone.page.select_option("[name=bits]", "7")
    phone.tap("[name=gates][value=XNOR]")
    expect(phone.page.locator("[name=copies]")).to_have_value("8")
    expect(phone.page.locator("#link")).to_have_value(re.compile("XNOR"))
    query = phone.page.input_value("#link").split("?")[1]
    phone.page.select_option("[name=copies]", "1")
    expect(phone.page.locator("#mistake")).to_contain_text("This deck has 18 cards")
    other = device().start("digitalo", query)
    assert other.ask()["options"] == {
        "level": "hard",
        "bits": 7,
        "gates": ["AND", "OR", "XOR", "NAND", "NOR", "XNOR"],
    }
    other.await_turn()
    assert other.page.evaluate(MEASURE)["small"] == []
    other.play(other.ask()["legal"][0])
    expect(other.go("play/digitalo?bits=99&level=hard").page.locator("#mistake")).to_contain_text("2–8")
    expect(other.page.locator("[value=hard]")).to_be_checked()


def test_a_record_opens_in_the_page_after_a_bad_one(device):
    phone = device().go("replay")
    for name in ("too large", "an illegal move"):
        phone.page.set_input_files(
            "#file", {"name": "<b>.json", "mimeType": "text/plain", "buffer": BAD[name][0]}
        )
        expect(phone.page.locator("#mistake")).to_contain_text(BAD[name][1])
        expect(phone.page.locator("#mistake")).to_contain_text("<b>.json")
    phone.page.set_input_files("#file", SAMPLES / "record-1.json")
    expect(phone.page.locator("#count")).to_have_text("0 / 3")
    phone.tap("#last")
    expect(phone.page.locator(".headline")).to_contain_text("Player 2 resigned.")


@pytest.mark.parametrize("motion", [True, False])
def test_a_not_turns_the_bit_and_gates_fall_in_turn_unless_motion_is_reduced(device, motion):
    record = next(case["record"] for case in EXAMPLES if case["name"].startswith("NOT on bit 3"))
    phone = device(motion=motion).go("replay")
    phone.page.set_input_files(
        "#file", {"name": "not.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
    )
    phone.tap("#last")
    phone.tap("#back")
    delays = phone.page.evaluate(
        """() => {
            document.querySelector("#forward").click();
            return document.getAnimations()
                .filter(({ effect }) => effect.target.matches("[data-fall], [data-start]"))
                .map(({ effect }) => effect.getTiming().delay).sort((a, b) => a - b);
        }"""
    )
    assert delays == ([0, 600, 950, 1300, 1650] if motion else [])


def test_house_rules_can_be_tried_and_a_preset_mends_them(device):
    phone = device(locale="de").go("play/binary")
    phone.tap("details.options summary")
    phone.tap("#try")
    expect(phone.page.locator("#trial .mistake")).to_contain_text("Unausgewogen", timeout=90_000)
    phone.tap(".presets a")
    phone.tap("#try")
    expect(phone.page.locator("#trial .hint")).to_contain_text("Nibble")
    expect(phone.page.locator("#trial .mistake")).to_have_count(0)


def test_a_bot_that_keeps_you_waiting_says_why(device, own_server):
    phone = device(f"http://{HOST}:{own_server.port}/").start("digitalo", "level=easy&bot=strong")

    def play():
        phone.await_turn()
        phone.play(phone.ask()["legal"][0])

    play()
    phone.await_turn()
    (search,) = psutil.Process(own_server.process.pid).children()
    search.suspend()
    try:
        play()
        expect(phone.page.locator("#note:not([hidden])")).to_contain_text("The computer is thinking.")
    finally:
        search.resume()
    phone.await_turn()
    expect(phone.page.locator("#note")).to_be_hidden()


def test_the_review_keeps_four_names_whole_and_in_place(device, server):
    table = server.open_table("digit", ["bot:greedy"] * 4, players=4)
    table.play_out()
    phone = device(locale="de").go(f"replay?table={table.code}&review")
    names = phone.page.locator("#reviewed button")
    expect(names).to_have_count(4)
    boxes = [name.bounding_box() for name in names.all()]
    phone.page.wait_for_selector("#summary[aria-busy=false] .chart svg")
    assert [name.bounding_box()["y"] for name in names.all()] == [box["y"] for box in boxes]
    assert max(box["height"] for box in boxes) < 50
