"""Sticks on a square grid (x to the right, y down), the figures they form, and the cards."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

Point = tuple[int, int]


class Stick(NamedTuple):
    way: str  # "h" or "v"
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.way}{self.x},{self.y}"

    @property
    def ends(self) -> tuple[Point, Point]:
        return (self.x, self.y), (self.x + 1, self.y) if self.way == "h" else (self.x, self.y + 1)


Figure = tuple[Stick, ...]


class Turn(NamedTuple):
    """A mirroring of left and right, or none, and then quarter turns clockwise."""

    mirrored: bool
    quarters: int

    def of(self, stick: Stick) -> Stick:
        ends = [(-x if self.mirrored else x, y) for x, y in stick.ends]
        for _ in range(self.quarters):
            ends = [(-y, x) for x, y in ends]
        (x, y), (_, other_y) = sorted(ends)
        return Stick("h" if y == other_y else "v", x, y)


TURNS = [Turn(mirrored, quarters) for mirrored in (False, True) for quarters in range(4)]


def corner(sticks: Iterable[Stick]) -> Point:
    _ways, xs, ys = zip(*sticks, strict=True)
    return min(xs), min(ys)


def size(figure: Figure) -> Point:
    """The width and height of a shifted figure."""
    return max(stick.ends[1][0] for stick in figure), max(stick.ends[1][1] for stick in figure)


def shifted(sticks: Iterable[Stick]) -> Figure:
    ordered = sorted(sticks)
    left, top = corner(ordered)
    return tuple(Stick(way, x - left, y - top) for way, x, y in ordered)


def turned(figure: Figure, turn: Turn) -> Figure:
    return shifted(map(turn.of, figure))


def key(figure: Figure) -> Figure:
    return min(turned(figure, turn) for turn in TURNS)


def pieces(sticks: Iterable[Stick]) -> list[set[Stick]]:
    """The groups of sticks that hang together."""
    loose, groups = set(sticks), []
    while loose:
        group = [loose.pop()]
        for stick in group:
            touching = loose & neighbours(stick)
            loose -= touching
            group += touching
        groups.append(set(group))
    return groups


@lru_cache(256)
def neighbours(stick: Stick) -> frozenset[Stick]:
    """The edges that meet a stick's ends, its own among them."""
    return frozenset(
        edge
        for x, y in stick.ends
        for edge in (Stick("h", x, y), Stick("h", x - 1, y), Stick("v", x, y), Stick("v", x, y - 1))
    )


def free_neighbours(figure: Figure) -> set[Stick]:
    """The free edges that touch the figure."""
    return {edge for stick in figure for edge in neighbours(stick)}.difference(figure)


@cache
def keys(sticks: int) -> list[Figure]:
    """The keys of all connected figures of so many sticks, ascending."""
    if sticks == 1:
        return [(Stick("h", 0, 0),)]
    return sorted(
        {key((*smaller, edge)) for smaller in keys(sticks - 1) for edge in free_neighbours(smaller)}
    )


FIGURES = dict(enumerate(keys(5), start=1))


@cache
def card_of(figure: Figure) -> int:
    return keys(5).index(key(figure)) + 1


@cache
def turn_onto(figure: Figure) -> Turn:
    """The simplest way to turn a figure's card onto the figure."""
    return next(turn for turn in TURNS if turned(FIGURES[card_of(figure)], turn) == figure)
