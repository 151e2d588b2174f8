"""The table as a lesson, a puzzle or a bare position shows it."""

from collections.abc import Sequence
from typing import Any

from bitdeck.plugin.teaching import Note, Question
from bitdeck.render import scene
from bitdeck.render.scene import Button, Player
from bitdeck.render.templates import fragment
from bitdeck.text import _
from bitdeck.tutor.work import BenchWork, TableWork, Work


def _players(work: TableWork) -> tuple[Player, ...]:
    view = work.view
    if work.task.what is None:
        return tuple(Player(_("Player {number}", number=seat + 1)) for seat in range(view.seats))
    return tuple(Player(_("You") if seat == view.seat else _("Opponent")) for seat in range(view.seats))


def _bench(work: BenchWork, coach: Note, buttons: Sequence[Button]) -> str:
    bench, moment = work.task.what, work.moment
    look = bench.look(moment)
    template, facts = look.tray or ("bench.html", {})
    if work.done and buttons and bench.can_be_bettered(moment.now):
        others = [each for each in buttons if each.act != "again"]
        buttons = [*others[:1], Button(_("Try with fewer"), "again"), *others[1:]]
    return fragment(
        template,
        moment=moment,
        look=look,
        coach=coach if moment.now == bench.start else coach._replace(marks=()),
        buttons=buttons,
        check=bench.has_check,
        missing=not bench.is_ready(moment.now),
        **facts,
    )


def _table(work: TableWork, coach: Note | None, buttons: Sequence[Button]) -> str:
    view, what = work.view, work.task.what
    facing = (view.turn or 0) if view.seat is None else view.seat
    more: dict[str, Any] = {"task": what is not None, "coach": coach}
    if work.done:
        more |= {"buttons": buttons, "solved": bool(what)}
    if isinstance(what, Question):
        answer = work.made[0] if work.done else None
        return scene.question(view, what, facing, _players(work), (), asked=True, answer=answer, **more)
    return scene.scene(
        scene.at_rest(view) if work.done and what else view, facing, _players(work), (), **more
    )


def drawn(work: Work, said: Note | None, onward: Sequence[Button] = (), ask: str = "") -> str:
    """`said` is what the tutor has said to the last try. `ask` takes the place of the task's own words."""
    what = work.task.what
    coach = Note(ask) if ask else what.note if what else None
    if work.done:
        words = work.task.praise or " ".join([*([_("Solved!")] if what else []), said.text if said else ""])
        coach = (said or Note(""))._replace(text=words)
    if isinstance(work, TableWork):
        return _table(work, coach, onward)
    assert isinstance(work, BenchWork)
    assert coach
    if not work.done:
        return _bench(work, said or coach, ())
    return _bench(
        work, Note(f"{coach.text.strip()} {work.task.what.remark(work.moment.now)}".strip()), onward
    )
