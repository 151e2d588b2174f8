"""Terms as teachers write them."""

from contextlib import suppress
from random import Random

import pytest

from bitdeck.circuits.term_reader import BadTerm, read_terms
from bitdeck.circuits.words import BadCircuit
from bitdeck.draw import symbols


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Alarm = (Tür ODER Fenster) UND NICHT Schlüssel", "Alarm = (Tür OR Fenster) AND (NOT Schlüssel)"),
        ("luce = porta o finestra e non chiave", "luce = porta OR (finestra AND (NOT chiave))"),
        ("a or b and not A", "Y = a OR (b AND (NOT a))"),
        ("¬A ∧ B ∨ C", "Y = ((NOT A) AND B) OR C"),
        ("!a&&b||c|d", "Y = (((NOT a) AND b) OR c) OR d"),
        ("A*B & C", "Y = (A AND B) AND C"),
        ("A'B + AB’", "Y = ((NOT A) AND B) OR (A AND (NOT B))"),
        ("(A+B)'(C+D)", "Y = (NOT (A OR B)) AND (C OR D)"),
        ("A[B + C]", "Y = A AND (B OR C)"),
        ("A·BC", "Y = (A AND B) AND C"),
        ("AB OR C", "Y = AB OR C"),
        ("A1 + Tür", "Y = A1 OR Tür"),
        ("A ⊕ B xor C", "Y = (A XOR B) XOR C"),
        ("NOT A NAND (B NOR C)", "Y = (NOT A) NAND (B NOR C)"),
        ("E E O", "Y = E AND O"),
        ("O o E", "Y = O OR E"),
        ("A E B + C", "Y = (A AND B) OR C"),
        ("AE + A'E + EO", "Y = ((A AND E) OR ((NOT A) AND E)) OR (E AND O)"),
        ("x AND y", "Z = x AND y"),
        ("दरवाज़ा AND 窓", "Y = दरवाज़ा AND 窓"),
        ("\ufeff\r\n  Y\xa0=\tTu\u0308r AND TÜR \r\n\r\n", "Y = Tür AND Tür"),
        ("S = A'B + AB'\nC = AB", "S = ((NOT A) AND B) OR (A AND (NOT B))\nC = A AND B"),
        ("S = A XOR B; C = A AND B", "S = A XOR B\nC = A AND B"),
    ],
)
def test_a_term_is_shown_back_with_brackets_and_reads_the_same_again(typed, shown):
    terms = read_terms(typed)
    assert str(terms) == shown
    for style in ("iec", "iec-german", "iec-signs"):
        with symbols.drawn_in(style):
            assert read_terms(str(terms)) == terms


def test_switches_stand_as_they_appear_and_the_first_is_the_highest_bit():
    table = read_terms("P = B AND NOT A\nQ = C").table
    assert table.switches == ("B", "A", "C")
    assert [table.lit(row) for row in table.rows] == [(0, 0), (0, 1)] * 2 + [(1, 0), (1, 1), (0, 0), (0, 1)]


def test_given_switches_keep_their_order_and_no_other_is_allowed():
    assert read_terms("b + TOR", ["TOR", "A", "B"]).table.columns == (0b11111010,)
    with pytest.raises(BadTerm, match='no switch "C"'):
        read_terms("A OR C", ["A", "B"])


def test_a_part_that_comes_twice_is_built_once():
    terms = read_terms("S = (A XOR B) XOR C\nCarry = A AND B OR C AND (B XOR A)")
    assert len(terms.circuit().cards) == 5
    assert terms.circuit().table == terms.table


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("A AND «»", "ends too early"),
        ("Y =«»", "ends too early"),
        ("A AND «OR» B", "name is missing"),
        ("(«)»", "name is missing"),
        ("Tür «Fenster»", "gate is missing"),
        ("Tür «Fenster» + A", "gate is missing"),
        ("A «NOT» B", "gate is missing"),
        ("A AND «(»B OR C", "never closed"),
        ("«(»A OR B]", "never closed"),
        ("A OR B«)»", "never opened"),
        ("A «%» B", "not read as a gate"),
        ("A «v» B", "not read as a gate"),
        ("A OR «B%»", "no name"),
        ("Tür «offen» UND B", 'write "Tür_offen"'),
        ("«A\u0305» ∧ B", "write NOT"),
        ("«Ā»B + C", "write NOT"),
        ("«~A» & B", "write NOT"),
        ("a'b + «ab»'", "write a·b or AB"),
        ("f(a,b) «=» a ∧ b", "one name"),
        ("A AND «1»", "no fixed 0 or 1"),
        ("Y = A «=» B", "one name"),
        ("«OR» = A", "is a gate"),
        ("«a» = A OR B", "used twice"),
        ("A + B + C + D + «F»", "1 to 4 switches"),
        ("A OR «" + "x" * 21 + "»", "too long"),
        ("A AND B «XOR» C", r"\(A AND B\) XOR C or A AND \(B XOR C\)"),
        ("A NAND B «NAND» C", r"\(A NAND B\) NAND C or A NAND \(B NAND C\)"),
        ("A OR B «NOR» C", "Brackets are needed"),
    ],
)
def test_a_mistake_is_pointed_at(marked, said):
    with pytest.raises(BadTerm, match=said) as caught:
        read_terms(marked.replace("«", "").replace("»", ""))
    line, start, end = caught.value.line, caught.value.start, caught.value.end
    assert f"{line[:start]}«{line[start:end]}»{line[end:]}" == marked.replace(" «»", "«»")


def test_a_term_is_read_as_it_is_copied_from_a_book():
    assert read_terms("y := x₁ ⋀ ¬x₂.") == read_terms("y = x1 AND NOT x2")


def test_a_lamp_in_a_later_term_is_explained():
    with pytest.raises(BadTerm, match='"x" is a lamp'):
        read_terms("X = A AND B; Y = x OR C")


def test_a_terminal_is_given_carets():
    with pytest.raises(BadTerm) as caught:
        read_terms("P = A\nQ = A AND OR B")
    assert caught.value.pointed == "Q = A AND OR B\n          ^^"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (" \n", "Write a term"),
        ("A" * 10**6, "too long"),
        ("(" * 900 + "A" + ")" * 900, "too deeply"),
        ("!" * 1900 + "A", "too deeply"),
        ("A" + "'" * 1900, "too long"),
        ("A+" * 900 + "A", "too long"),
        ("P=A\nQ=A\nR=A\nS=A", "1 to 3 lamps"),
    ],
    ids=range(7),
)
def test_a_text_past_a_limit_is_refused(typed, said):
    with pytest.raises(BadCircuit, match=said):
        read_terms(typed)


def test_any_jumble_is_read_or_refused_cleanly():
    rng, read = Random(0), 0
    pieces = [*"AABBEO()()'+·=!1;% ", "AB", " AND ", " XOR ", "NOT "]
    for _jumble in range(4000):
        with suppress(BadCircuit):
            terms = read_terms("".join(rng.choices(pieces, k=rng.randint(1, 7))))
            assert terms.circuit().makes(terms.table)
            read += 1
    assert read > 100
