"""A league's progress, on disk: its plan, and then a line for each bot and each piece of work.

Every version of a bot gets a number of its own, and games are filed under these numbers. So a late or
corrected submission lacks only its own games, and no game is ever lost.
"""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from bitdeck.core.errors import BitdeckError
from bitdeck.folders import writing
from bitdeck.lab.league.plan import Entry, League
from bitdeck.lab.league.results_folder import JOURNAL, results_folder
from bitdeck.lab.league.sandbox import KINDS, UNKNOWN
from bitdeck.lab.league.submissions import Submission
from bitdeck.lab.match import BuiltIn
from bitdeck.text import _

FORMAT = 2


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

    def begin(self, league: League, sandbox: str) -> League:
        """Or go on, if the folder holds a league with these rules. The result has its `entries`."""
        plan = json.loads(json.dumps(league.facts()))
        if not self.done:
            self.add("plan", {"format": FORMAT, **plan})
        elif "sandbox" not in self.done and len(self.done) > 1:
            sandbox = min(sandbox, UNKNOWN, key=list(KINDS).index)
        before = self.done.get("plan", {})
        changed = [key for key in plan if before.get(key) != plan[key]]
        if changed := changed if before.get("format") in (1, FORMAT) else ["format"]:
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
        return replace(league, entries=list(map(self._entry, league.members)))

    def _entry(self, member: Submission | BuiltIn) -> Entry:
        who, digest = member.name, None
        if isinstance(member, Submission):
            who, digest = (member.student and member.student.folder) or who, member.digest
        if (key := f"bot {who} {digest}") not in self.done:
            taken = {value[0] for name, value in self.done.items() if name.startswith("bot ")}
            listed = self.done["plan"].get("bots", {})
            number = max([len(listed) - 1, *taken]) + 1
            self.add(key, _in_format_1(member, listed, taken) or Entry(number, member.name))
        return Entry(*self.done[key])

    def add(self, key: str, result: object) -> None:
        line = json.dumps({key: result})
        # The line break comes first, to end a line that a crash has cut off.
        with writing(self._file), self._file.open("ab") as file:
            file.write(b"\n" + line.encode())
        self.done.update(json.loads(line))


def _in_format_1(
    member: Submission | BuiltIn, listed: dict[str, str | None], taken: set[int]
) -> Entry | None:
    """There the plan lists the bots by other names, and a file's name includes Moodle's prefix."""
    digests: set[str | None] = {None}
    if isinstance(member, Submission):
        prefix = PurePosixPath(member.path).name.removesuffix(member.file_name)
        prefixed = replace(member, files={prefix + name: data for name, data in member.files.items()})
        digests = {member.digest, prefixed.digest}
    for number, (name, digest) in enumerate(listed.items()):
        if number not in taken and digest in digests and (digest or name == member.name):
            return Entry(number, name)
    return None
