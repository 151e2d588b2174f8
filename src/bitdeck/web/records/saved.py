"""A record as a player saves it: with who played, and from which seat."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from bitdeck import bots, catalog
from bitdeck.core.dealer import deal as draws
from bitdeck.deals.played import Played
from bitdeck.records import Record
from bitdeck.render import scene
from bitdeck.render.scene import Player
from bitdeck.tables.table import NAME_LENGTH, Table
from bitdeck.text import _, one_line

HUMAN = "human"


class Seating(NamedTuple):
    players: tuple[Player, ...]
    seat: int


def named(names: list[str], seats: int) -> tuple[Player, ...]:
    given = [one_line(name[:NAME_LENGTH]) for name in names] if len(names) == seats else [""] * seats
    return tuple(Player(name or _("Player {number}", number=seat + 1)) for seat, name in enumerate(given))


def seating(data: bytes, seats: int, bot_names: Sequence[str] = ()) -> Seating:
    """What a readable record says of its players. A damaged key counts as absent."""
    found: dict[str, Any] = json.loads(data)

    def for_each_seat(key: str) -> list[str]:
        texts = found.get(key)
        fits = isinstance(texts, list) and len(texts) == seats
        return [text if isinstance(text, str) else "" for text in texts or ()] if fits else [""] * seats

    levels = [bots.LEVELS.get(kind.strip().lower()) for kind in for_each_seat("players")]
    typed = zip(bot_names or for_each_seat("names"), levels, strict=True)
    people = named([one_line(name) or (level.title if level else "") for name, level in typed], seats)
    players = tuple(Player(each.name, bool(level)) for each, level in zip(people, levels, strict=True))
    seat = found.get("seat")
    if type(seat) is int and 0 <= seat < seats:
        return Seating(players, seat)
    return Seating(players, levels.index(None) if None in levels else 0)


def renamed(data: bytes, names: list[str], seats: int) -> tuple[Player, ...]:
    """A readable record's players under other names. A bot stays one, and so keeps its face."""
    both = zip(named(names, seats), seating(data, seats).players, strict=True)
    return tuple(Player(new.name, old.bot) for new, old in both)


def with_seating(record: str | bytes, table: Table, seat: int, own: bool) -> str:
    extras = {
        "players": [each.bot if each.bot and not each.token_hash else HUMAN for each in table.seats],
        "names": [player.name for player in scene.players(table, seat if own else None)],
        "seat": seat % len(table.seats),
    }
    return json.dumps(json.loads(record) | extras) + "\n"


def saved_game(played: Played) -> str:
    """The record of a game that a link holds."""
    deal, end = played.deal, played.end
    moves = [move for move, _state in draws(catalog.game(deal.game).start(deal.options), deal.seed)]
    for before, move, _after in played.turns():
        moves += [move, *(draw for draw, _state in draws(before.after(move), deal.seed))]
    resigned = None if end.over or end.seats > 2 else deal.seat
    record = Record(deal.game, deal.options.changed(), moves, resigned)
    seats = range(end.seats)
    extras = {
        "players": [HUMAN if seat == deal.seat else deal.bot for seat in seats],
        "names": [played.name if seat == deal.seat else "" for seat in seats],
        "seat": deal.seat,
    }
    return json.dumps(json.loads(record.to_json()) | extras) + "\n"
