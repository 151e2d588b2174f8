"""Random numbers to convert and to add, for puzzles and worksheets."""

from random import Random

from bitdeck.course.numbers.art import carries

WIDTHS = {1: 3, 2: 4, 3: 6}  # bits, by level


def to_convert(rng: Random, level: int) -> int:
    """One that needs its level's highest bit, or at the first level any."""
    return rng.randrange(2 ** WIDTHS[level - 1] if level > 1 else 1, 2 ** WIDTHS[level])


def near(number: int, rng: Random) -> list[int]:
    """It and two other cards' numbers, shuffled: read from the wrong end, or with one bit mistaken."""
    mistaken = [int(f"{number:04b}"[::-1], 2), *rng.sample([number ^ 2**place for place in range(4)], 4)]
    return rng.sample([each for each in dict.fromkeys([number, *mistaken]) if 0 < each <= 13][:3], 3)


def summands(rng: Random, level: int) -> tuple[int, int]:
    """Small ones with at most one carry; then cards' numbers with two; then with three or four."""
    while True:
        a, b = (rng.randint(1, 7 if level == 1 else 13) for _card in range(2))
        if min(max(sum(carries(a, b, 4)), 1), 3) == level:
            return a, b
