"""Counting, reading the cards, and adding. The first two are for children who hardly read."""

from collections.abc import Iterator
from random import Random

from bitdeck.course.numbers.benches import Add, Make, Pick, Ripple, spelled
from bitdeck.course.numbers.by_level import WIDTHS, near, summands, to_convert
from bitdeck.plugin.teaching import BenchKind, BenchTask, Chapter, Note, require
from bitdeck.text import _, later, n_


def _count() -> list[BenchTask]:
    """Each number starts from the one before."""

    def counted(number: int) -> BenchTask:
        marks = [("move", "flip 1")] if number == 1 else []
        note = Note(n_("Light {n} dot.", "Light {n} dots.", number), marks=marks)
        return BenchTask(Make(note, number, dots=True, start=number - 1), spelled(number))

    return list(map(counted, range(1, 9)))


def _cards() -> list[BenchTask]:
    picks = [
        Pick(2, (1, 2, 3), dots=True),
        Pick(5, (5, 2, 4), dots=True),
        Pick(3, (4, 1, 3), cards=True, dots=True),
        Pick(9, (8, 9, 6), dots=True),
        Pick(6, (6, 5, 10), cards=True, dots=True),
        Pick(4, (1, 8, 4)),
        Pick(10, (12, 10, 5), cards=True),
    ]
    return [BenchTask(pick, spelled(pick.number)) for pick in picks]


def _added(a: int, b: int, width: int, text: str = "", praise: str = "") -> BenchTask:
    bench = Add(text or _("Add the two numbers. You can note carries in the small circles."), a, b, width)
    return BenchTask(bench, praise or f"{a:b} + {b:b} = {a + b:b}")


def _adding() -> list[BenchTask]:
    return [
        _added(2, 1, 2, _("Add column by column, from the right. Tap the bits below the line.")),
        _added(
            1,
            1,
            1,
            _("1 + 1 is two, but there is no digit 2. How do you write two in bits?"),
            _("1 + 1 = 10: write 0, and carry 1 to the left."),
        ),
        _added(5, 1, 3),
        _added(
            3,
            3,
            2,
            _("With a carry, three ones can meet in a column."),
            _("1 + 1 + 1 = 11: write 1, carry 1."),
        ),
        _added(7, 1, 3, praise=_("One carry sets off the next, as in 999 + 1.")),
        _added(11, 6, 4),
    ]


def _adder() -> list[BenchTask]:
    def make(total: int) -> str:
        return _("Switch the lower card until the lamps show {number}.", number=total)

    return [
        BenchTask(
            Ripple(_("Each + is a full adder. Four of them add two cards.") + " " + make(7), 7, a=5),
            _("No column has two ones, so nothing is carried."),
        ),
        BenchTask(
            Ripple(make(4), 4, a=2),
            _("Two ones in a column: that adder hands a carry to its left neighbour."),
        ),
        BenchTask(
            Ripple(_("Add 1 to 7, and watch the carry."), 8, a=7),
            _("The carry ripples from adder to adder. Switch the 1 off and on to see it again."),
        ),
        BenchTask(
            Ripple(_("Now switch both cards. Light the lamp for 16, and no other."), 16, switched="AB"),
            _("The last carry is the fifth bit. With only four lamps, it would be lost: an overflow."),
        ),
        BenchTask(
            Ripple(_("Make the greatest sum that this machine can work out."), 30, a=12, switched="AB"),
            _("15 + 15 = 30. A processor adds 64 bits with the same idea."),
        ),
    ]


def _conversions(rng: Random, level: int) -> Iterator[str]:
    """Given as `make 9 4`, with the width, or as `read 9 5 9 12`, with the numbers on offer."""
    while True:
        number = to_convert(rng, level)
        reads = number <= 13 and rng.random() < 0.5
        words = ["read", number, *near(number, rng)] if reads else ["make", number, WIDTHS[level]]
        yield " ".join(map(str, words))


def _convert(given: str) -> BenchTask:
    verb, *words = given.split()
    number, *more = map(int, words)
    if verb == "read":
        require(number in more and len(set(more)) == len(more) == 3 and all(0 < each <= 13 for each in more))
        return BenchTask(Pick(number, more, dots=number < 8), spelled(number))
    (width,) = more
    require(verb == "make" and width in WIDTHS.values() and 0 < number < 2**width)
    return BenchTask(Make(Note(_("Make {number}.", number=number)), number, width), spelled(number, width))


def _sums(rng: Random, level: int) -> Iterator[str]:
    while True:
        yield "{} {}".format(*summands(rng, level))


def _add(given: str) -> BenchTask:
    a, b = map(int, given.split())
    require(0 < a < 16 and 0 < b < 16)
    return _added(a, b, max(a, b).bit_length())


CHAPTERS = (
    Chapter("count", later("Count to 8"), _count, None, "convert"),
    Chapter("cards", later("Read the cards"), _cards, None, "convert"),
    Chapter("adding", later("Adding bits"), _adding, None, "add"),
    Chapter("adder", later("The adding machine"), _adder, None, "add"),
)
PUZZLES = (
    BenchKind("binary", "convert", later("Convert a number"), _conversions, _convert),
    BenchKind("binary", "add", later("Add two numbers"), _sums, _add),
)
