import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from random import Random

import pytest

import bitdeck
from bitdeck.packing import BadLink
from bitdeck.tutor.links import Linked, link_to, read_link
from bitdeck.tutor.tasks import work_on
from tests.support.games import SAMPLES, every_set_up, some_states
from tests.support.tasks import every_kind, solution, some_puzzles


def to_move(set_up, count):
    return [state for state in some_states(set_up, 4 * count) if state.turn is not None][:count]


def unpacked(link):
    return json.loads(zlib.decompress(urlsafe_b64decode(link[:-1] + "==")))


def packed(facts):
    return urlsafe_b64encode(zlib.compress(json.dumps(facts).encode())).decode().rstrip("=") + "x"


@every_set_up
def test_a_link_gives_the_position_back(set_up):
    for state in to_move(set_up, 60):
        view = state.view(state.turn)
        read = read_link(link_to(Linked(view))).view
        facts = [
            each.facts() | {"discards": sorted(each.facts().get("discards", ()))} for each in (view, read)
        ]
        assert (facts[0], view.legal(), view.unseen()) == (facts[1], read.legal(), read.unseen())


@every_set_up
def test_a_link_to_a_running_game_is_the_same_whatever_is_hidden(set_up):
    for state in to_move(set_up, 10):
        other = state.view(None).imagine(Random(0))
        assert link_to(Linked(state.view(None))) == link_to(Linked(other.view(None)))


def test_a_link_may_be_wrapped_or_end_a_sentence_but_not_be_damaged():
    (link,) = some_puzzles("digitalo", "finish", 3, 1)
    for typed in (f" {link[:40]}\r\n{link[40:]} ", f"{link}.", f"{link}),", f"{link}/"):
        assert read_link(typed) == read_link(link)
    cut = [link[:length] for length in range(len(link) - 2)]
    mistyped = [
        link[:place] + "AB"[link[place] == "A"] + link[place + 1 :] for place in range(0, len(link) - 2)
    ]
    for typed in [
        *cut,
        link.lower(),
        link * 2,
        "ü" * 9,
        link + "A" * 3000,
        packed("0" * 10**6),
        packed([[[1]]]),
    ]:
        with pytest.raises(BadLink, match="damaged"):
            read_link(typed)
    for typed in mistyped:
        # A few bits of a packed text are padding.
        with suppress(BadLink):
            assert read_link(typed) == read_link(link)
    with pytest.raises(BadLink, match="later Bitdeck"):
        read_link(packed([3, "whatever"]))


def altered(facts, rng):
    if isinstance(facts, list) and facts and rng.random() < 0.97:
        place = rng.choice([3, 4, 4, 5, 6]) if len(facts) == 7 else rng.randrange(len(facts))
        return [*facts[:place], altered(facts[place], rng), *facts[place + 1 :]]
    if isinstance(facts, str) and facts and rng.random() < 0.9:
        words, place = facts.split(), rng.randrange(len(facts.split()))
        words[place] = rng.choice(
            ["", "0", "1", "2", "-1", "99", "NOT", ".", rng.choice(words), f"{words[place]} {words[0]}"]
        )
        return " ".join(words)
    return rng.choice([0, 1, 3, -1, 60, "", "finish", "reach", "stop", None, True, [], {}])


def refused_or_sound(link, rng):
    try:
        work = work_on(link)
    except BadLink:
        return False
    if work.task.what:
        return bool(solution(link))
    state = work.view.imagine(rng)
    assert bitdeck.analyse(state.view(state.turn), 50)
    for _move in range(30):
        state = state if state.over else state.play(rng.choice(state.legal()))
    return True


@pytest.mark.parametrize(
    "set_up", ["digitalo hard", "digitalo tiny", "binary", "digit plus", "digit solitaire"]
)
def test_a_made_up_position_is_refused_or_can_be_played_on(set_up):
    rng, links = Random(0), [link_to(Linked(state.view(state.turn))) for state in to_move(set_up, 30)]
    assert {refused_or_sound(packed(altered(unpacked(link), rng)), rng) for link in links * 8} == {
        True,
        False,
    }


@every_kind
def test_a_made_up_puzzle_is_refused_or_can_be_solved(game, kind):
    rng, links = Random(0), some_puzzles(game, kind, 2, 4)
    assert {refused_or_sound(packed(altered(unpacked(link), rng)), rng) for link in links * 50} == {
        True,
        False,
    }


def test_the_samples_of_link_format_1_open():
    for link, moves in json.loads((SAMPLES / "links-1.json").read_text()).items():
        assert work_on(link, moves).done
