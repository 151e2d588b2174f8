"""Bring every `locale/*.po` up to date with the source. New texts are left empty, for a translator."""

from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

import bitdeck
from bitdeck import catalog, text

PACKAGE = Path(bitdeck.__file__).parent
LANGUAGES = [language for language in text.LANGUAGES if language != "en"]
PLURALS = "nplurals=2; plural=(n != 1);"


def homes() -> dict[Path, Path]:
    """For each folder of source, the folder of its translations."""
    return {PACKAGE: PACKAGE / "text/locale"} | {
        game.folder: game.folder / "locale" for game in catalog.games()
    }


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


def main() -> None:
    for folder, home in homes().items():
        home.mkdir(exist_ok=True)
        for language in LANGUAGES:
            path = home / f"{language}.po"
            known = translations(home, language) if path.exists() else Catalog(language)
            known.update(texts_in(folder), no_fuzzy_matching=True)
            header = f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n"Plural-Forms: {PLURALS}\\n"\n'
            with path.open("wb") as file:
                file.write(f'{header}"Content-Type: text/plain; charset=utf-8\\n"\n\n'.encode())
                pofile.write_po(
                    file, known, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False
                )
            left = sum(not all(_forms(message.string)) for message in known if message.id)
            print(f"{path.relative_to(PACKAGE)}: {left} to translate")


def _forms(string: object) -> tuple[object, ...]:
    return tuple(string) if isinstance(string, tuple | list) else (string,)


if __name__ == "__main__":
    main()
