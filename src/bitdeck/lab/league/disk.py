"""The files in a folder of submissions, without what systems and tools leave there."""

import os
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from bitdeck.core.errors import BitdeckError
from bitdeck.lab.league.platforms import MOODLE
from bitdeck.lab.league.results_folder import OWN_NAMES, is_results
from bitdeck.lab.league.zips import VENV_PARTS, File, Unreadable, is_clutter, readable_names
from bitdeck.text import _, one_line

Entry = File | Unreadable | None  # None is a folder in which there is nothing to read.


class Disk:
    def __init__(self, folder: Path, out: Path | None) -> None:
        """The results in `out` are passed over, should it lie inside."""
        self._named, self._out = folder, out and out.resolve()
        if folder.resolve() == self._out:
            raise BitdeckError(_("--out needs a folder of its own."))

    def contents(self, most: int) -> dict[PurePosixPath, Entry]:
        found = list(islice(self._walk(self._named), most))
        parts = list({part for path in found for part in path.relative_to(self._named).parts})
        names = dict(zip(parts, readable_names(list(map(os.fsencode, parts))), strict=True))
        return {
            PurePosixPath(*(names[part] for part in path.relative_to(self._named).parts)): self._entry(path)
            for path in found
        }

    def _entry(self, path: Path) -> Entry:
        if self._leads_away(path):
            return Unreadable(_("It is a link that leads elsewhere. Put the file itself there."))
        return File(path.stat().st_size, partial(_read, path)) if path.is_file() else None

    def _walk(self, folder: Path) -> Iterator[Path]:
        """Files, links that are not followed, and folders in which there is nothing to read."""
        for path in self._inside(folder):
            if self._leads_away(path) or path.is_file():
                yield path
            elif path.is_dir():
                inner = self._walk(path)
                if first := next(inner, None):
                    yield first
                    yield from inner
                elif MOODLE.fullmatch(path.name) or not self._is_lecturers(path):
                    yield path

    def _inside(self, folder: Path) -> list[Path]:
        try:
            names = set(os.listdir(folder))  # noqa: PTH208
        except OSError as error:
            cause = _("The file cannot be read: {cause}", cause=error.strerror)
            raise BitdeckError(f"{one_line(str(folder))}: {cause}") from error
        if "pyvenv.cfg" in names:
            names -= VENV_PARTS
        if folder.resolve() == self._out or is_results(folder):
            names -= OWN_NAMES
        return [folder / name for name in sorted(names) if not is_clutter(name)]

    def _is_lecturers(self, folder: Path) -> bool:
        holds_out = self._out and self._out.is_relative_to(folder.resolve())
        return holds_out or is_results(folder) or folder.name in ("env", "venv")

    def _leads_away(self, path: Path) -> bool:
        """A student's link could fetch a rival or the seed. Those at the top are the lecturer's."""
        if not path.is_symlink() or (path.parent == self._named and path.exists()):
            return False
        return not (path.is_file() and path.resolve().is_relative_to(path.parent.resolve()))


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(_("The file cannot be read: {cause}", cause=error.strerror)) from error
