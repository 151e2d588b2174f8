"""Bits and logic gates."""

from enum import StrEnum
from functools import cache

INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))


class Gate(StrEnum):
    AND = "AND"
    OR = "OR"
    XOR = "XOR"
    NAND = "NAND"
    NOR = "NOR"
    XNOR = "XNOR"

    def __call__(self, a: int, b: int) -> int:
        return _TRUTH[self][2 * a + b]

    def __repr__(self) -> str:
        return self.value

    @cache
    def bitwise(self, a: int, b: int, width: int) -> int:
        return sum(self(a >> place & 1, b >> place & 1) << place for place in range(width))


_TRUTH = {
    Gate.AND: (0, 0, 0, 1),
    Gate.OR: (0, 1, 1, 1),
    Gate.XOR: (0, 1, 1, 0),
    Gate.NAND: (1, 1, 1, 0),
    Gate.NOR: (1, 0, 0, 0),
    Gate.XNOR: (1, 0, 0, 1),
}
