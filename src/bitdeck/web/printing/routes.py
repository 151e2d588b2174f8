"""The Print page, its previews and its files. The query holds the same options as the commands' flags."""

from base64 import b64encode
from dataclasses import make_dataclass
from typing import Any, Literal

from bitdeck.classroom.ready import UNIT, ready_plans
from bitdeck.core.options import Options, option
from bitdeck.plugin.game import Game
from bitdeck.plugin.sheet import TITLE_LENGTH, sheet_options
from bitdeck.printing.exam import tasks_from
from bitdeck.printing.options import ExamOptions
from bitdeck.printing.order import KINDS, Order, new_exam_number, new_seed, own_exercises
from bitdeck.text import later
from bitdeck.tutor.own import exercise_at, link_of
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes, as_json, download, game_named, not_found

Kind = Literal["deck", "worksheet"]
# Compressing these large, compressed files again would hold up the players.
AS_IT_IS = {"Content-Encoding": "identity"}

routes = Routes()


def _rules(game: Game[Any], kind: Kind) -> type[Options]:
    if kind == "deck":
        return game.options
    if not game.exercises:
        raise not_found()
    return sheet_options(game)


def _own_links(call: Call) -> list[str]:
    return call.query.get("own", "").replace(",", " ").split()


def _page(call: Call, **context: object) -> Reply:
    own = dict(zip(links := _own_links(call), own_exercises(links), strict=True))
    return call.page("print.html", title_length=TITLE_LENGTH, own=own, **context)


def _order(call: Call, name: str, kind: Kind) -> Order:
    game, query = game_named(name), call.query
    how, rules = call.linked(KINDS[kind]), call.linked(_rules(game, kind))
    return Order.read(
        game.name, kind, how, rules, query.get("title", ""), query.get("seed", ""), _own_links(call)
    )


def _lesson_choice() -> type[Options]:
    titles = {name: plan.title for name, plan in ready_plans().items() if plan.worksheet}
    lessons = option(tuple(UNIT), later("Ready lessons"), titles, several=True)
    return make_dataclass("LessonChoice", [("lessons", tuple, lessons)], bases=(Options,), frozen=True)


def _exam_order(call: Call) -> Order:
    how, choice = ExamOptions.from_link(call.linked(ExamOptions)), _lesson_choice()
    own, chosen = _own_links(call), call.linked(choice)
    names = () if own and chosen.get("lessons") == "" else vars(choice.from_link(chosen))["lessons"]
    tasks = tasks_from([ready_plans()[name].sheet_exercises() for name in names], how.length)
    return Order.of_exam(tasks, how, call.query.get("title", ""), call.query.get("seed", ""), own)


async def _preview(call: Call, order: Order) -> Reply:
    rates.PRINTS.spend(call.caller)
    pictures = await call.app.printer.run(order, as_preview=True)
    pages = [f"data:image/png;base64,{b64encode(picture).decode()}" for picture in pictures]
    return Reply(as_json({"pages": pages}), "application/json", headers=AS_IT_IS)


async def _file(call: Call, order: Order, name: str) -> Reply:
    rates.PRINTS.spend(call.caller)
    written, ending = await call.app.printer.run(order, as_preview=False), "zip" if order.is_zip else "pdf"
    reply = download(written, f"application/{ending}", f"{name}.{ending}")
    reply.headers |= AS_IT_IS
    return reply


@routes.get("/print/own")
async def own_link(call: Call, link: str) -> dict[str, str]:
    """For `own`, from the address of an exercise as a teacher pastes it."""
    return {"link": link_of(exercise_at(link))}


# The test's routes come first, since a game's would take "test" for a name.
@routes.get("/print/test")
async def exam_page(call: Call) -> Reply:
    context = {"how": ExamOptions(), "rules": _lesson_choice()(), "seed": new_exam_number()}
    return _page(call, game=None, kind="test", **context)


@routes.get("/print/test/preview")
async def exam_preview(call: Call) -> Reply:
    return await _preview(call, _exam_order(call))


@routes.get("/print/test/file")
async def exam_file(call: Call) -> Reply:
    order = _exam_order(call)
    return await _file(call, order, "test-key" if vars(order.how)["part"] == "key" else "test")


@routes.get("/print/{name}/{kind}")
async def print_page(call: Call, name: str, kind: Kind) -> Reply:
    game = game_named(name)
    context = {"how": KINDS[kind](), "rules": _rules(game, kind)(), "seed": new_seed()}
    return _page(call, game=game, kind=kind, **context)


@routes.get("/print/{name}/{kind}/preview")
async def preview(call: Call, name: str, kind: Kind) -> Reply:
    return await _preview(call, _order(call, name, kind))


@routes.get("/print/{name}/{kind}/file")
async def file(call: Call, name: str, kind: Kind) -> Reply:
    order = _order(call, name, kind)
    return await _file(call, order, f"{order.game}-{kind}")
