import re
from collections import Counter
from io import BytesIO
from itertools import product
from math import hypot
from zipfile import ZipFile

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageStat

import bitdeck
from bitdeck import catalog
from bitdeck.printing.deck import MOST_CARDS
from tests.support.games import PRINTED_GAMES
from tests.support.pdfs import MM, cards, faces, ordered, pages, size, texts

pytestmark = pytest.mark.slow
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    ("card_size", "lengths", "count"), [("poker", (63, 88), 9), ("small", (44.1, 61.6), 16)]
)
def test_cards_are_true_to_size_with_cut_marks_and_a_ruler(paper, card_size, lengths, count):
    page = pages(ordered("digitalo", paper=paper, size=card_size))[0]
    assert size(page) == pytest.approx(PAPERS[paper], abs=0.05)
    assert [card[2:] for card in cards(page)] == [pytest.approx(lengths, abs=0.05)] * count
    strokes = [
        (line["x0"] / MM, line["top"] / MM, line["width"] / MM, line["height"] / MM) for line in page.lines
    ]
    assert any(max(stroke[2:]) == pytest.approx(100, abs=0.05) for stroke in strokes)
    for axis in (0, 1):
        marks = {
            round(stroke[axis], 1) for stroke in strokes if stroke[3 - axis] == pytest.approx(2.5, abs=0.01)
        }
        edges = [card[axis] + far * card[axis + 2] for card in cards(page) for far in (0, 1)]
        assert all(min(abs(edge - mark) for mark in marks) <= 0.1 for edge in edges)


def test_digitalo_has_every_card_of_its_house_rules():
    usual = {f"{output}{gate}": 5 for gate in ("AND", "OR", "XOR", "NAND", "NOR") for output in "01"}
    assert Counter(faces(ordered("digitalo", parts="cards"))) == usual | {"NOT": 6, "01": 5}
    rules = {"gates": "xnor, or", "copies": "9", "nots": "1", "bits": "5"}
    own = {"=10XNOR": 9, "=11XNOR": 9, "≥10OR": 9, "≥11OR": 9, "1NOT": 1, "01": 5}
    assert Counter(faces(ordered("digitalo", style="iec", rules=rules, parts="cards"))) == own


def test_twenty_sets_of_the_usual_deck_are_within_the_limit():
    assert 20 * len(catalog.game("digitalo").printed.deck(catalog.game("digitalo").options())) <= MOST_CARDS


def test_binary_has_55_cards_that_serve_as_a_french_deck():
    *suits, red, black, reference = faces(ordered("binary", parts="cards"))
    ranks = enumerate(["A", *range(2, 11), "J", "Q", "K"], start=1)
    assert sorted(suits) == sorted(
        f"{rank}{rank}{suit}{value:04b}" for value, rank in ranks for suit in ("OR", "AND", "XOR", "NOT")
    )
    assert (red, black) == ("JOKER11111", "JOKER00000")
    assert "8421" in reference
    assert reference.endswith("ABORANDXOR" + "00000" + "01101" + "10101" + "11110" + "ANOT" + "01" + "10")
    assert "≥1&=11" in faces(ordered("binary", style="iec", parts="cards"))[-1]


def test_each_set_of_digit_has_the_55_figures_and_its_own_number():
    expected = [f"{card}{card}{number}" for number in (1, 2) for card in range(1, 56)]
    assert faces(ordered("digit", parts="cards", sets=2)) == expected


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("flip", ["long", "short"])
def test_every_card_has_its_back_behind_it_and_nothing_else_has(paper, flip):
    two_pages = {"gates": "or", "bits": "2", "hand": "1", "copies": "4", "nots": "1"}  # 9 cards and 2
    how = {"paper": paper, "backs": flip, "offset_x": "1,5", "offset_y": -0.7}
    printed = pages(ordered("digitalo", rules=two_pages, **how))
    width, height = PAPERS[paper]
    for front, back in zip(printed[:4:2], printed[1:4:2], strict=True):
        turned = [
            (width - x - 63, y) if flip == "long" else (x, height - y - 88) for x, y, *_size in cards(front)
        ]
        expected = [
            pytest.approx((x + 1.5, y - 0.7), abs=0.05)
            for x, y in sorted(turned, key=lambda p: (round(p[1]), p[0]))
        ]
        assert [card[:2] for card in cards(back)] == expected != []
    assert [bool(page.chars) for page in printed[4:]] == [True, False, True, False]


@pytest.mark.parametrize(("flip", "behind"), [("long", (140, 90)), ("short", (70, 207))])
def test_the_test_pages_ring_lies_behind_its_cross_plus_the_offset(flip, behind):
    front, back = pages(ordered("digit", backs=flip, parts="test", offset_x=2))

    def middle(shape):
        return (shape["x0"] + shape["x1"]) / 2 / MM, (shape["top"] + shape["bottom"]) / 2 / MM

    assert [middle(line) for line in front.lines] == [pytest.approx((70, 90), abs=0.05)] * 2
    assert [middle(ring) for ring in back.curves] == [pytest.approx((behind[0] + 2, behind[1]), abs=0.05)]


@pytest.mark.parametrize("game", PRINTED_GAMES)
def test_the_leaflet_is_one_page_in_every_language_on_either_paper(game):
    rules = {
        "digitalo": {"level": "hard", "bits": "8", "gates": "and,or,xor,nand,nor,xnor", "hand": "8"},
        "binary": {"play_to": "200", "swap_sides": "true"},
    }
    texts = set()
    for language in ("en", "de", "it"):
        for paper in PAPERS:
            (page,) = pages(
                ordered(game, language=language, paper=paper, parts="rules", rules=rules.get(game))
            )
            assert len(page.curves) > 20
            assert max(shape["bottom"] for shape in page.curves) / MM < PAPERS[paper][1] - 14
            texts.add("".join(char["text"] for char in page.chars)[:200])
    assert len(texts) == 3


@pytest.mark.parametrize("game", PRINTED_GAMES)
def test_grey_has_no_colour_and_takes_less_ink(game):
    def pictures(ink):
        return [
            page.to_image(30).original for page in pages(ordered(game, ink=ink, backs="long", size="small"))
        ]

    def darkness(images):
        return sum(255 - ImageStat.Stat(image.convert("L")).mean[0] for image in images)

    grey = pictures("grey")
    assert not any(ImageChops.difference(*image.convert("RGB").split()[::2]).getbbox() for image in grey)
    assert darkness(grey) < darkness(pictures("colour")) / 2


@pytest.mark.parametrize("game", PRINTED_GAMES)
def test_art_is_vector_and_fonts_are_embedded(game):
    pdf = ordered(game, language="de", style="iec")
    kinds = {each.type for page in pypdfium2.PdfDocument(pdf) for each in page.get_objects()}
    assert pypdfium2.raw.FPDF_PAGEOBJ_PATH in kinds
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds
    fonts = re.findall(rb"/FontName\s*/([^\s/]+)", pdf)
    assert all(b"+Roboto" in font for font in fonts)
    assert pdf.count(b"/FontFile2") == len(fonts) > 0


def test_greek_and_cyrillic_titles_are_set_in_the_same_font():
    pdf = ordered("digit", title="Łódź Λογική Логика ґї")
    assert {font.partition(b"+")[2] for font in re.findall(rb"/FontName\s*/([^\s/]+)", pdf)} == {
        b"Roboto-Regular",
        b"Roboto-Bold",
    }
    assert "Λογική Логика" in "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)
    )


def test_a_manufacturer_gets_single_cards_with_bleed():
    printed = pages(ordered("digitalo", layout="single"))
    assert [size(page) for page in printed] == [pytest.approx((69, 94), abs=0.05)] * 62
    assert cards(printed[0]) == [pytest.approx((3, 3, 63, 88), abs=0.05)]
    small_deck = {"gates": "or", "bits": "2", "hand": "1", "copies": "2", "nots": "0"}
    archive = ZipFile(BytesIO(ordered("digitalo", layout="images", rules=small_deck)))
    assert archive.namelist() == [*(f"card-00{number}.png" for number in range(1, 7)), "back.png"]
    first = Image.open(archive.open("card-001.png")).convert("RGB")
    assert (first.size, first.getpixel((2, 2))) == ((1630, 2220), (0xB5, 0x26, 0x1E))


@pytest.mark.parametrize("kind", ["deck", "worksheet"])
def test_a_title_prints_as_typed(kind):
    title = 'Übung "7b" #1 $x$ <b> & *fi* \\ @a -- it\'s #read("/")'
    printed = pages(ordered("binary", kind, title=title.replace("Ü", "U\u0308")))
    for page in (printed[0], printed[7] if kind == "deck" else printed[-1]):
        assert title in "".join(char["text"] for char in page.chars)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"paper": "a3"}, "a4, letter"),
        ({"sets": 21}, "1–20"),
        ({"offset_x": "nan", "backs": "long"}, "… 8.0"),
        ({"offset_x": 1}, "Choose the edge"),
        ({"layout": "single", "sets": 2}, "only for sheets"),
        ({"title": "7b 🎲"}, "🎲 cannot be printed"),
        ({"title": "x" * 61}, "60 characters"),
        ({"rules": {"copies": "20"}, "sets": 6}, "1260 cards"),
        ({"rules": {"copies": "1"}}, "This deck has 10 cards"),
    ],
)
def test_an_impossible_order_is_refused(how, cause):
    with pytest.raises(bitdeck.BadOption, match=cause):
        ordered("digitalo", **how)


def test_an_order_without_a_page_is_refused():
    with pytest.raises(bitdeck.BadOption, match="no such pages"):
        ordered("flipflop", parts="extras")


def test_binarys_leaflet_tells_the_house_rules():
    def words(**rules):
        return "".join(char["text"] for char in pages(ordered("binary", parts="rules", rules=rules))[0].chars)

    usual, own = words(), words(not_cards="numbers", bonus="own")
    assert [("worth only 1" in text, "own digits" in text) for text in (usual, own)] == [
        (False, False),
        (True, True),
    ]


def test_no_stick_comes_near_the_corner_numbers_of_digits_cards():
    for page in pages(ordered("digit", parts="cards")):
        sticks = [shape for shape in [*page.lines, *page.curves] if shape["linewidth"] > 2 * MM]
        assert len(sticks) >= 5
        for stick, digit in product(sticks, page.chars):
            across = max(stick["x0"] - digit["x1"], digit["x0"] - stick["x1"], 0)
            down = max(stick["top"] - digit["bottom"], digit["top"] - stick["bottom"], 0)
            assert hypot(across, down) > stick["linewidth"] / 2, digit["text"]


def test_the_fonts_have_the_signs_of_terms():
    assert "A∧B∨¬C⊕D" in texts(ordered("digit", parts="rules", title="A ∧ B ∨ ¬C ⊕ D"))[0]
