"""The tutor's pages."""

from datetime import date

from bitdeck import catalog
from bitdeck.course.logic import free_bench
from bitdeck.learner.counting import PRACTICE_RUN
from bitdeck.plugin.gate_choice import Gates, read_gates, with_gates
from bitdeck.problems import Problem
from bitdeck.text import _
from bitdeck.tutor import daily, path, puzzles
from bitdeck.tutor.links import AtBench, link_to
from bitdeck.tutor.own import own_exercise
from bitdeck.tutor.tasks import chapter_named, kind_named, work_on
from bitdeck.tutor.work import BenchWork
from bitdeck.web.routing import Call, Reply, Routes, game_named

routes = Routes()


def _task_page(call: Call, name: str, title: str, task: str = "", **more: object) -> Reply:
    """With one task to start from, or a `source` of them."""
    game = game_named(name)
    context = {"title": title, "task": task, "source": "", "lesson": "", "day": "", "practice": ""} | more
    return call.page("task.html", game=game, art=game.art, options=game.options(), **context)


def _chosen(game: str, gates: str) -> Gates:
    return read_gates(catalog.game(game).gates, gates)


@routes.get("/learn")
async def overview(call: Call) -> Reply:
    return call.page("learn.html", stages=path.stages())


@routes.get("/learn/{name}/{chapter}")
async def lesson(call: Call, name: str, chapter: str, gates: str = "") -> Reply:
    game = game_named(name).name
    found = chapter_named(game, chapter, _chosen(game, gates))
    return _task_page(
        call, game, _(found.title), source=f"lessons/{game}/{found.name}", lesson=f"{game}.{found.name}"
    )


@routes.get("/puzzles/{name}/{kind}")
async def puzzle(call: Call, name: str, kind: str, gates: str = "") -> Reply:
    game = game_named(name).name
    found = kind_named(game, kind)
    return _task_page(
        call, game, _(found.title), source=with_gates(f"puzzles/{game}/{found.name}", _chosen(game, gates))
    )


@routes.get("/practice/{name}/{misconception}")
async def practice(call: Call, name: str, misconception: str, gates: str = "") -> Reply:
    game = game_named(name).name
    found = puzzles.misconception_named(game, misconception)
    source = with_gates(f"practice/{game}/{misconception}", _chosen(game, gates))
    return _task_page(call, game, _(found.title), source=source, practice=misconception, run=PRACTICE_RUN)


def _daily_page(call: Call, of: date, **more: object) -> Reply:
    link = daily.daily_puzzle(of)
    work = work_on(link)
    kind = kind_named(work.game, work.puzzle or "")
    return _task_page(call, work.game, daily.title_of(of), link, daily_kind=kind, **more)


@routes.get("/daily")
async def todays_puzzle(call: Call, day: str | None = None) -> Reply:
    today = daily.today(day)
    return _daily_page(call, today, day=str(today))


@routes.get("/daily/{number}")
async def numbered_puzzle(call: Call, number: str) -> Reply:
    if not (day := daily.day_numbered(number)):
        raise Problem("not_found", 404, _("No day has had a puzzle with this number yet."))
    return _daily_page(call, day)


@routes.get("/p/{link:path}")
async def position(call: Call, link: str) -> Reply:
    work = work_on(link)
    if own := own_exercise(work.linked):
        return _task_page(call, work.game, own.heading, link)
    unlisted = work.unlisted if isinstance(work, BenchWork) else None
    kind = kind_named(work.game, work.puzzle) if work.puzzle else unlisted
    return _task_page(call, work.game, _(kind.title) if kind else _("A position"), link)


@routes.get("/bench")
async def bench(call: Call) -> Reply:
    free = free_bench.KIND
    return _task_page(
        call, free.game, _(free.title), link_to(AtBench(free.game, free.name, free_bench.CLEAR))
    )
