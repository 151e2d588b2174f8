"""Digitalo, Binary, Digit and Flip-Flop: exact rules, records and bots. See docs/reference/python.md."""

from bitdeck.bots import Bot, analyse, bot
from bitdeck.catalog import start
from bitdeck.core.dealer import dealt
from bitdeck.core.errors import BadOption, BitdeckError, CannotResign, IllegalMove, MalformedMove, UnknownName
from bitdeck.core.moves import Move
from bitdeck.core.state import State, View
from bitdeck.records import BadRecord, Record, read_record
from bitdeck.search.rating import Rating

__all__ = [
    "BadOption",
    "BadRecord",
    "BitdeckError",
    "Bot",
    "CannotResign",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Rating",
    "Record",
    "State",
    "UnknownName",
    "View",
    "analyse",
    "bot",
    "dealt",
    "read_record",
    "start",
]
