"""The table as a lesson, a puzzle or a bare position shows it."""

from collections.abc import Sequence
from typing import Any

from bitdeck.plugin.bench import BLANK, Bench
from bitdeck.plugin.teaching import Note, Question
from bitdeck.render import scene
from bitdeck.render.scene import Button, Player
from bitdeck.render.templates import fragment
from bitdeck.text import _
from bitdeck.text.gate_names import gate_name
from bitdeck.tutor import bench_moves
from bitdeck.tutor.tasks import Work


def _players(work: Work) -> tuple[Player, ...]:
    view = work.view
    if work.task.what is None:
        return tuple(Player(_("Player {number}", number=seat + 1)) for seat in range(view.seats))
    return tuple(Player(_("You") if seat == view.seat else _("Opponent")) for seat in range(view.seats))


def _bench(work: Work, bench: Bench, coach: Note, buttons: Sequence[Button] | None) -> str:
    moment = work.moment
    assert moment
    return fragment(
        "bench.html",
        moment=moment,
        look=bench.look(moment),
        coach=coach if moment.now == bench.start else coach._replace(marks=()),
        buttons=buttons,
        check=bench_moves.has_check(bench),
        missing=BLANK in moment.now.values(),
        gate_name=gate_name,
    )


def drawn(work: Work, said: Note | None, onward: Sequence[Button] = (), ask: str = "") -> str:
    """`said` is what the tutor has said to the last try. `ask` takes the place of the task's own words."""
    view, what = work.view, work.task.what
    facing = (view.turn or 0) if view.seat is None else view.seat
    more: dict[str, Any] = {"task": what is not None, "coach": Note(ask) if ask else what and what.note}
    if work.done:
        words = work.task.praise or " ".join([*([_("Solved!")] if what else []), said.text if said else ""])
        more |= {
            "coach": (said or Note(""))._replace(text=words),
            "buttons": onward,
            "solved": bool(what),
        }
    if isinstance(what, Bench):
        return _bench(work, what, said if said and not work.done else more["coach"], more.get("buttons"))
    if isinstance(what, Question):
        answer = work.made[0] if work.done else None
        return scene.question(view, what, facing, _players(work), (), asked=True, answer=answer, **more)
    return scene.scene(
        scene.at_rest(view) if work.done and what else view, facing, _players(work), (), **more
    )
