"""A site that is built with `--server` leads there for what it cannot do itself."""

import re
from html import unescape

import pytest

from bitdeck.site.build import _get
from tests.site.test_build import build

SERVER = "https://school.example/bitdeck/"


@pytest.mark.parametrize(
    ("path", "links"), [("/", ["", "teach"]), ("/teach", ["teach"]), ("/play/binary", ["play/binary"])]
)
def test_a_link_takes_the_place_of_the_line_that_says_no(path, links):
    alone, linked = (unescape(_get(path, "de", "iec", server).decode()) for server in ("", SERVER))
    assert re.findall(f'href="{SERVER}([^"]*)"', linked) == [f"{link}?lang=de&symbols=iec" for link in links]
    assert ("Laptop oder" in alone, "Laptop oder" in linked) == (True, False)


def test_an_address_that_is_none_is_refused_before_the_build(tmp_path):
    assert "--server takes a whole address" in build(tmp_path / "site", "--server", "school.example")
