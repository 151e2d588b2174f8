"""Whose a file is, by the names that Moodle and ILIAS give in their exports."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import NamedTuple

from bitdeck.text import one_line

# A folder or, in a download without folders, the start of a file's name. It is alike in every language.
MOODLE = re.compile(r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)(_(?P<file>.*))?")
# ILIAS writes a letter such as ş as two underscores or more, and then nobody can tell where the surname ends.
_ILIAS = re.compile(
    r"(?:(?P<garbled>.*__.*)(?=_[^_]+_\d+$)|(?P<last>[^_]+)_(?P<first>[^_]+))_(?P<login>.+)_(?P<id>\d+)"
)
_ILIAS_TEAM = re.compile(r"(?:Team|Gruppo|Squadra)[ _](?P<id>\d+)")
_ILIAS_LATE = re.compile(r"^(late sub|versp\w+ abg|[\w ]*(ritardo|tardiv))[\w ]* - ", re.IGNORECASE)
_ILIAS_FOLDERS = "submissions", "abgaben"
# Where a suffix is not on its list, ILIAS makes botpy.sec of bot.py. Notepad and Safari add one of their own.
_WRONG_SUFFIX = re.compile(r"(?<=.)(?:\.?(py|ipynb)\.sec|\.(py|ipynb)\.(?:txt|json))$")


class Student(NamedTuple):
    name: str
    id: str | None = None
    login: str | None = None
    folder: str | None = None  # one name for all that a platform holds of them


def owner(path: PurePosixPath, is_folder: bool) -> tuple[Student, PurePosixPath] | None:
    """The student, and the path as they have handed it in."""
    parts = path.parts
    folders = parts if is_folder else parts[:-1]
    for depth, part in enumerate(parts):
        below = parts[depth + 1 :]
        if found := MOODLE.fullmatch(part):
            folder = f"{part[: found.start('kind')]}file_"
            student = Student(one_line(found["name"]), found["id"], folder=one_line(folder))
            return student, PurePosixPath(found["file"] or "", *below)
        if depth == len(folders) or (depth and parts[depth - 1].lower() not in _ILIAS_FOLDERS):
            continue
        handed_in = PurePosixPath(*(_ILIAS_LATE.sub("", each) for each in below))
        if found := _ILIAS.fullmatch(part):
            name = one_line(found["garbled"] or f"{found['first']} {found['last']}")
            return Student(name, found["id"], one_line(found["login"]), part), handed_in
        if (found := _ILIAS_TEAM.fullmatch(part)) and below and _ILIAS.fullmatch(below[0]):
            return Student(part, found["id"], folder=part), handed_in
    return None


def as_meant(path: PurePosixPath) -> PurePosixPath:
    return path.with_name(_WRONG_SUFFIX.sub(r".\1\2", path.name))


def feedback_folder(student: Student) -> str | None:
    """Where the platform looks for the student's files in a zip of everyone's feedback."""
    if student.login:
        return f"multi_feedback_league/{student.folder}"
    return student.folder if student.id and MOODLE.fullmatch(str(student.folder)) else None


def wrapping(paths: Collection[PurePosixPath]) -> PurePosixPath:
    """The folders around all hand-ins. ILIAS puts a list of the students beside them."""
    around, inside = PurePosixPath(), [path.parts for path in paths]
    while len(folders := {parts[0] for parts in inside if len(parts) > 1}) == 1:
        folder, loose = folders.pop(), [parts[0] for parts in inside if len(parts) == 1]
        inside = [parts[1:] for parts in inside if len(parts) > 1]
        holds_students = any(_ILIAS.fullmatch(part) for parts in inside for part in parts[:-1][:3])
        if MOODLE.fullmatch(folder) or (holds_students and _ILIAS_TEAM.fullmatch(folder)):
            break
        if holds_students:
            if not all(name.lower().endswith((".xlsx", ".xls", ".csv")) for name in loose):
                break
        elif loose or (_ILIAS.fullmatch(folder) and not any(MOODLE.fullmatch(parts[0]) for parts in inside)):
            break
        around /= folder
    return around
