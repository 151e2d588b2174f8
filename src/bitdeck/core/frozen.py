"""Changing what is frozen."""

from typing import TypeVar

T = TypeVar("T")


def but(frozen: T, **changes: object) -> T:
    """Like `dataclasses.replace`, in a tenth of the time. Not for a class with a cached property."""
    changed = object.__new__(type(frozen))
    changed.__dict__.update(frozen.__dict__, **changes)
    return changed
