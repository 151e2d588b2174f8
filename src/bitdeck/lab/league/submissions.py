"""The bots in a folder, as a learning platform exports it. Each is read once, with the files it needs."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path, PurePosixPath

from bitdeck.lab.bot_file import decoded
from bitdeck.lab.league import sources
from bitdeck.lab.league.listing import MOODLE, Listing
from bitdeck.text import _, one_line

MOST_MEGABYTES = 50
TOP = PurePosixPath()
PACKED = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"}


@dataclass(frozen=True)
class Submission:
    name: str
    path: str  # as the lecturer knows it
    class_name: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)  # by path from the bot's folder
    problem: str = ""  # why it could not be read
    is_yardstick: bool = False  # named by the lecturer, so it may search

    @property
    def file_name(self) -> str:
        return Path(self.path).name

    @property
    def file_digest(self) -> str | None:
        """For its author to compare."""
        return sha256(self.files[self.file_name]).hexdigest() if self.files else None

    @property
    def digest(self) -> str:
        each = sorted((name, sha256(data).digest()) for name, data in self.files.items())
        return sha256(ascii((self.class_name, each)).encode()).hexdigest()


class Folder:
    def __init__(self, folder: Path, out: Path) -> None:
        self._listing = listing = Listing(folder, out)
        self._folder, self._paths = listing.folder, listing.files
        self._data: dict[PurePosixPath, bytes] = {}
        self._code = {path: self._text(path) for path in self._paths if path.suffix.lower() == ".py"}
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
        self._needs = {bot: self._needed_by(bot) for bot in self._bots}

    def submissions(self) -> list[Submission]:
        return [self._submission(bot) for bot in self._bots]

    def left_out(self) -> list[str]:
        """The files that belong to no bot, each with the reason."""
        return [f"{one_line(str(path))}: {why}" for path, why in self._unused().items()]

    def without_bot(self) -> list[Submission]:
        """The students in whose hand-in there is none, each with the reason."""
        served = {_student(path) for paths in self._needs.values() for path in paths}
        notes = defaultdict[str, list[str]](list)
        for path, why in self._unused().items():
            if _is_handed_in(path) or path in self._listing.links:
                notes[_student(path)].append(f"{one_line(path.name)}: {why}")
        for path in self._listing.empty:
            notes.setdefault(_student(path), [])
        return [
            Submission(
                one_line(MOODLE.sub("", student)),
                student,
                problem="\n".join(lines[:5]) or _("The folder has no .py file."),
            )
            for student, lines in sorted(notes.items())
            if student not in served
        ]

    def _unused(self) -> dict[PurePosixPath, str]:
        used = {path for paths in self._needs.values() for path in paths}
        link = _("It is a link that leads elsewhere. Put the file itself there.")
        unused = {path: _why_not(path) for path in self._paths if path not in used}
        return unused | dict.fromkeys(self._listing.links, link)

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
        # At the top, neighbours are rivals. In a folder below, they are one student's files.
        return path not in self._choosing and any(
            _first_word(path, folder) in self._imports[other] or (other in self._choosing and folder != TOP)
            for folder in path.parents
            for other in self._code_in[folder]
            if other != path
        )

    def _needed_by(self, bot: PurePosixPath) -> list[PurePosixPath]:
        homes = {other.parent for other in self._bots} - {bot.parent, *bot.parents}
        near = [path for path in self._paths if bot.parent in path.parents and homes.isdisjoint(path.parents)]
        if bot.parent != TOP:
            return near
        own = [path for path in near if not MOODLE.search(str(path)) or _student(path) == _student(bot)]
        needed, near = [bot], sorted(set(own) - set(self._bots))
        for each in needed:  # and each that is added meanwhile
            words = {bot.stem, *re.findall(r"[\w-]+", self._code.get(each, ""))}
            needed += [path for path in near if _first_word(path, TOP) in words and path not in needed]
        return needed

    def _submission(self, bot: PurePosixPath) -> Submission:
        found = Submission(one_line(MOODLE.sub("/", str(bot.with_suffix("")))), str(bot))
        try:
            if sum((self._folder / path).stat().st_size for path in self._needs[bot]) > MOST_MEGABYTES * 1e6:
                return replace(found, problem=_("Its files have more than {most} MB.", most=MOST_MEGABYTES))
            files = {str(path.relative_to(bot.parent)): self._read(path) for path in self._needs[bot]}
        except OSError as error:
            return replace(found, problem=_("The file cannot be read: {cause}", cause=error.strerror))
        return replace(found, files=files)

    def _read(self, path: PurePosixPath) -> bytes:
        if path not in self._data:
            with (self._folder / path).open("rb") as file:
                self._data[path] = file.read(MOST_MEGABYTES * 10**6)
        return self._data[path]

    def _text(self, path: PurePosixPath) -> str:
        try:
            return decoded(self._read(path))
        except OSError:
            return ""  # Its submission says why.


def _student(path: PurePosixPath) -> str:
    """Whose it is: by Moodle's name for it, or else by the folder or file at the top."""
    if found := MOODLE.search(str(path)):
        return str(path)[: found.end()].rstrip("/")
    return path.parts[0] if path.parent != TOP or not _is_handed_in(path) else path.stem


def _is_handed_in(path: PurePosixPath) -> bool:
    """Other loose files, such as a list of marks, are the lecturer's."""
    kinds = {suffix.lower() for suffix in path.suffixes}
    return path.parent != TOP or bool(MOODLE.search(path.name) or kinds & {".py", ".ipynb", *PACKED})


def _first_word(path: PurePosixPath, folder: PurePosixPath) -> str:
    """What code in the folder calls the file, or the folder that holds it."""
    return path.relative_to(folder).parts[0].partition(".")[0]


def _why_not(path: PurePosixPath) -> str:
    if path.suffix.lower() in PACKED:
        return _("It is an archive. Unpack it.")
    if path.suffix.lower() == ".ipynb":
        return _("It is a notebook. Export it as a .py file.")
    return _("It is no bot in a .py file, and no bot needs it.")


def told_apart(submissions: Sequence[Submission], taken: Sequence[str]) -> list[Submission]:
    """Whoever shares a name goes by their path, and by a number if that is not enough."""
    counts = Counter(name.casefold() for name in [*taken, *(each.name for each in submissions)])
    names = [one_line(each.path) if counts[each.name.casefold()] > 1 else each.name for each in submissions]
    return [
        replace(each, name=f"{name} #{names[: place + 1].count(name)}" if names.count(name) > 1 else name)
        for place, (each, name) in enumerate(zip(submissions, names, strict=True))
    ]
