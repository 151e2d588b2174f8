"""Bring every `locale/*.po` up to date with the source. New texts are left empty, for a translator.

With a language's code as the argument, start that language. See docs/contributing.md.
"""

import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

import bitdeck
from bitdeck import catalog, text

PACKAGE = Path(bitdeck.__file__).parent
LANGUAGES = [language for language in text.LANGUAGES if language != "en"]


def homes() -> dict[Path, Path]:
    """For each folder of source, the folder of its translations."""
    return {PACKAGE: PACKAGE / "text/locale"} | {
        game.folder: game.folder / "locale" for game in catalog.games()
    }


@cache
def texts_in(folder: Path) -> Catalog:
    """A game's folder leaves out the texts that the shared code has too."""
    methods = [("games/**", "ignore"), ("**.py", "python"), ("**.html", "jinja2")]
    keywords = {"_": None, "later": None, "n_": (1, 2)}
    shared = () if folder == PACKAGE else texts_in(PACKAGE)
    found = Catalog()
    for file, _line, message, *_more in extract_from_dir(
        folder, methods, {"**.html": {"silent": "false"}}, keywords
    ):
        if (message if isinstance(message, str) else message[0]) not in shared:
            found.add(message, locations=[(file, 0)])
    return found


def translations(home: Path, language: str) -> Catalog:
    with (home / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, language)


def header(path: Path) -> str:
    """The file's first entry. A new game takes the shared code's, and a new language Babel's plurals."""
    for known in (path, homes()[PACKAGE] / path.name):
        if known.exists():
            return known.read_text(encoding="utf-8").partition("\n\n")[0]
    fields = [
        f"Language: {path.stem}",
        f"Plural-Forms: {Catalog(path.stem).plural_forms}",
        "Content-Type: text/plain; charset=utf-8",
    ]
    return "\n".join(['msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields)])


def main(new: list[str]) -> None:
    for folder, home in homes().items():
        home.mkdir(exist_ok=True)
        texts = texts_in(folder)
        for language in [*LANGUAGES, *new]:
            path = home / f"{language}.po"
            first = header(path)
            if not path.exists():
                path.write_text(f"{first}\n\n", encoding="utf-8")
            known = translations(home, language)
            known.update(texts, no_fuzzy_matching=True)
            with path.open("wb") as file:
                file.write(f"{first}\n\n".encode())
                pofile.write_po(
                    file, known, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False
                )
            left = sum(not all(_forms(message.string)) for message in known if message.id)
            print(f"{path.relative_to(PACKAGE)}: {left} to translate")


def _forms(string: object) -> tuple[object, ...]:
    return tuple(string) if isinstance(string, tuple | list) else (string,)


if __name__ == "__main__":
    main(sys.argv[1:])
