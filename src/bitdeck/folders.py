"""A folder that a command fills. It replaces only what it can show that it wrote, and otherwise refuses."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path, PurePosixPath

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _, one_line

HEADING = b"# Bitdeck wrote these files, and replaces no others."


@contextmanager
def writing(file: Path) -> Iterator[Path]:
    """Makes the file's folder, and puts a failure into words."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        yield file
    except OSError as error:
        raise BitdeckError(_("Cannot write {file}: {cause}", file=file, cause=error.strerror)) from error


def write_whole(file: Path, data: bytes) -> None:
    """An older file stays as it is until the new one is complete."""
    unfinished = file.with_name(f".bitdeck-{os.getpid()}.part")
    with writing(file):
        try:
            unfinished.write_bytes(data)
            unfinished.replace(file)
        finally:
            unfinished.unlink(missing_ok=True)


class OutFolder:
    """The proof is a list of checksums in the folder, so a file that someone has edited since is theirs."""

    def __init__(self, path: Path, command: str, recognises: Callable[[Path], bool]) -> None:
        """`recognises` is asked about a file that is not on the list: does its content prove it ours?"""
        self.path, self._recognises = path, recognises
        self._list = path / f"bitdeck-{command}.sha256"
        self._listed = defaultdict[str, list[str]](list)
        with self._using():
            self._check_way_to(self._list)
            if os.path.lexists(self._list):
                listed = self._list.read_bytes()
                if self._list.is_symlink() or not listed.startswith(HEADING):
                    raise _in_the_way(self._list)
                for line in listed.decode(errors="replace").splitlines()[1:]:
                    digest, _gap, name = line.partition("  ")
                    if name and not Path(name).anchor and ".." not in Path(name).parts:
                        self._listed[name].append(digest)

    def claim(self, *patterns: str) -> None:
        """Before any work: refuse if someone else's file lies where the command may write."""
        with self._using():
            for pattern in patterns:
                self._check_way_to(self.path / pattern)
                # A glob passes over a link that leads nowhere.
                for file in [self.path / pattern, *sorted(self.path.glob(pattern))]:
                    self._check(file)

    def write(self, files: Mapping[str, bytes]) -> None:
        """By their paths in the folder, and in that order."""
        with self._using():
            for name in files:
                self._check_way_to(self.path / name)
                self._check(self.path / name)
            # Listed first, beside what they replace, so that both are known as ours after a crash.
            replaced = [name for name in files if name not in self._listed and (self.path / name).exists()]
            self._note((name, (self.path / name).read_bytes()) for name in replaced)
            self._note(files.items())
        for name, data in files.items():
            write_whole(self.path / name, data)

    def replace_all(self, files: Mapping[str, bytes], unlisted: Iterable[Path] = ()) -> None:
        """Write these, and remove the command's other files: those on the list, and the `unlisted` ones."""
        self.write(files)
        with self._using():
            for file in {*unlisted, *(self.path / name for name in self._listed)}:
                if self._name(file) not in files and self._is_ours(file):
                    file.unlink()
                    with suppress(OSError):  # at the first folder that still holds something
                        for folder in file.relative_to(self.path).parents[:-1]:
                            (self.path / folder).rmdir()
        self._listed = defaultdict(list, {name: [_digest(data)] for name, data in files.items()})
        write_whole(self._list, HEADING + _lines((name, each[0]) for name, each in self._listed.items()))

    def _note(self, files: Iterable[tuple[str, bytes]]) -> None:
        digests = [(name, _digest(data)) for name, data in files]
        if not self._list.exists():
            write_whole(self._list, HEADING)
        with writing(self._list), self._list.open("ab") as opened:
            opened.write(_lines(digests))
        for name, digest in digests:
            self._listed[name].append(digest)

    def _name(self, file: Path) -> str:
        return str(PurePosixPath(*file.relative_to(self.path).parts))

    def _is_ours(self, file: Path) -> bool:
        if file.is_symlink() or not file.is_file():
            return False
        if digests := self._listed.get(self._name(file)):
            return _digest(file.read_bytes()) in digests
        return self._recognises(file)

    def _check(self, file: Path) -> None:
        if os.path.lexists(file) and not self._is_ours(file):
            raise _in_the_way(file)

    def _check_way_to(self, file: Path) -> None:
        nearest = next(folder for folder in file.parents if os.path.lexists(folder))
        if not nearest.is_dir():
            raise BitdeckError(_("{file} is a file, where a folder is needed.", file=nearest))
        if not os.access(nearest, os.W_OK):
            raise BitdeckError(_("{folder} is write-protected. Choose another folder.", folder=nearest))

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            facts = {"folder": self.path, "cause": error.strerror or error}
            raise BitdeckError(_("Cannot use the folder {folder}: {cause}", **facts)) from error


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _lines(digests: Iterable[tuple[str, str]]) -> bytes:
    # The line break comes first, to end a line that a crash has cut off.
    return "".join(f"\n{digest}  {name}" for name, digest in digests).encode()


def _in_the_way(file: Path) -> BitdeckError:
    return BitdeckError(
        _(
            "{file} is in the way: this command did not write it, or it has been changed since. "
            "Move it away, or choose another folder.",
            file=one_line(str(file)),
        )
    )
