"""From a file's bytes to a record, or to one sentence on why it is none."""

import json
import re
from pathlib import PureWindowsPath
from typing import Any

from bitdeck import catalog
from bitdeck.core.errors import BitdeckError
from bitdeck.core.files import MOST_LEVELS, not_plain_text, too_deep
from bitdeck.records.record import FORMAT, BadRecord, Record
from bitdeck.text import _, one_line

MOST_BYTES = 2 * 1024 * 1024


def read_record(data: bytes | str) -> Record:
    """Check all but the moves, which `Record.states` checks as it plays them. Raises BadRecord."""
    found = _json(data.encode(errors="replace") if isinstance(data, str) else data)
    if isinstance(found, dict) and found.get("bitdeck") == "progress":
        raise BadRecord(
            _(
                'This file is saved progress, not a record. Load it on the page "{page}", under "{heading}".',
                page=_("Your path"),
                heading=_("Keep your progress, or take it along"),
            )
        )
    if not isinstance(found, dict) or "format" not in found:
        raise BadRecord(_('This is not a Bitdeck record: it has no "format".'))
    if type(found["format"]) is not int or found["format"] < 1:
        raise BadRecord(_('"format" must be a whole number such as 1, without quotation marks.'))
    if found["format"] > FORMAT:
        raise BadRecord(
            _(
                "This record has a later format than this Bitdeck reads ({known}). Update Bitdeck.",
                known=FORMAT,
            )
        )
    name, moves, resigned = found.get("game"), found.get("moves"), found.get("resigned")
    options = {} if found.get("options") is None else found["options"]
    if not isinstance(name, str):
        raise BadRecord(_('"game" must be the name of a game.'))
    if not isinstance(options, dict):
        raise BadRecord(_('"options" must be an object of names and values.'))
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise BadRecord(_('"moves" must be a list of texts.'))
    if resigned is not None and type(resigned) is not int:
        raise BadRecord(_('"resigned" must be the number of a seat.'))
    try:
        game = catalog.game(name)
        rules = game.options.read(options)
    except BitdeckError as error:
        raise BadRecord(str(error)) from error
    return Record(game.name, rules.changed(), moves, resigned, _bots(found.get("bots"), rules.seats))


def _bots(names: object, seats: int) -> list[str]:
    """Damaged names count as absent. The path of `path/to/file.py:Name` is left off."""
    if not (isinstance(names, list) and len(names) == seats and all(isinstance(name, str) for name in names)):
        return []
    return [one_line(PureWindowsPath(name).name if ".py:" in name else name)[:80] for name in names]


def _json(data: bytes) -> Any:
    if len(data) > MOST_BYTES:
        raise BadRecord(_("The file is too large: a record has at most 2 MiB."))
    if cause := not_plain_text(data):
        raise BadRecord(cause)
    nested = BadRecord(
        _("The file is nested too deeply: a record has at most {levels} levels.", levels=MOST_LEVELS)
    )
    try:
        found = json.loads(data)
    except RecursionError:
        raise nested from None
    except ValueError as error:
        raise BadRecord(_not_json(error)) from error
    if too_deep(found):
        raise nested
    return found


def _not_json(error: ValueError) -> str:
    cut_off = _("The file is cut off: it ends in the middle of the record.")
    if isinstance(error, UnicodeDecodeError):
        if error.reason in ("truncated data", "unexpected end of data"):
            return cut_off
        return _("The file is not JSON text in UTF-8 or UTF-16. If it is a record, save it again as UTF-8.")
    if not isinstance(error, json.JSONDecodeError):
        return _("The file holds a number that is too long.")
    text = error.doc.strip()
    if not text:
        return _("The file is empty.")
    if text.startswith("{") and text.count("{") > text.count("}"):
        return cut_off
    lines = re.split("\r\n?|\n", error.doc[: error.pos])
    return _(
        "The file is not valid JSON (line {line}, column {column}).",
        line=len(lines),
        column=len(lines[-1]) + 1,
    )
