"""The routes for a learner's progress: seeing, merging, saving, loading and erasing it."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from bitdeck import catalog, codes
from bitdeck.learner import file, stars
from bitdeck.learner.earlier import DAILY_PUZZLE
from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import BadProgress, read_progress, written
from bitdeck.learner.store import KEEP_DAYS, key_of
from bitdeck.tables.errors import TableProblem
from bitdeck.tutor.daily import today
from bitdeck.web import rates
from bitdeck.web.routing import Call, Routes
from bitdeck.web.tutor import notes, plans
from bitdeck.web.tutor.notes import Finding

routes = Routes("/api")


@dataclass
class Learner:
    code: str


@dataclass
class Summary:
    """What the progress comes to, on a day."""

    steps: dict[str, int]
    levels: dict[str, int]
    solved: dict[str, int]
    findings: list[Finding]
    keep_days: int
    path: dict[str, stars.Earned] = field(metadata={"description": "By the address of each step begun."})
    beaten: dict[str, list[str]] = field(metadata={"description": "By game: the bots' levels."})
    next_bots: dict[str, str | None] = field(metadata={"description": "By game; null once all are beaten."})
    best: dict[str, int] = field(metadata={"description": "By game for one: the fewest minus points."})
    day: str
    daily: bool = field(metadata={"description": "The day's puzzle is solved."})
    last_daily: str = field(metadata={"description": "The latest day whose puzzle is solved, if any."})
    daily_tries: int = field(metadata={"description": "The tries and hints that it took; 0 if not known."})
    daily_deals: list[str] = field(metadata={"description": "The games whose deal of the day is played."})
    streak: int = field(metadata={"description": "Days in a row with a daily, up to this one or the last."})
    streak_until: str = field(metadata={"description": "The last day on which that streak stands."})


@dataclass
class Belongings:
    """What a device may hold beside the learner's code."""

    best: dict[str, int] = field(default_factory=dict, metadata={"description": "The fewest minus points."})
    beaten: dict[str, list[str]] = field(default_factory=dict, metadata={"description": "The bots' levels."})
    dailies: dict[str, dict[str, list[int]]] = field(
        default_factory=dict, metadata={"description": "By date: the score, and 1 if it was won or else 0."}
    )
    homework: dict[str, dict[str, Any]] = field(
        default_factory=dict, metadata={"description": "By key: `name` and `copies`. It is never stored."}
    )


def _summary(progress: Progress, day: date) -> Summary:
    deals = [game for game, days in progress.daily_deals.items() if str(day) in days]
    daily = str(day) in progress.daily_puzzles
    latest = max((each for each in progress.daily_puzzles if each <= str(day)), default="")
    return Summary(
        steps=progress.steps,
        levels={kind: skill.level for kind, skill in progress.skills.items()},
        solved=progress.solved,
        findings=[found for game in progress.diagnoses if (found := notes.finding(game, progress))],
        keep_days=KEEP_DAYS,
        path=stars.earned(progress),
        beaten={game: sorted(levels) for game, levels in progress.beaten.items()},
        next_bots={game: stars.next_bot(progress, game) for game in catalog.names()},
        best=progress.best,
        day=str(day),
        daily=daily,
        last_daily=latest,
        daily_tries=progress.daily_puzzles.get(latest, 0),
        daily_deals=deals,
        streak=progress.streak_on(day),
        streak_until=str(day + timedelta(daily or bool(deals))),
    )


def _own_key(call: Call) -> str:
    """A pupil's progress is the class's, so it is not the pupil's to carry about or to erase."""
    if plans.is_pupil(call):
        raise TableProblem.TEACHER_ONLY()
    rates.WRONG_CODES.check(call.caller)
    rates.TUTORING.spend(call.caller)
    return plans.own_key(call) or ""


async def _merged_with(call: Call, *others: Progress) -> Progress:
    def merge(progress: Progress) -> None:
        for other in others:
            progress.merge(other)
        if others:
            file.check_size(len(json.dumps(written(progress), separators=(",", ":"))))

    _own_key(call)
    return await plans.Plan(call).open(merge)


@routes.post("/learners", status=201)
async def new_learner(call: Call) -> Learner:
    """A code to keep progress under. It goes in the header `Bitdeck-Learner`."""
    rates.NEW_LEARNERS.spend(call.caller)
    return Learner(code=codes.in_groups(await call.app.learners.create()))


@routes.get("/learner")
async def see_progress(call: Call, day: str | None = None) -> Summary:
    """The progress, with the stars under `path`."""
    rates.WRONG_CODES.check(call.caller)
    return _summary(await plans.plan_of(call).open(), today(day))


@routes.post("/learner/merge")
async def merge_progress(call: Call, other: Learner) -> Learner:
    """Merge the progress under two codes. From now on, both lead to it."""
    with rates.guessing(call.caller):
        await call.app.learners.join(_own_key(call), key_of(other.code))
    return Learner(code=codes.in_groups(codes.tidy(other.code)))


@routes.post("/learner/save")
async def save_progress(call: Call, held: Belongings) -> dict[str, object]:
    """The content of a file. The body's results are merged into the progress first, if they are sound."""
    results = []
    for part in ("best", "beaten", "dailies"):
        for game, result in getattr(held, part).items():
            with suppress(BadProgress):
                results.append(read_progress({"format": 2, part: {game: result}}))
    return file.as_file(await _merged_with(call, *results), held.homework)


@routes.post("/learner/load")
async def load_progress(call: Call) -> Belongings:
    """Merge the file that is the body into the progress. Its homework is the device's to keep."""
    loaded, homework = file.read_file(call.body)
    await _merged_with(call, loaded)
    dailies = {
        game: {day: [score, int(won)] for day, (score, won) in days.items()}
        for game, days in loaded.daily_deals.items()
    }
    if loaded.daily_puzzles:
        dailies[DAILY_PUZZLE] = {day: [tries, 1] for day, tries in loaded.daily_puzzles.items()}
    best = {game: score for game, score in loaded.best.items() if game in catalog.names()}
    return Belongings(best, {game: sorted(each) for game, each in loaded.beaten.items()}, dailies, homework)


@routes.post("/learner/erase")
async def erase_progress(call: Call) -> dict[str, bool]:
    """Erase the progress, under every code that was merged with this one."""
    with rates.guessing(call.caller):
        await call.app.learners.erase(_own_key(call))
    return {"erased": True}
