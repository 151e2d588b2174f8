"""How often a caller may do a thing. Counts are kept in memory only, under a hash of the address.

The `limits` package would do, but its memory store starts a thread every 10 ms and stalls the event loop.
"""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bitdeck.problems import Problem
from bitdeck.text import _

_WRONG_SECRETS = "bad_return_code", "teacher_only", "not_in_class"


class Rate:
    """So many times in each window of so many seconds."""

    def __init__(self, times: int, seconds: int) -> None:
        self.times, self.seconds = times, seconds
        self._counts: Counter[str] = Counter()
        self._ends = 0.0

    def check(self, who: str) -> None:
        if self._counts and time.monotonic() > self._ends:
            self._counts.clear()
        if self._counts[who] >= self.times:
            raise Problem(
                "too_fast", 429, _("Too many tries in a short time. Wait a moment, then try again.")
            )

    def spend(self, who: str) -> None:
        self.check(who)
        if not self._counts:
            self._ends = time.monotonic() + self.seconds
        self._counts[who] += 1


# A whole school may stand behind one address.
WRONG_CODES = Rate(200, seconds=20)
NEW_TABLES = Rate(1200, seconds=60)
REPLAYS = Rate(600, seconds=60)
BOT_POSITIONS = Rate(3000, seconds=60)
PRINTS = Rate(120, seconds=60)  # previews too
CHANGES = Rate(2000, seconds=10)  # for each seat
NEW_LEARNERS = Rate(1200, seconds=60)
TUTORING = Rate(3000, seconds=10)  # puzzles, and tries at them
EXERCISES = Rate(240, seconds=60)  # a teacher's own, set anew after each pause in typing
REVIEWS = Rate(240, seconds=60)
HINTS = Rate(60, seconds=60)  # for each seat
NEW_CLASSES = Rate(30, seconds=60)
PASSPHRASES = Rate(20, seconds=60)  # wrong ones
JOINING = Rate(600, seconds=60)  # for each class
TEACHING = Rate(600, seconds=60)  # for each class
TRIALS = Rate(120, seconds=60)


@contextmanager
def guessing(caller: str) -> Iterator[None]:
    """A code or a token that turns out wrong in here counts against the caller."""
    try:
        yield
    except Problem as problem:
        if problem.code.startswith("no_such_") or problem.code in _WRONG_SECRETS:
            WRONG_CODES.spend(caller)
        raise
