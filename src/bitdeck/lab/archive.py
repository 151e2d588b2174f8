"""A folder of records, one file for each game. None is ever replaced, so the folder needs no list."""

import json
from pathlib import Path

from bitdeck.core.errors import BitdeckError
from bitdeck.folders import OutFolder, write_whole, writing
from bitdeck.lab.match import Match
from bitdeck.text import _


class Archive:
    def __init__(self, folder: Path, match: Match) -> None:
        self._folder, self._match, self._prefix = folder, match, f"{match.game}-{match.seed}"
        OutFolder(folder, "arena", self._is_of_this_match).claim(f"{self._prefix}-{'[0-9]' * 4}*[0-9].json")

    def file(self, game: int) -> Path:
        return self._folder / f"{self._prefix}-{game:05}.json"

    def keep(self, game: int, record: str) -> None:
        with writing(self.file(game)) as file:
            if not file.exists():
                write_whole(file, record.encode())
            elif file.read_bytes() != record.encode():  # A bot has been changed, or plays by the clock.
                raise _another_game(file)

    def _is_of_this_match(self, file: Path) -> bool:
        try:
            record = json.loads(file.read_bytes())
            played = sorted(record["bots"]), record["options"]
        except (ValueError, LookupError, TypeError, RecursionError):
            return False
        names = sorted(entrant.name for entrant in self._match.entrants)
        if played != (names, json.loads(json.dumps(self._match.options.changed()))):
            raise _another_game(file)
        return True


def _another_game(file: Path) -> BitdeckError:
    return BitdeckError(
        _("{file} already holds another game. Choose another folder for --records.", file=file)
    )
