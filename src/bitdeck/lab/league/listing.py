"""An export as one tree: a folder for each student that a platform names, and their zip files opened."""

from collections import Counter
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path, PurePosixPath

from bitdeck.core.errors import BitdeckError
from bitdeck.lab.league import platforms, zips
from bitdeck.lab.league.disk import Disk, Entry
from bitdeck.lab.league.platforms import Student
from bitdeck.lab.league.zips import File, Unreadable
from bitdeck.text import _, one_line

MOST_FILES, MOST_MEGABYTES = 20_000, 2000
STUDENTS_FILES, STUDENTS_MEGABYTES, MOST_NESTED = 2000, 50, 2
PACKED = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"}
TOP = PurePosixPath()


class Listing:
    def __init__(self, source: Path, out: Path | None) -> None:
        self.files: dict[PurePosixPath, File] = {}
        self.refused: dict[PurePosixPath, str] = {}  # with the reason
        self.empty: list[PurePosixPath] = []
        self.shown: dict[PurePosixPath, str] = {}  # each path as the lecturer finds it in the export
        self.zip_of: dict[PurePosixPath, PurePosixPath] = {}
        self._source, self._students = source, dict[str, Student]()
        self._data, self._bytes_read = dict[PurePosixPath, bytes](), 0
        self._unpacked_files, self._unpacked_bytes = Counter[Student](), Counter[Student]()
        found = _contents(source, out)
        around = platforms.wrapping(found)
        for path, entry in found.items():
            if around in path.parents:
                self._sort_in(path.relative_to(around), entry)
        self._mend_suffixes()

    def student(self, path: PurePosixPath) -> Student:
        """By the platform's name for them, or else by the folder or file at the top."""
        top = PurePosixPath(path.parts[0])
        is_file = top in self.files or top in self.refused
        return self._students.get(top.name) or Student(one_line(top.stem if is_file else top.name))

    def read(self, path: PurePosixPath) -> bytes:
        if path not in self._data:
            check_size(self.files[path].size)
            self._bytes_read += self.files[path].size
            if self._bytes_read > MOST_MEGABYTES * 10**6:
                facts = {"folder": self._source, "most": MOST_MEGABYTES}
                raise BitdeckError(_("The submissions in {folder} have more than {most} MB.", **facts))
            self._data[path] = self.files[path].read()
        return self._data[path]

    def _sort_in(self, found: PurePosixPath, entry: Entry) -> None:
        path = found
        if owner := platforms.owner(found, is_folder=entry is None):
            student, handed_in = owner
            self._students[str(student.folder)] = student
            path = PurePosixPath(str(student.folder), handed_in)
            if "_assignsubmission_onlinetext" in str(found):
                entry = Unreadable(_("It is text typed into Moodle. A bot must be handed in as a file."))
            elif ".." in path.parts or not handed_in.parts:
                path, entry = PurePosixPath(str(student.folder)), None
        if entry and path in self.files:
            facts = {"one": self.shown[path], "other": one_line(str(found))}
            raise BitdeckError(_("{one} and {other} are the same student's file. Keep one of them.", **facts))
        self._add(path, one_line(str(found)), entry, nested=0)

    def _mend_suffixes(self) -> None:
        taken = {*self.shown, *(folder for path in self.shown for folder in path.parents)}
        for path in list(self.files):
            if (meant := platforms.as_meant(path)) not in taken:
                taken.add(meant)
                self.files[meant], self.shown[meant] = self.files.pop(path), self.shown.pop(path)
                if path in self.zip_of:
                    self.zip_of[meant] = self.zip_of.pop(path)

    def _add(self, path: PurePosixPath, shown: str, entry: Entry, nested: int) -> None:
        self.shown[path] = shown
        if entry is None:
            self.empty.append(path)
        elif isinstance(entry, Unreadable):
            self.refused[path] = str(entry)
        else:
            self.files[path] = entry
            if path.suffix.lower() == ".zip":
                try:
                    self._open(path, nested + 1)
                except Unreadable as error:
                    self.refused[path] = str(error)

    def _open(self, path: PurePosixPath, nested: int) -> None:
        if nested > MOST_NESTED:
            raise Unreadable(_("It lies inside {most} other zip files.", most=MOST_NESTED))
        inside = {name: file for name, file in zips.contents(BytesIO(self.read(path))).items() if file}
        student = self.student(path)
        if not student.folder and any(platforms.MOODLE.fullmatch(name.parts[0]) for name in inside):
            raise Unreadable(_("It is a whole export. Name it in place of the folder."))
        if (files := self._unpacked_files[student] + len(inside)) > STUDENTS_FILES:
            raise Unreadable(_("It unpacks to more than {most} files.", most=STUDENTS_FILES))
        check_size(size := self._unpacked_bytes[student] + sum(file.size for file in inside.values()))
        self._unpacked_files[student], self._unpacked_bytes[student] = files, size
        for name, file in inside.items():
            self.zip_of[path / name] = path
            self._add(path / name, f"{self.shown[path]}/{one_line(str(name))}", file, nested)


def check_size(size: int) -> None:
    if size > STUDENTS_MEGABYTES * 10**6:
        raise Unreadable(_("Its files have more than {most} MB.", most=STUDENTS_MEGABYTES))


def _contents(source: Path, out: Path | None) -> Mapping[PurePosixPath, Entry]:
    try:
        if not source.is_dir() and not source.is_file():
            raise Unreadable(_("There is no such folder or zip file."))
        found = Disk(source, out).contents(MOST_FILES + 1) if source.is_dir() else zips.contents(source)
    except Unreadable as error:
        raise BitdeckError(f"{one_line(str(source))}: {error}") from error
    if len(found) > MOST_FILES:
        raise BitdeckError(_("{folder} has more than {most} files.", folder=source, most=MOST_FILES))
    return found
