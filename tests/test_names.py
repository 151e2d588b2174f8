# ruff: noqa: RUF001
import subprocess
import sys
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bitdeck import names
from bitdeck.text import one_line

FAMILY = "👩\u200d👩\u200d👧"
SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(c)) for c in "gbsct\x7f")
REAL = [
    *["Ella", "Elia", "Lia", "Ila", "Ilka", "Lika", "Alia", "Alla"],
    *["Weiß", "Weiss"],
    *["Erna", "Ema", "Ian", "Lan", "lia B.", "Leon I.", "Leon L.", "Sila", "Sıla", "Eila", "Arne", "Ame"],
    *["Ian 2", "Lan 2", "Erna2", "Ema2", "Ілля", "Ліля", "דן", "דו", "Σοφία", "Οσφία"],
    *["Lea", "Léa", "Leo", "Zoë", "Jörg", "Jorg", "Jean-Luc", "D’Angelo", "Nguyễn Thị Hường", "Ọlọ́run"],
    *["Işıl", "Łukasz", "Þórður", "Kaʻiulani", "Αλέξανδρος", "Наталья", "Їжак", "Արամ", "ნინო", "ሰላም"],
    *["مُحَمَّد", "علی\u200cرضا", "שָׂרָה", "लक्ष्मी", "दर्\u200dया", "র\u200d্যাব", "ශ්\u200dරියානි", "അർജുന്\u200d"],
    *["தமிழ்", "ਗੁਰਪ੍ਰੀਤ", "น้ำผึ้ง", "လျှို့", "ស្រីពៅ", "བསྒྲུབས", "ᠨᠠᠷ\u180eᠠ", "ᏣᎳᎩ", "王芳", "葛\U000e0100城"],
    *["さくら", "김민준", FAMILY, "🏳\ufe0f\u200d🌈", "👍🏽", "🇮🇹", SCOTLAND, "1\ufe0f\u20e3", "🩷"],
]


def test_real_names_stay_whole_and_are_told_apart():
    assert [names.tidy(name) for name in REAL] == REAL
    assert [(a, b) for a, b in combinations(REAL, 2) if names.is_taken(a, [b])] == []


@pytest.mark.parametrize(
    "typed", ["\u3164", "\uffa0 \u115f\u1160", "\u2800", "\u200d\ufe0f", "\u0301", "\xad\u202e", "\0\ud800"]
)
def test_an_invisible_name_is_empty(typed):
    assert names.tidy(typed) == ""


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Lea\u3164", "Lea"),
        ("Maxi\xadmilian", "Maximilian"),
        ("\ufeff Anna\xa0\t Lena\n", "Anna Lena"),
        ("\u202eaeL\u2066", "aeL"),
        ("L\u200de\u200ca\ufe0f", "Lea"),
        ("Zoe\u0308", "Zoë"),
        ("x" + "".join(map(chr, range(0x300, 0x315))), "x\u0300\u0301"),
        ("ก" + "\u0e49" * 30, "ก้"),
        ("ก" + "\u0e49\u200d" * 30, "ก้\u200d"),
    ],
)
def test_what_hides_turns_or_towers_goes(typed, kept):
    assert names.tidy(typed) == kept


@pytest.mark.parametrize(
    "alike",
    [
        ["Lea", "lea", "LEA", "Lеa", "Lea\u3164", "Ｌｅａ", "𝐋𝐞𝐚", "Leɑ"],
        ["Paul", "PauI", "Pau1", "Рaul"],
        ["Ella", "EIIa"],
        ["Mia", "MIA", "mia", "Μia", "Mіа"],
        ["Ida", "IDA", "ida", "Іda", "Ιda"],
        ["Ben", "Вen", "BEΝ"],
        ["Tom", "T0M", "ТОМ"],
        ["Анна", "АННА", "анна"],
        ["Strauß", "STRAUSS"],
        ["علي", "علی"],
        ["D'Angelo", "D’Angelo"],
    ],
)
def test_look_alikes_are_taken(alike):
    assert [(a, b) for a, b in combinations(alike, 2) if not names.is_taken(a, [b])] == []


def test_length_counts_what_takes_up_room():
    assert [names.length(name) for name in ("Lea", "Ọlọ́run", FAMILY, SCOTLAND, "김민준")] == [3, 6, 1, 1, 3]
    assert names.length("\u200d".join("👩" * 200)) == 40


def test_ordinary_names_do_not_load_the_list_of_look_alikes():
    check = "n.is_taken(n.tidy('Erna'), ['Emma', 'Lea']); sys.exit('confusable_homoglyphs' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", f"import sys, bitdeck.names as n; {check}"]).returncode == 0


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("".join(REAL) + "\u0301\u0323\u034f\u3164 ")))
def test_a_tidy_name_stays_as_it_is(typed):
    name = names.tidy(typed)
    assert names.tidy(name) == name
    assert names.is_taken(name, [""]) == (not name)


def test_a_title_loses_its_soft_hyphens_and_keeps_its_joiners():
    assert one_line(f"Infor\xadmatik\t8b\u202e {FAMILY}") == f"Informatik 8b {FAMILY}"
