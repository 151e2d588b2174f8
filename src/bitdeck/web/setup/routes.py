from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from bitdeck.core.errors import BadOption
from bitdeck.core.options import Options
from bitdeck.plugin.game import Game
from bitdeck.tables.table import NAME_LENGTH
from bitdeck.text import _
from bitdeck.web import rates
from bitdeck.web.routing import Call, Reply, Routes, game_named

routes = Routes()


@dataclass
class Remark:
    text: str
    warning: bool


@dataclass
class Trial:
    remarks: list[Remark]
    method: str
    result: dict[str, object]


def _following(options: type[Options]) -> list[str]:
    """The options whose default depends on the first one, as the number of players does on the variant."""
    first, option = next(iter(options.declared().items()))
    usual, *others = (options.defaults_for({first: value}) for value in option.values)
    return [name for name in usual if any(other.get(name) != usual[name] for other in others)]


def _folded(game: Game[Any], options: Options) -> str:
    """The changed options that the page has folded away, in words, or by the name that they have together."""
    changed, (_main, *others) = options.changed(), options.declared().items()
    if title := next((title for title, preset in game.presets.items() if preset == changed), None):
        return _(title)
    return " · ".join(
        _(option.label) + ("" if changed[name] is True else f": {option.spoken(changed[name])}")
        for name, option in others
        if name in changed
    )


@routes.get("/play/{name}")
async def set_up(call: Call, name: str) -> Reply:
    game = game_named(name)
    call.app.searcher.prepare(game.name)
    given, options, mistake = call.linked(game.options), game.options(), ""
    try:
        options = game.options.from_link(given)
    except BadOption as error:
        mistake, good = str(error), dict[str, str]()
        for option, value in given.items():
            with suppress(BadOption):
                options = game.options.from_link(good | {option: value})
                good[option] = value
    facts = {"mistake": mistake, "name_length": NAME_LENGTH, "following": _following(game.options)}
    return call.page("setup.html", game=game, options=options, **facts)


@routes.get("/play/{name}/options")
async def check_options(call: Call, name: str) -> dict[str, Any]:
    """What the set-up page's choices come to, so that the page needs no rules."""
    game = game_named(name)
    options = game.options.from_link(call.linked(game.options))
    roles = [game.words.role(seat) for seat in range(options.seats)]
    return {
        "changed": options.changed(),
        "values": asdict(options),
        "roles": roles,
        "folded": _folded(game, options),
    }


@routes.get("/api/trials/{name}")
async def try_rules(call: Call, name: str) -> Trial:
    """A second's worth of games between bots, with the options in the query."""
    from bitdeck.lab.verdict import quick_look, remarks  # slow to import, and seldom needed

    game = game_named(name)
    rules = game.options.from_link(call.linked(game.options))
    rates.TRIALS.spend(call.caller)
    result = await call.unless_gone(call.app.searcher.low_priority(quick_look, game.name, rules))
    method = _("From {games} games of Nibble against itself; for skill, against Bit.", games=result["games"])
    return Trial([Remark(*each) for each in remarks(game.name, result)], method, result)
