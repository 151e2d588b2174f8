"""The puzzle of the day.

`dailies.jsonl` has a line for each day, in the format of a link. No line may ever change: people share their
results by a puzzle's number. After the last line, the chosen ones come round again.
"""

import json
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

from bitdeck.core.errors import BadOption
from bitdeck.packing import packed
from bitdeck.text import _, quoted
from bitdeck.tutor.links import link_to
from bitdeck.tutor.work import Work

FIRST_DAY = date(2026, 12, 25)  # of number 1
FIRST_CHOSEN = date(2027, 1, 2)  # from here on, the puzzles are those of tools/choose_dailies.py
OPEN_FOR = 365  # days. No puzzle comes twice within them, so a puzzle tells its day.
WESTMOST, EASTMOST = timedelta(hours=-12), timedelta(hours=14)  # of the time zones


def today(on_device: str | None = None, days_late: int = 0) -> date:
    """The device's date, or the nearest that some time zone has now or had `days_late` ago. Else UTC's."""
    now = datetime.now(UTC)
    if not on_device:
        return now.date()
    try:
        day = date.fromisoformat(on_device)
    except ValueError as error:
        raise BadOption(_("{text} is no date. Write it like 2027-01-31.", text=quoted(on_device))) from error
    return min(max(day, (now + WESTMOST).date() - timedelta(days_late)), (now + EASTMOST).date())


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def title_of(day: date) -> str:
    return _("Puzzle of the day no. {number}", number=number_of(day))


def day_numbered(number: str) -> date | None:
    """None unless that day has begun somewhere."""
    begun = number.isdecimal() and len(number) < 7 and 0 < int(number) <= number_of(today(str(date.max)))
    return FIRST_DAY + timedelta(int(number) - 1) if begun else None


def difficulty(day: date) -> int | None:
    """From 1 on Monday to 7 on Sunday."""
    return day.isoweekday() if day >= FIRST_CHOSEN else None


def open_days(latest: date) -> list[date]:
    """Those whose puzzles can be caught up on, from this one back."""
    return [latest - timedelta(back) for back in range(min(number_of(latest), OPEN_FOR))]


@cache
def _links() -> list[str]:
    lines = Path(__file__).with_name("dailies.jsonl").read_text("utf-8").splitlines()
    return [packed(*json.loads(line)) for line in lines]


def daily_puzzle(day: date) -> str:
    """Its link."""
    links, early = _links(), (FIRST_CHOSEN - FIRST_DAY).days
    if FIRST_DAY <= day < FIRST_CHOSEN:
        return links[number_of(day) - 1]
    return links[early + (day - FIRST_CHOSEN).days % (len(links) - early)]


def day_of(work: Work, begun_on: date) -> date | None:
    """The day whose puzzle this is, if it is open."""
    if work.puzzle and (link := link_to(work.linked)) in _links():
        return next((day for day in open_days(begun_on) if daily_puzzle(day) == link), None)
    return None
