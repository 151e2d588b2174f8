"""Links as they arrive from a sentence, and with bad arguments: the same on a server and on the site."""

import asyncio
import inspect
import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import is_dataclass
from typing import Annotated, get_args, get_origin
from urllib.parse import quote, urlencode, urljoin

import pytest

from bitdeck.homework.assignment import Homework
from bitdeck.site.arguments import arguments
from bitdeck.site.backend import Backend
from bitdeck.web import features
from bitdeck.web.routing import Problem, past_punctuation
from tests.support.games import SAMPLES

POSITION = next(iter(json.loads((SAMPLES / "links-1.json").read_text())))
HOMEWORK = Homework.read("7b", [{"activity": "games", "game": "digit"}]).link
LINKS = [
    *("/", "/daily", "/learn", "/beat/flipflop/2026-12-30/3", "/play/digit?players=3", f"/p/{POSITION}"),
    *(f"/h/{HOMEWORK}?lang=de&symbols=iec", "/learn/digitalo/target?gates=AND,OR", "/guide/and-or"),
]
ENDINGS = [",", ")", ").", "!", ";", ":", "]", "*", "...)", *map(quote, ['".', ">", "“.", "»", "…", " "])]
ODD = ["", " ", "x", "3", " 3", "+3", "-1", "3.", "3.0", "3.5", "1_0", "1e1", "²", "٣", "nan", "9" * 5000]
ODD += ["True", "on", "0", "https://a.test/", "https://a.test/\n"]


def on_site(address):
    path, _mark, query = address.partition("?")
    request = {"method": "GET", "path": path, "query": query, "headers": {}, "lang": "en", "symbols": "ansi"}
    written = []
    serving = Backend(None, None, "app/").serve(
        json.dumps(request), b"", written.append, asyncio.Event().wait
    )
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
        thread.submit(asyncio.run, serving).result()
    return json.loads(written[0]), written[1]


@pytest.mark.parametrize("link", LINKS, ids=lambda link: link[:12])
def test_a_link_opens_with_the_end_of_its_sentence(server, link):
    for ending in [*ENDINGS, *["."] * (link != "/")]:
        onward = server.http.get(link + ending).headers["location"]
        assert on_site(link + ending)[0]["headers"]["location"] == onward
        assert urljoin(f"http://a.test/under{link}", onward) == f"http://a.test/under{link}"
    assert server.http.get(link).status_code == on_site(link)[0]["status"] == 200


def test_a_mark_that_is_meant_stays():
    assert not past_punctuation("GET", "/print/binary/worksheet", "seed=1&title=Test+1.")
    assert not past_punctuation("GET", "/qr.svg", "link=https://a.test/b.")
    assert not past_punctuation("GET", "/api/tables/ABCDEF.", "")


def test_a_bad_score_is_refused_in_the_same_words(server):
    link = "/beat/flipflop/2026-12-30/3x"
    (head, body), answer = on_site(link), server.http.get(link)
    assert (head["status"], json.loads(body)) == (answer.status_code, answer.json())
    assert answer.json()["message"] == '"score" is missing or has a wrong value.'


def refusal_on_site(route, given):
    try:
        arguments(route, list(given.items()), b"")
    except Problem as refusal:
        return str(refusal)
    return None


def checked_parameters():
    """One of each sort, from the routes that have no body to be refused first."""
    found = {}
    for route in features.ROUTES:
        declared = {
            name: each.annotation for name, each in inspect.signature(route.handler).parameters.items()
        }
        del declared["call"]
        if not any(is_dataclass((get_args(kind) or [kind])[0]) for kind in declared.values()):
            for name, kind in declared.items():
                if get_origin(kind) is Annotated or kind in (int, float, bool):
                    found.setdefault((repr(kind), f"{{{name}}}" in route.path), (route, name))
    return [pytest.param(route, name, id=f"{route.path}:{name}") for route, name in found.values()]


@pytest.mark.parametrize(("route", "name"), checked_parameters())
def test_both_refuse_the_same_arguments(server, route, name):
    in_path = re.findall(r"{(\w+)}", route.path)
    for odd in [None, *ODD]:
        if name in in_path and not (odd and odd.strip() and "/" not in odd and odd[-1] != "."):
            continue
        given = dict.fromkeys(in_path, "1") | ({} if odd is None else {name: odd})
        path = route.path.format_map({key: quote(given[key]) for key in in_path})
        # Something follows, so that no value is taken for the end of a sentence.
        query = urlencode({key: given[key] for key in given.keys() - in_path} | {"lang": "en"})
        answer = server.http.request(route.method, f"{path}?{query}")
        on_server = answer.json()["message"] if "has a wrong value" in answer.text else None
        assert refusal_on_site(route, given) == on_server, odd
