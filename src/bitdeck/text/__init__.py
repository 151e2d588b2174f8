"""Translation. Source texts are English; a folder that has texts keeps the others in `locale/`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from unicodedata import normalize

LANGUAGES = {"en": "English", "de": "Deutsch", "it": "Italiano"}

_language = ContextVar("language", default="en")
_folders = [Path(__file__).parent]


def add_folder(folder: Path) -> None:
    """Use the translations in this folder's `locale/` too."""
    _folders.append(folder)
    _translations.cache_clear()


@cache
def _translations(language: str) -> NullTranslations:
    chain = NullTranslations()
    for folder in _folders:
        source = folder / "locale" / f"{language}.po"
        if source.exists():
            chain.add_fallback(_compiled(source))
    return chain


@cache
def _compiled_bytes(source: Path) -> bytes:
    from babel.messages import mofile, pofile  # slow to import, and English needs none of it

    compiled = BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    return compiled.getvalue()


def _compiled(source: Path) -> GNUTranslations:
    return GNUTranslations(BytesIO(_compiled_bytes(source)))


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
    return gettext(text).format(**facts)


def n_(one: str, many: str, count: int, /, **facts: object) -> str:
    """Like `_`, in the singular or plural that `{n}` needs."""
    return ngettext(one, many, count).format(n=count, **facts)


def later(text: str) -> str:
    """Mark a text that is defined now and passed to `_` when it is shown."""
    return text


def quoted(value: object, limit: int = 40) -> str:
    """What a user wrote, short and printable enough to go into a message."""
    text = str(value)
    shown = "".join(c if c.isprintable() else " " for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'


def one_line(typed: str) -> str:
    """A name or title without control characters and extra spaces."""
    return " ".join("".join(c if c.isprintable() else " " for c in normalize("NFC", typed)).split())
