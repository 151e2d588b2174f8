"""A league's progress, on disk: its plan, and then a line for each piece of work."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from bitdeck.core.errors import BitdeckError
from bitdeck.folders import writing
from bitdeck.lab.league.results_folder import JOURNAL, results_folder
from bitdeck.lab.league.sandbox import KINDS, UNKNOWN
from bitdeck.text import _

FORMAT = 1


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder, self._file = results_folder(folder), folder / JOURNAL
        self.done: dict[str, Any] = {}
        try:
            lines = self._file.read_bytes().splitlines() if self._file.exists() else []
        except OSError as error:
            cause = _("The file cannot be read: {cause}", cause=error.strerror)
            raise BitdeckError(f"{self._file}: {cause}") from error
        for line in lines:
            with suppress(ValueError, TypeError):  # cut off by a crash: that work is done again
                self.done.update(json.loads(line))

    @property
    def seed(self) -> int | None:
        seed: int | None = self.done.get("plan", {}).get("seed")
        return seed

    def begin(self, facts: Mapping[str, Any], sandbox: str) -> None:
        """Or go on, if the folder holds this very league."""
        plan = json.loads(json.dumps({"format": FORMAT, **facts}))
        if not self.done:
            self.add("plan", plan)
        elif "sandbox" not in self.done and len(self.done) > 1:
            sandbox = min(sandbox, UNKNOWN, key=list(KINDS).index)
        if (before := self.done.get("plan", {})) != plan:
            changed = _differing(before, plan)
            if changed == ["bots"]:
                changed = _differing(before.get("bots", {}), plan["bots"])
            raise BitdeckError(
                _(
                    "{folder} holds another league. This differs: {changed}. "
                    "Undo the change to go on, or choose another --out.",
                    folder=self.folder.path,
                    changed=", ".join(changed),
                )
            )
        # The results are as safe as the weakest of the runs that made them.
        self.add("sandbox", min(sandbox, self.done.get("sandbox", sandbox), key=list(KINDS).index))

    def add(self, key: str, result: object) -> None:
        line = json.dumps({key: result})
        # The line break comes first, to end a line that a crash has cut off.
        with writing(self._file), self._file.open("ab") as file:
            file.write(b"\n" + line.encode())
        self.done.update(json.loads(line))


def _differing(one: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    return [key for key in {**one, **other} if one.get(key, ...) != other.get(key, ...)]
