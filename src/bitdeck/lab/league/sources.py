"""What can be told of students' code without running it. Nor is it parsed: a broken file is a bot too."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from bitdeck.lab.bot_file import decoded

# Indented, since a helper may have a function of that name.
METHOD = re.compile(r"^[ \t]+def\s+choose\b", re.MULTILINE)
_ASSIGNED = re.compile(r"^[ \t]+choose[ \t]*=", re.MULTILINE)


class Class(NamedTuple):
    name: str
    bases: set[str]
    chooses: bool


def classes(code: str) -> Iterator[Class]:
    renamed = {new: old for old, new in re.findall(r"\b(\w+) +as +(\w+)", code)}
    for block in re.split(r"(?m)^class[ \t]+", code)[1:]:
        head, _colon, body = block.partition(":")
        if words := _words(head):
            bases = {renamed.get(word, word) for word in words[1:]}
            yield Class(words[0], bases, bool(METHOD.search(body) or _ASSIGNED.search(body)))


def bot_names(found: Iterable[Class]) -> set[str]:
    """The classes that have `choose`, of their own or from another one among them."""
    found = list(found)
    names = {each.name for each in found if each.chooses}
    while heirs := {each.name for each in found if each.bases & names} - names:
        names |= heirs
    return names


def imported(code: str) -> set[str]:
    lines = re.findall(r"^[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., ]+))", code, re.MULTILINE)
    return {word for line in lines for word in _words(" ".join(line))}


def base_packages(code: str) -> set[str]:
    """The packages outside the standard library from which the code's base classes may come."""
    bases = {base for each in classes(code) for base in each.bases}
    taken = re.findall(r"(?m)^from[ \t]+(\w+)\S*[ \t]+import[ \t]*(\([^()]*|.*)", code)
    taken += [(words[0], " ".join(words)) for words in map(_words, _plain_imports(code)) if words]
    packages = {name for name, what in taken if bases and ("*" in what or bases.intersection(_words(what)))}
    return packages - sys.stdlib_module_names


def _plain_imports(code: str) -> list[str]:
    return [each for line in re.findall(r"(?m)^import[ \t]+([\w., ]+)", code) for each in line.split(",")]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


@cache
def installed_bots(package: str) -> set[str] | None:
    """The bots' names in a package, such as the course's own. None if there is no such package."""
    try:
        spec = find_spec(package)  # This runs nothing, as the name has no dot.
    except ValueError:
        spec = None
    if not spec:
        return None
    folders = spec.submodule_search_locations or ()
    files = [file for folder in folders for file in Path(folder).rglob("*.py")] or [Path(spec.origin or "")]
    found: list[Class] = []
    for file in files:
        with suppress(OSError):
            found += classes(decoded(file.read_bytes()))
    return bot_names(found)
