"""The drawn table. It is made from views alone, so it cannot show a hidden card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bitdeck import bots, catalog
from bitdeck.core.errors import IllegalMove
from bitdeck.core.state import View
from bitdeck.draw.memo import remembered
from bitdeck.plugin.teaching import Question
from bitdeck.render import seats
from bitdeck.render.templates import fragment
from bitdeck.tables import offers
from bitdeck.tables.table import PlayedMove, Table
from bitdeck.text import _

LOG_LINES = 6
# What the tutor can add to a drawn table.
UNTUTORED = dict.fromkeys(["coach", "heading", "buttons", "task", "solved", "asked", "answer"])


class Button(NamedTuple):
    """Under the coach's words. The page's script knows its `act`."""

    label: str
    act: str
    value: str = ""


@dataclass(frozen=True)
class Player:
    name: str
    bot: bool = False
    free: bool = False
    host: bool = False


def players(table: Table, viewer: int | None) -> tuple[Player, ...]:
    found = []
    for number, seat in enumerate(table.seats):
        if seat.bot and not seat.token_hash:
            name = bots.LEVELS[seat.bot].title
        elif number == viewer and table.people == 1:
            name = seat.name or _("You")
        else:
            name = seat.name or _("Player {number}", number=seat.place + 1)
        found.append(Player(name, bool(seat.bot), seat.free, seat.host))
    names = [player.name for player in found]
    return tuple(
        replace(player, name=f"{player.name} {names[: seat + 1].count(player.name)}")
        if names.count(player.name) > 1
        else player
        for seat, player in enumerate(found)
    )


@remembered(4096)
def told(step: PlayedMove, at_table: tuple[Player, ...]) -> str:
    words = catalog.game(step.state.game).words
    return words.tell(step.move, step.state.view(None), [player.name for player in at_table])


def _is_reader(view: View[Any], at_table: Sequence[Player], seat: int) -> bool:
    """A replay is seen from no seat, but may call one player "You"."""
    return at_table[seat].name == _("You") if view.seat is None else seat == view.seat


def headline(view: View[Any], at_table: Sequence[Player]) -> str:
    """How the game ended, whose turn it is, or what the viewer should do."""
    if view.my_turn:
        return catalog.game(view.game).words.prompt(view)
    if view.turn is not None:
        if view.seat is None and _is_reader(view, at_table, view.turn):
            return _("Your turn.")
        return _("{name} to move.", name=at_table[view.turn].name)
    if not view.over:
        return (
            _("The game begins when all seats are taken.")
            if any(p.free for p in at_table)
            else _("It is the dealer's turn.")
        )
    if view.seats == 1:
        return _("Well done!") if view.winners else _("The game is over.")
    if view.is_draw:
        return _("A draw.")
    if len(view.winners) > 1:
        return _("A shared win: {names}.", names=", ".join(at_table[seat].name for seat in view.winners))
    return (
        _("You win!")
        if _is_reader(view, at_table, view.winners[0])
        else _("{name} wins.", name=at_table[view.winners[0]].name)
    )


def ending(view: View[Any], at_table: Sequence[Player]) -> str:
    if view.resigned is None:
        return catalog.game(view.game).words.ending(view) if view.over else ""
    return (
        _("You resigned.")
        if _is_reader(view, at_table, view.resigned)
        else _("{name} resigned.", name=at_table[view.resigned].name)
    )


def scene(
    view: View[Any],
    facing: int,
    at_table: tuple[Player, ...],
    steps: Sequence[PlayedMove],
    page: str = "scene.html",
    **more: Any,
) -> str:
    game = catalog.game(view.game)
    context = {
        "game": game,
        "art": game.art,
        "words": game.words,
        "view": view,
        "board": view.board,
        "facing": facing,
        "players": at_table,
        "seats": seats,
        "badges": (),  # A game's template may set these two.
        "picks_cards": False,
        "log": [told(step, at_table) for step in steps[-LOG_LINES:]],
        "headline": headline(view, at_table),
        "ending": ending(view, at_table),
    }
    return fragment(f"{game.name}/{page}", "scene.html", **context | UNTUTORED | more)


def at_rest(view: View[Any]) -> View[Any]:
    """As if a card were still to be drawn, so that nothing can be picked up."""
    return replace(view, board=replace(view.board, due=(None,)))


def question(
    view: View[Any],
    asking: Question,
    facing: int,
    at_table: tuple[Player, ...],
    steps: Sequence[PlayedMove],
    **more: Any,
) -> str:
    return scene(
        at_rest(replace(view, board=asking.board)),
        facing,
        at_table,
        steps,
        asking.page,
        **asking.facts,
        **more,
    )


def of_table(table: Table, view: View[Any], facing: int, at_table: tuple[Player, ...]) -> str:
    asking, offer = offers.question_at(table), table.offer
    if not (asking and offer):
        return scene(view, facing, at_table, table.steps)
    name = at_table[offer.asked].name
    if offer.answer:
        note = asking.explain(offer.answer)
        noticed = offer.answer in asking.choice.right
        heading = (
            _("{name}: well spotted!", name=name) if noticed else _("{name}: that one got past!", name=name)
        )
        said = note._replace(text=note.text + " " + _("The card goes back."))
        return scene(view, facing, at_table, table.steps, coach=said, heading=heading)
    if view.seat == offer.asked:
        return question(view, asking, facing, at_table, table.steps, asked=True, headline=asking.note.text)
    return question(
        view, asking, facing, at_table, table.steps, headline=_("{name} is working it out.", name=name)
    )


def refusal(game_name: str, error: IllegalMove) -> str:
    """The picture that goes with a refusal; empty if the sentence says it all."""
    game = catalog.game(game_name)
    return fragment(
        f"{game.name}/refusal.html",
        "blank.html",
        art=game.art,
        refusal=error.refusal,
    ).strip()


def lots(table: Table, viewer: int | None) -> str:
    """The draw that gave out the seats, if cards decided it."""
    game, view = catalog.game(table.state.game), table.state.view(viewer)
    context = {"game": game, "view": view, "cards": table.lots, "players": players(table, viewer)}
    return fragment(f"{game.name}/lots.html", **context) if table.lots else ""
