"""Where learners' progress is kept: the server's database, or the site's browser."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from bitdeck import codes
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import read_progress, written
from bitdeck.learner.stars import keep_stars

T = TypeVar("T")

KEEP_DAYS = 180  # since it was last used


def key_of(code: str) -> str:
    """What is stored in place of a learner's code."""
    return codes.hashed(f"learner/{codes.tidy(code)}")


def changed(stored: Any, how: Callable[[Progress], T]) -> tuple[T, dict[str, Any]]:
    """A function's answer, and what to store after it. Raises BadProgress, and then nothing may be stored."""
    progress = read_progress(stored)
    answer = how(progress)
    keep_stars(progress)
    return answer, written(progress)


class LearnerStore(Protocol):
    async def create(self) -> str:
        """A new learner's code."""

    async def change(self, key: str, how: Callable[[Progress], T]) -> T:
        """Let a function read or change the progress. Either way it is kept for longer."""

    async def join(self, key: str, other: str) -> None:
        """Merge two learners. From now on, every key of either leads to the one progress."""

    async def erase(self, key: str) -> None:
        """Under all its keys."""
