"""Own exercises on a worksheet and in a test."""

import re

import pytest

from bitdeck.circuits.table import Table
from bitdeck.core.errors import BitdeckError
from bitdeck.printing.options import ExamOptions
from bitdeck.printing.order import Order
from bitdeck.printing.press import printed
from tests.support.commands import command
from tests.support.exercises import ALARM, ALARM_COLUMN, MARKUP, link
from tests.support.pdfs import pages, squeezed, texts


def sheet(*links, tasks=""):
    return printed(Order.read("digitalo", "worksheet", {"versions": "1"}, {"tasks": tasks}, "", "1", links))


def test_the_teachers_words_stay_text_and_only_the_key_has_the_term():
    asked, key = texts(sheet(link(ask="term", title="*Own*", text=MARKUP, gates="AND OR NOT")))
    assert squeezed(f"*Own* {MARKUP} Write a term that has this truth table. Use: AND, OR, NOT.") in asked
    term = squeezed("Alarm = (Tür OR Fenster) AND NOT Schlüssel")
    assert (term in asked, term in key) == (False, True)


def test_it_follows_the_other_tasks():
    assert "7.Own" in "".join(texts(sheet(link(title="Own"), tasks="gate_table")))


def test_each_versions_key_fits_the_order_of_its_rows():
    def part(name):
        order = Order.of_exam([], ExamOptions(part=name), "", "1" * 16, [link(ask="table")])
        return "".join(texts(printed(order)))

    rows = [re.findall("...", each) for each in re.findall("Alarm([01]{24})", part("exercises"))]
    columns = re.findall("Alarm:((?:[01],){7}[01])", part("key"))
    assert columns == [",".join(str(ALARM_COLUMN[int(row, 2)]) for row in each) for each in rows]
    assert len(set(columns)) == 2


def test_the_largest_exercise_stays_on_the_page():
    switches, lamps = ([letter * 20 for letter in letters] for letters in ("ABCD", "XYW"))
    chain = f"{lamps[0]} = " + " XOR ".join((switches * 4)[:15])
    table = str(Table(tuple(switches), tuple(lamps), (0x00FF, 0x0F0F, 0x8000)))
    links = [link(chain, ask=ask, given="circuit", text="Word " * 99) for ask in ("table", "term")]
    for page in pages(sheet(*links, link(chain), link(table))):
        assert max(char["x1"] for char in page.chars) < page.width - 40
        assert max(char["bottom"] for char in page.chars) < page.height - 15


def test_what_the_fonts_lack_is_named():
    with pytest.raises(BitdeckError, match="🚨 cannot be printed"):
        sheet(link(text="🚨"))


def test_the_command_writes_the_worksheet_and_its_key(tmp_path):
    run = command("exercise", ALARM, "--json", "--out", tmp_path / "alarm.pdf", language="de")
    assert run.stdout.startswith("{")
    asked, key = texts((tmp_path / "alarm.pdf").read_bytes())
    assert "BaueeineSchaltung" in asked
    assert key.count("NOR") == 2
