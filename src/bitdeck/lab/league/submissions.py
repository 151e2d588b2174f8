"""Each student's bot in an export. It is read once, with the files that it needs."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from bitdeck.lab import notebook
from bitdeck.lab.bot_file import decoded
from bitdeck.lab.league import sources
from bitdeck.lab.league.listing import PACKED, TOP, Listing, check_size
from bitdeck.lab.league.platforms import Student
from bitdeck.lab.league.zips import Unreadable
from bitdeck.text import _

_SET_ASIDE = re.compile(
    r"(?<![a-z])(old|alte?|vecchi[oa]|backup|bak|copy|kopie|copia|tests?|example|beispiel|esempio)(?![a-z])"
)
_PLAIN_NAME = re.compile(r"bot( ?\(\d+\))?")  # Browsers and ILIAS number a second file of the same name.


@dataclass(frozen=True)
class Submission:
    name: str
    path: str  # as the lecturer knows it
    class_name: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)  # by path from the bot's folder
    file_name: str = ""  # the bot's own among them
    problem: str = ""  # why it could not be read
    student: Student | None = None
    not_taken: Sequence[str] = ()  # the student's other bots
    is_yardstick: bool = False  # named by the lecturer, so it may search

    @property
    def file_digest(self) -> str | None:
        """For its author to compare."""
        return sha256(self.files[self.file_name]).hexdigest() if self.files else None

    @property
    def digest(self) -> str:
        each = sorted((name, sha256(data).digest()) for name, data in self.files.items())
        return sha256(ascii((self.class_name, each)).encode()).hexdigest()


class Folder:
    def __init__(self, source: Path, out: Path | None) -> None:
        self._listing = listing = Listing(source, out)
        self._paths = list(listing.files)
        self._code = {
            path: self._text(path) for path in self._paths if path.suffix.lower() in (".py", ".ipynb")
        }
        self._code_in = defaultdict[PurePosixPath, list[PurePosixPath]](list)
        self._code_under = defaultdict[PurePosixPath, list[PurePosixPath]](list)
        for path in self._code:
            self._code_in[path.parent].append(path)
            for above in path.parents:
                self._code_under[above].append(path)
        self._imports = {path: sources.imported(code) for path, code in self._code.items()}
        self._classes = {path: list(sources.classes(code)) for path, code in self._code.items()}
        self._choosing = {path for path, code in self._code.items() if sources.METHOD.search(code)}
        self._choosing |= set(filter(self._inherits_a_bot, self._code.keys() - self._choosing))
        self._bots = [path for path in self._code if not self._is_helper(path)]
        self._bots_of = defaultdict[Student, list[PurePosixPath]](list)
        for bot in self._bots:
            self._bots_of[listing.student(bot)].append(bot)
        self._taken = {student: max(bots, key=self._claim) for student, bots in self._bots_of.items()}
        self._needs = {bot: self._needed_by(bot) for bot in self._taken.values()}
        self._used = {path for paths in self._needs.values() for path in paths}

    def submissions(self) -> list[Submission]:
        return [self._submission(student, bot) for student, bot in self._taken.items()]

    def left_out(self) -> list[str]:
        """The files that belong to no bot, each with the reason."""
        return [f"{self._listing.shown[path]}: {why}" for path, why in self._unused().items()]

    def without_bot(self) -> list[Submission]:
        """The students in whose hand-in there is none, each with the reason."""
        listing, notes = self._listing, defaultdict[Student, list[str]](list)
        for path, why in self._unused().items():
            # Other loose files, such as a list of marks, are the lecturer's.
            if path.parent != TOP or path in self._code or path in listing.refused or _is_packed(path):
                notes[listing.student(path)].append(f"{PurePosixPath(listing.shown[path]).name}: {why}")
        for path in listing.empty:
            notes.setdefault(listing.student(path), [])
        served = set(map(listing.student, self._used))
        return [
            Submission(
                student.name,
                student.folder or student.name,
                problem="\n".join(notes[student][:5]) or _("The folder has no .py file."),
                student=student,
            )
            for student in sorted(notes.keys() - served, key=str)
        ]

    def _unused(self) -> dict[PurePosixPath, str]:
        listing = self._listing
        known = {*self._used, *self._bots, *listing.zip_of.values()}
        unused = {
            path: _why_not(path)
            for path in self._paths
            if path not in known and listing.zip_of.get(path) not in self._used
        }
        return unused | {path: why for path, why in listing.refused.items() if path not in self._used}

    def _claim(self, bot: PurePosixPath) -> tuple[object, ...]:
        """Of a student's bots, the one with the highest claim plays. docs/league.md states this rule."""
        own_path, rivals = "/".join(bot.parts[1:]).lower(), self._bots_of[self._listing.student(bot)]
        return (
            bot in self._choosing,
            not _SET_ASIDE.search(own_path),
            bool(_PLAIN_NAME.fullmatch(bot.stem.lower())),
            not any(bot.stem in self._imports[other] for other in rivals if other != bot),
            not notebook.is_notebook(bot.name),
            -len(bot.parts),
            [int(number) for number in re.findall(r"[0-9]{1,20}", own_path)],
        )

    def _inherits_a_bot(self, path: PurePosixPath) -> bool:
        """From a class in its folder or below, or from the course's code."""
        own, near = self._classes[path], self._code_under[path.parent]
        if not any(each.chooses or each.bases for each in own):
            return False
        found = [each for other in near for each in self._classes[other]]
        local = {_first_word(other, path.parent) for other in near}
        for package in sources.base_packages(self._code[path]) - local:
            installed = sources.installed_bots(package)
            if installed is None and not any(path.stem in self._imports[other] for other in near):
                return True  # Nobody can tell, and its row will say which package is missing.
            found += [sources.Class(name, set(), True) for name in installed or ()]
        bots = sources.bot_names(found)
        return any(each.chooses or each.bases & bots for each in own)

    def _is_helper(self, path: PurePosixPath) -> bool:
        if notebook.is_notebook(path.name):
            return path not in self._choosing
        # At the top, neighbours are rivals. In a folder below, they are one student's files.
        return path not in self._choosing and any(
            _first_word(path, folder) in self._imports[other] or (other in self._choosing and folder != TOP)
            for folder in path.parents
            for other in self._code_in[folder]
            if other != path
        )

    def _needed_by(self, bot: PurePosixPath) -> list[PurePosixPath]:
        zip_of, folder = self._listing.zip_of, bot.parent.parts
        near = [
            path
            for path in self._paths
            if path.parts[: len(folder)] == folder
            and zip_of.get(path) == zip_of.get(bot)
            and path != bot.parent
        ]
        if folder:
            return near
        homes = {other.parent for other in self._bots} - {TOP}
        own = [
            path for path in near if homes.isdisjoint(path.parents) and not self._listing.student(path).folder
        ]
        needed, near = [bot], sorted(set(own) - set(self._bots))
        for each in needed:  # and each that is added meanwhile
            words = {bot.stem, *re.findall(r"[\w-]+", self._code.get(each, ""))}
            needed += [path for path in near if _first_word(path, TOP) in words and path not in needed]
        return needed

    def _submission(self, student: Student, bot: PurePosixPath) -> Submission:
        listing = self._listing
        others = [listing.shown[other] for other in self._bots_of[student] if other != bot]
        found = Submission(
            student.name, listing.shown[bot], file_name=bot.name, student=student, not_taken=others
        )
        try:
            check_size(sum(listing.files[path].size for path in self._needs[bot]))
            files = {str(path.relative_to(bot.parent)): listing.read(path) for path in self._needs[bot]}
        except Unreadable as error:
            return replace(found, problem=str(error))
        return replace(found, files=files)

    def _text(self, path: PurePosixPath) -> str:
        try:
            text = decoded(self._listing.read(path))
        except Unreadable:
            return ""  # Its submission says why.
        return "\n".join(notebook.cells(text)) if notebook.is_notebook(path.name) else text


def _is_packed(path: PurePosixPath) -> bool:
    return path.suffix.lower() in PACKED


def _first_word(path: PurePosixPath, folder: PurePosixPath) -> str:
    """What code in the folder calls the file, or the folder that holds it."""
    return path.relative_to(folder).parts[0].partition(".")[0]


def _why_not(path: PurePosixPath) -> str:
    if path.suffix.lower() == ".zip":
        return _("This zip file is empty.")
    if _is_packed(path):
        return _("It is an archive, but no zip file. Pack it as one.")
    if notebook.is_notebook(path.name):
        return _("This notebook is damaged, or has no class with a method choose(self, view).")
    return _("It is no bot in a .py file, and no bot needs it.")


def told_apart(submissions: Sequence[Submission], taken: Sequence[str]) -> list[Submission]:
    """Whoever shares a name goes by their ID too, or by their path, and by a number if that is not enough."""

    def longer(each: Submission) -> str:
        return f"{each.name} ({each.student.id})" if each.student and each.student.id else each.path

    counts = Counter(name.casefold() for name in [*taken, *(each.name for each in submissions)])
    names = [longer(each) if counts[each.name.casefold()] > 1 else each.name for each in submissions]
    return [
        replace(each, name=f"{name} #{names[: place + 1].count(name)}" if names.count(name) > 1 else name)
        for place, (each, name) in enumerate(zip(submissions, names, strict=True))
    ]
