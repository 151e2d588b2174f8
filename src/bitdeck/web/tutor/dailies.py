"""The page of the daily puzzles: one's result, one's statistics, and the earlier days."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from bitdeck.learner.dailies import Solved, statistics
from bitdeck.render.templates import fragment
from bitdeck.text import _
from bitdeck.tutor import daily
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes
from bitdeck.web.tutor.plans import plan_of

MOST_SQUARES = 9

routes = Routes()


@dataclass
class Shared:
    """The lines of a result to pass on."""

    title: str
    result: str
    streak: int
    path: str


@dataclass
class Dailies:
    picture: str
    shared: Shared | None = field(metadata={"description": "Null while the puzzle is not solved."})


def _how(solved: Solved) -> str:
    if solved.slips:
        how = _("Wrong tries and hints: {number}", number=solved.slips)
    else:
        how = _("Solved!") if solved.slips is None else _("Solved at the first try")
    return _("{result} (caught up)", result=how) if solved.late else how


def _weeks(days: list[date]) -> list[list[date | None]]:
    """Each from Monday to Sunday, and the latest first."""
    mondays = dict.fromkeys(day - timedelta(day.weekday()) for day in days)
    weeks = ([monday + timedelta(ahead) for ahead in range(7)] for monday in mondays)
    return [[day if days[-1] <= day <= days[0] else None for day in week] for week in weeks]


@routes.get("/dailies")
async def dailies_page(call: Call) -> Reply:
    return call.page("dailies.html")


@routes.get("/api/dailies")
async def see_dailies(call: Call, day: str | None = None, result: str = "") -> Dailies:
    """The statistics as HTML, and the lines to share for the puzzle numbered `result`, or for today's."""
    rates.TUTORING.spend(call.caller)
    today = daily.today(day)
    own, first = statistics(await plan_of(call).open_if_any(), today), daily.day_numbered(result) or today
    shared = None
    if solved := own.solved.get(first):
        squares = "🟨" * min(solved.slips or 0, MOST_SQUARES)
        streak, path = 0 if solved.late else own.streak, f"daily/{daily.number_of(first)}"
        shared = Shared(daily.title_of(first), f"{squares}✅ {_how(solved)}", streak, path)
    days = daily.open_days(today)
    unsolved = next((each for each in days if each not in own.solved), None)
    facts = {"own": own, "today": today, "first": first, "unsolved": unsolved, "weeks": _weeks(days)}
    return Dailies(fragment("own_dailies.html", daily=daily, how=_how, shared=shared, **facts), shared)
