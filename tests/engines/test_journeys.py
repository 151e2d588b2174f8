"""What a school does with Bitdeck, in Firefox and WebKit, on the server and on the site."""

from random import Random

import pytest

import bitdeck
from tests.support.classes import Teacher
from tests.support.games import GAMES
from tests.support.server import eventually
from tests.support.tasks import solution

# Options under which a random player is soon done.
SHORT = {"digitalo": "bits=3", "digit": "players=4", "flipflop": "level=hard"}
ON_THE_SITE = "digitalo"  # The other games are played on the server.
FITS = "return [scrollX, document.documentElement.scrollWidth - innerWidth].every((over) => over <= 0)"
COVERED = """
const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((each) => [each, each.getBoundingClientRect()]);
const meet = (a, b) =>
    a.left + 2 < b.right && b.left + 2 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
const pictures = boxes("svg:not(.unseen, .unseen *)");
return boxes("h1, h2, p")
    .filter(([text, box]) => pictures.some(([svg, other]) => !text.contains(svg) && meet(box, other)))
    .map(([text]) => text.textContent);
"""


def start(visitor, game):
    visitor.go(f"play/{game}?{SHORT.get(game, '')}").wait("#setup[data-seats]")
    visitor.run("document.querySelector('[name=pace]').value = '0.1'")
    visitor.click("button[value=bots]")


def take_turn(visitor, rng):
    assert visitor.run(FITS)
    visitor.play(rng.choice(sorted(visitor.offers())))


def play_to_the_end(visitor):
    rng = Random(0)
    while visitor.await_turn():
        take_turn(visitor, rng)


def save_and_open_the_record(visitor, game):
    visitor.click("[data-opens=menu]")
    file = visitor.download("#save-record", f"*{game}*.json")
    record = bitdeck.read_record(file.read_bytes())
    assert (record.game, record.replay().over) == (game, True)

    visitor.go("replay").fill("#file", str(file))
    visitor.wait("#stepper:not([hidden])")
    visitor.click("#last")
    visitor.wait(f"#table .scene.{game}.over")


def test_on_the_site_a_game_outlives_a_reload_and_is_reviewed_saved_and_opened(at_site):
    start(at_site, ON_THE_SITE)
    at_site.await_turn()
    take_turn(at_site, Random(0))
    at_site.await_turn()
    offers, version = at_site.offers(), at_site.data("#table", "version")
    at_site.reload()
    assert at_site.await_turn()
    assert (at_site.offers(), at_site.data("#table", "version")) == (offers, version)
    play_to_the_end(at_site)
    code = at_site.data("#table", "code")
    at_site.click(".game-over a[href*=review]")
    assert at_site.read("#summary[aria-busy=false] .chart svg", "clientWidth") > 100
    save_and_open_the_record(at_site.go(f"t/{code}"), ON_THE_SITE)


def test_on_the_site_a_lesson_goes_to_its_end(at_site):
    at_site.go("learn/digitalo/target")
    for step in range(1, 5):
        task = f"digitalo.target.{step}"
        for made, move in enumerate(solution(task)):
            at_site.wait(f"#table[data-shown='{task}/{made}']:not(.sending)")
            for selector in at_site.offers()[move]:
                at_site.click(selector)
        at_site.click(".solved .onward .primary")
    at_site.wait("#reached[open] .earned")


@pytest.mark.parametrize("game", [game for game in GAMES if game != ON_THE_SITE])
def test_a_whole_game_is_played_saved_and_opened(at_server, game):
    start(at_server, game)
    play_to_the_end(at_server)
    save_and_open_the_record(at_server, game)


def test_no_picture_lies_on_a_text(at_server):
    for path in ("", "play/digitalo", "rules/binary", "replay", "learn", "teach"):
        assert at_server.go(path).run(COVERED) == [], path


def test_two_people_share_a_table(at_server, server):
    guest, table = at_server, server.open_table("digit", ("human", "human"), join=False)
    table.join("Host")
    guest.go(f"t/{table.code}").wait("#join:not([hidden])")
    guest.fill("#nickname", "Zoe")
    guest.click("#join button")
    eventually(lambda: table.see(0)["legal"])
    for _round in range(2):
        moved = table.play_one()
        guest.wait(f"#table[data-version='{moved['version']}']")
        guest.await_turn()
        take_turn(guest, Random(0))
        assert table.see(0)["turn"] == 0
    assert table.see(0)["players"][1]["name"] == "Zoe"


def test_a_pupil_joins_a_class_and_follows_the_teacher(at_server, server):
    teacher, pupil = Teacher(server), at_server
    pupil.fill("#code", teacher.code.lower())
    pupil.click("#code-form button")
    name = pupil.read(".bar .own-name:not(:empty)")
    assert [each["name"] for each in teacher.see()["pupils"]] == [name]
    teacher.do("activity", activity="lesson", game="digitalo", topic="first")
    pupil.wait("#table[data-shown^='digitalo.first.1']")
    teacher.do("settings", paused=True)
    pupil.wait("#paused[open]")

    # As Safari does after seven days without a visit.
    pupil.run("localStorage.clear(); sessionStorage.clear()")
    pupil.go(f"c/{teacher.code}").wait("#paused[open]")
    assert pupil.read(".bar .own-name:not(:empty)") == name
    assert len(teacher.see()["pupils"]) == 1
