"""Zip files, read in memory. Nothing is unpacked onto the disk, so no name in one can do harm there."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bitdeck.text import _, quoted

CLUTTER = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini", "pyvenv.cfg"}
VENV_PARTS = {"bin", "etc", "include", "lib", "lib64", "man", "share", "Include", "Lib", "Scripts"}
LONGEST_NAME, LONGEST_PATH = 255, 1000  # in bytes

_ENCRYPTED, _UTF_8 = 0x1, 0x800
_DAMAGE = BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError


class Unreadable(Exception):
    """The argument says why."""


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in CLUTTER


def readable_names(names: Sequence[bytes]) -> list[str]:
    """Old Windows tools write names in one of two code pages, and do not say which."""
    utf_8 = {}
    for name in names:
        with suppress(UnicodeDecodeError):
            utf_8[name] = name.decode()
    others = set(b"".join(name for name in names if name not in utf_8))
    # Code page 850 has its small letters from 0x80 to 0xA5, and ß at 0xE1. Windows-1252 has them above.
    is_dos = others.intersection(range(0x80, 0xA6)) - {0x92, 0x96} or max(others - {0xE1}, default=0) < 0xC0
    return [utf_8.get(name) or name.decode("cp850" if is_dos else "cp1252", "replace") for name in names]


def contents(source: Path | IO[bytes]) -> dict[PurePosixPath, File | None]:
    """The files without the clutter, and None for each folder in which there is nothing to read."""
    try:
        archive = ZipFile(source)
    except _DAMAGE as error:
        raise _damaged() from error
    entries = archive.infolist()
    names = [name.replace("\\", "/") for name in readable_names(list(map(_raw_name, entries)))]
    paths = list(map(_checked, names))
    venvs = {path.parent for path in paths if path.name == "pyvenv.cfg"}
    files, folders = dict[PurePosixPath, File | None](), set[PurePosixPath]()
    for entry, name, path in zip(entries, names, paths, strict=True):
        if (kept := _above_clutter(path, venvs)) != path or name.endswith("/"):
            folders.add(kept)
        elif entry.flag_bits & _ENCRYPTED:
            raise Unreadable(_("This zip file has a password. Pack it again without one."))
        elif entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Others unpack without a bound.
            raise Unreadable(_("This zip file is compressed in an unusual way. Pack it again with Deflate."))
        else:
            files[path] = File(entry.file_size, partial(_read, archive, entry))
    if both := files.keys() & (filled := _parents([*files, *folders])):
        raise _bad_name(str(min(both)))
    return dict(sorted((dict.fromkeys(folders - filled) | files).items(), key=lambda each: each[0].parts))


def _raw_name(entry: ZipInfo) -> bytes:
    return entry.orig_filename.encode("utf-8" if entry.flag_bits & _UTF_8 else "cp437")


def _checked(name: str) -> PurePosixPath:
    """A bot's files are later written into its own folder, and must fit there."""
    path = PurePosixPath(name.lstrip("/"))
    if "\0" in name or len(name.encode()) > LONGEST_PATH:
        raise _bad_name(name)
    for part in path.parts:
        if part == ".." or PureWindowsPath(part).drive or len(part.encode()) > LONGEST_NAME:
            raise _bad_name(name)
    return path


def _above_clutter(path: PurePosixPath, venvs: set[PurePosixPath]) -> PurePosixPath:
    for depth, part in enumerate(path.parts):
        if is_clutter(part) or (part in VENV_PARTS and PurePosixPath(*path.parts[:depth]) in venvs):
            return PurePosixPath(*path.parts[:depth])
    return path


def _parents(paths: Iterable[PurePosixPath]) -> set[PurePosixPath]:
    return {
        PurePosixPath(),
        *(above for folder in {path.parent for path in paths} for above in (folder, *folder.parents)),
    }


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)  # and no more, whatever the data would unpack to
    except _DAMAGE as error:
        raise _damaged() from error


def _damaged() -> Unreadable:
    return Unreadable(_("This is no zip file, or it is damaged."))


def _bad_name(name: str) -> Unreadable:
    return Unreadable(
        _("This zip file holds a path that cannot be unpacked safely: {path}", path=quoted(name))
    )
