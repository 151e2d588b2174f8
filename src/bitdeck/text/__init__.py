"""Translation. Source texts are English; a folder that has texts keeps the others in `locale/`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from unicodedata import category, normalize

from bitdeck.text.gate_names import filled

_language = ContextVar("language", default="en")
_folders = [Path(__file__).parent]


def later(text: str) -> str:
    """Mark a text that is defined now and passed to `_` when it is shown."""
    return text


def _files(folder: Path) -> dict[str, Path]:
    """By language. A compiled `.mo` may stand in for a `.po`, and needs no Babel."""
    return {file.stem: file for file in sorted(folder.glob("locale/*.[mp]o"))}


@cache
def compiled(file: Path) -> bytes:
    if file.suffix == ".mo":
        return file.read_bytes()
    from babel.messages import mofile, pofile  # slow to import, and English needs none of it

    written = BytesIO()
    with file.open("rb") as source:
        mofile.write_mo(written, pofile.read_po(source))
    return written.getvalue()


def _own_name(file: Path) -> str:
    asked = later("The name of this language, in this language")
    if file.suffix == ".mo":
        return GNUTranslations(BytesIO(compiled(file))).gettext(asked).replace(asked, file.stem)
    # Every start lists the languages, and compiling them all would slow it down.
    found = re.search(f'msgid "{asked}"\\s+msgstr "(.+)"', file.read_text(encoding="utf-8"))
    return found[1] if found else file.stem


LANGUAGES = {"en": "English"} | {code: _own_name(file) for code, file in _files(_folders[0]).items()}


def add_folder(folder: Path) -> None:
    """Use the translations in this folder's `locale/` too."""
    if folder not in _folders:
        _folders.append(folder)
        _translations.cache_clear()


@cache
def _translations(language: str) -> NullTranslations:
    chain = NullTranslations()
    for folder in _folders:
        if file := _files(folder).get(language):
            chain.add_fallback(GNUTranslations(BytesIO(compiled(file))))
    return chain


def language() -> str:
    return _language.get()


def best_language(wishes: Iterable[str]) -> str:
    """The first of tags like `de-AT` or `it_IT.UTF-8` that we speak."""
    return next((short for wish in wishes if (short := wish.strip()[:2].lower()) in LANGUAGES), "en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def gettext(text: str) -> str:
    return _translations(_language.get()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    return _translations(_language.get()).ngettext(one, many, count)


def _(text: str, /, **facts: object) -> str:
    """The text in the current language, with its `{facts}` filled in."""
    return filled(gettext(text), facts, language())


def n_(one: str, many: str, count: int, /, **facts: object) -> str:
    """Like `_`, in the singular or plural that `{n}` needs."""
    return filled(ngettext(one, many, count), {"n": count, **facts}, language())


def quoted(value: object, limit: int = 40) -> str:
    """What a user wrote, short and printable enough to go into a message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else " " for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'


def one_line(typed: str) -> str:
    """A title without control characters and extra spaces. Emoji and Persian words keep their joiners."""
    typed = typed[:4096]  # far more than any title; sorting a heap of marks takes quadratic time
    kept = (c for c in normalize("NFC", typed) if category(c) != "Cf" or c in "\u200c\u200d")
    return " ".join("".join(c if c.isprintable() or category(c) == "Cf" else " " for c in kept).split())
