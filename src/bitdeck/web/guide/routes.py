"""The lessons are imported late, since the site would start more slowly with them."""

from urllib.parse import urlencode

from bitdeck import catalog
from bitdeck.classroom.activity import GAMES, TOURNAMENT, Activity
from bitdeck.homework.assignment import Homework
from bitdeck.tables.table import NAME_LENGTH
from bitdeck.text import language
from bitdeck.web.routing import Call, Reply, Routes, download, game_named, not_found

routes = Routes()


def _known(name: str) -> str:
    from bitdeck.classroom.ready import ready_plans

    if name.lower() not in ready_plans():
        raise not_found()
    return name.lower()


@routes.get("/guide")
async def guide(call: Call) -> Reply:
    from bitdeck.classroom.ready import UNIT, ready_plans
    from bitdeck.classroom.room import KEEP_DAYS

    return call.page("guide.html", ready=ready_plans(), unit=UNIT, catalog=catalog, days=KEEP_DAYS)


@routes.get("/guide/{name}")
async def lesson_plan(call: Call, name: str) -> Reply:
    from bitdeck.classroom.ready import UNIT, ready_plan, ready_plans

    name = _known(name)
    plan = ready_plans()[name]
    toml = ready_plan(name).decode()
    return call.page(
        "plan.html", name=name, plan=plan, unit=list(UNIT), tasks=Homework.of_plan(plan), toml=toml
    )


def _pupils_path(activity: Activity) -> str | None:
    """Games are played at one device. A tournament becomes a class round, which has a link of its own."""
    if activity.activity == GAMES and activity.rules.seats > 1:
        settings = {name: "true" for name in ("work_it_out", "hints") if getattr(activity, name)}
        return f"pair/{activity.game}?{urlencode(activity.rules.as_link() | settings)}".rstrip("?")
    return None if activity.activity == TOURNAMENT else activity.link


@routes.get("/guide/{name}/{number}")
async def lesson_step(call: Call, name: str, number: int) -> Reply:
    """For the projector."""
    from bitdeck.classroom.ready import ready_plans

    plan = ready_plans()[name := _known(name)]
    if not 1 <= number <= len(plan.steps):
        raise not_found()
    path = _pupils_path(plan.steps[number - 1].activity)
    return call.page("slide.html", name=name, plan=plan, number=number, path=path)


@routes.get("/pair/{name}")
async def pair(call: Call, name: str, work_it_out: bool = False, hints: bool = False) -> Reply:
    """The query has the game's options too."""
    game = game_named(name)
    options = game.options.from_link(call.linked(game.options))
    wanted = {"game": game.name, "options": options.changed(), "seats": ["human"] * options.seats}
    settings = {"draw_seats": options.seats > 1, "work_it_out": work_it_out, "hints": hints}
    return call.page("pair.html", game=game, wanted=wanted | settings, name_length=NAME_LENGTH)


@routes.get("/teach/lessons/{name}.toml")
async def lesson_file(call: Call, name: str) -> Reply:
    from bitdeck.classroom.ready import ready_plan

    name = _known(name)
    return download(ready_plan(name), "text/plain", f"{name}-{language()}.toml")
