"""The files in the folder of submissions, without what systems and tools leave there."""

import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from bitdeck.core.errors import BitdeckError
from bitdeck.lab.league.results_folder import OWN_NAMES, is_results
from bitdeck.text import _, one_line

MOST_FILES = 20_000
CLUTTER = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini", "pyvenv.cfg"}
VENV_PARTS = {"bin", "etc", "include", "lib", "lib64", "man", "share", "Include", "Lib", "Scripts"}
MOODLE = re.compile(r"_\d+_assignsubmission_file_?/?")


class Listing:
    def __init__(self, folder: Path, out: Path) -> None:
        """The results in `out` are passed over, should it lie inside."""
        if not folder.is_dir():
            problem = _("There is no such folder. If it is an archive, unpack it first.")
            raise BitdeckError(f"{one_line(str(folder))}: {problem}")
        self._named, self._out = folder, out.resolve()
        if folder.resolve() == self._out:
            raise BitdeckError(_("--out needs a folder of its own."))
        found = []
        for path in self._walk(folder):
            found.append(path)
            if len(found) > MOST_FILES:
                raise BitdeckError(_("{folder} has more than {most} files.", folder=folder, most=MOST_FILES))
        # An unpacked archive often has one folder around everything.
        while len(tops := {path.relative_to(folder).parts[0] for path in found}) == 1:
            if (inner := folder / tops.pop()) in found:
                break
            folder = inner
        self.folder = folder
        paths = {PurePosixPath(path.relative_to(folder).as_posix()): path for path in found}
        self.links = [name for name, path in paths.items() if self._leads_away(path)]
        self.empty = [name for name, path in paths.items() if name not in self.links and path.is_dir()]
        self.files = [name for name, path in paths.items() if name not in self.links and path.is_file()]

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
                elif MOODLE.search(path.name) or not self._is_lecturers(path):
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
        return [folder / name for name in sorted(names) if name[0] != "." and name.lower() not in CLUTTER]

    def _is_lecturers(self, folder: Path) -> bool:
        return (
            self._out.is_relative_to(folder.resolve()) or is_results(folder) or folder.name in ("env", "venv")
        )

    def _leads_away(self, path: Path) -> bool:
        """A student's link could fetch a rival or the seed. Those at the top are the lecturer's."""
        if not path.is_symlink() or (path.parent == self._named and path.exists()):
            return False
        return not (path.is_file() and path.resolve().is_relative_to(path.parent.resolve()))
