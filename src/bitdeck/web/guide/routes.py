"""The lessons are imported late, since the site would start more slowly with them."""

from bitdeck import catalog
from bitdeck.homework.assignment import Homework
from bitdeck.text import language
from bitdeck.web.routing import Call, Reply, Routes, download, not_found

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


@routes.get("/teach/lessons/{name}.toml")
async def lesson_file(call: Call, name: str) -> Reply:
    from bitdeck.classroom.ready import ready_plan

    name = _known(name)
    return download(ready_plan(name), "text/plain", f"{name}-{language()}.toml")
