"""A record as a player saves it: with who played, and from which seat."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from bitdeck import bots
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
