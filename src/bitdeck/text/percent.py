"""Shares as percentages."""

from bitdeck.text import _


def in_percent(share: float, decimals: int | None = None) -> float:
    """A half is rounded up, as at school. `round` alone would take 62.5 to its even neighbour, 62."""
    return round(100 * share + 1e-9, decimals)


def percent(share: float) -> str:
    return _("{number}%", number=in_percent(share))
