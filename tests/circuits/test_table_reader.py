"""Truth tables as spreadsheets and people write them."""

import pytest

from bitdeck.circuits.table import Table
from bitdeck.circuits.table_reader import is_table, read_table
from bitdeck.circuits.wirings import full_adder
from bitdeck.circuits.words import BadCircuit

CLEAN = "Tür,Key,Y\n0,0,0\n0,1,0\n1,0,1\n1,1,0\n"
TABLE = Table(("Tür", "Key"), ("Y",), (0b0100,))


@pytest.mark.parametrize(
    "typed",
    [
        *(CLEAN.replace(",", between) for between in (",", ";", "\t", "   ", " | ", ", ", "\xa0")),
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n", ",,\n", "\n,,\n")),
        "\ufeff" + CLEAN.replace("ü", "u\u0308"),
        "sep=,\nClass 9b, task 1\n\n" + CLEAN,
        '"Tür";"Key";"Y"\n"1";"1";"0"\n"0";"0";"0"\n"1";"0";"1"\n"0";"1";"0"',
        "| Tür | Key | Y |\n|---|:-:|---|\n| 0 | 0 | 0 |\n| 0 | 1 | 0 |\n| 1 | 0 | 1 |\n| 1 | 1 | 0 |",
        "Tür Key | Y\n--------+--\n00 | 0\n01 | 0\n10 | 1\n11 | 0",
        CLEAN.replace("0", "FALSCH").replace("1", "WAHR"),
        CLEAN.replace("0", "f").replace("1", "w"),
        CLEAN.replace("0", "aus").replace("1", "an"),
        CLEAN + "1,0,1",
        *(CLEAN.replace(",Y", head) for head in (",Tür ∧ ¬Key", ",Tür UND NICHT Key", ",Y = Tür·Key'")),
        *(f"{head}\tTür\tKey\tY\n1\t0\t0\t0\n2\t0\t1\t0\n3\t1\t0\t1\n4\t1\t1\t0" for head in ("Nr.", "")),
    ],
)
def test_a_table_is_the_same_however_it_is_written(typed):
    assert is_table(typed)
    assert read_table(typed) == TABLE


def test_the_number_of_rows_says_which_columns_are_lamps():
    assert read_table(str(full_adder().table)) == full_adder().table
    assert read_table("A S C\n0 1 0\n1 0 0") == Table(("A",), ("S", "C"), (0b01, 0b00))


def test_names_may_look_like_values_or_have_several_words():
    assert read_table(CLEAN.replace("Tür,Key,Y", "Task 1\nT,F,W")).switches == ("T", "F")
    assert read_table(CLEAN.replace("Tür,Key", "Task 1\nEin,Aus")).switches == ("Ein", "Aus")
    assert read_table(CLEAN.replace("Tür", "Tür offen")).switches == ("Tür_offen", "Key")


@pytest.mark.parametrize("typed", ["A AND B", "Y = A\nZ = T OR F", "A + 1", "S = A\n1 OR B", "P = A\nF + T"])
def test_terms_are_not_taken_for_a_table(typed):
    assert not is_table(typed)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (CLEAN.replace("0,1,0\n", ""), "row Tür = 0, Key = 1 is missing"),
        (CLEAN + "0,1,1", "Lines 3 and 6 contradict each other. Both are for Tür = 0, Key = 1"),
        (CLEAN.replace("1,1,0", "1,0,0"), "Lines 4 and 5 contradict"),
        (CLEAN.replace("1,0,1", "1,0,x"), 'Line 4: "x" is neither'),
        (CLEAN.replace("0,0,0", "x,0,0"), 'Line 2: "x" is neither'),
        (CLEAN.replace("0,0,0", "0,,"), "Line 2 needs"),
        (CLEAN.replace("1,0,1", "1,,1"), "Line 4 needs"),
        (CLEAN.partition("\n")[2], "begins with a row of names"),
        ("", "begins with a row of names"),
        (CLEAN.replace("Key", "tür"), "used twice"),
        (CLEAN.replace("Key", "=1+1"), "no name"),
        ("A B C D F Y\n" + "\n".join(f"{row:05b} 1" for row in range(32)), "1 to 4 switches"),
        (CLEAN * 1000, "too long"),
    ],
    ids=range(13),
)
def test_a_faulty_table_is_told_its_cause(typed, said):
    with pytest.raises(BadCircuit) as caught:
        read_table(typed)
    assert said in str(caught.value).replace("\xa0", " ")
