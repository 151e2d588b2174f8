"""The pages' scripts and styles. Their folder is named after its content, so browsers can keep them.

A browser then asks for none of them again as a class moves from page to page, and never mixes two versions.
"""

from hashlib import sha256

from fastapi.staticfiles import StaticFiles

from bitdeck import catalog
from bitdeck.draw import cards
from bitdeck.render.templates import PACKAGE

FOLDERS = sorted(PACKAGE.glob("web/*/static"))


def folder_name() -> str:
    files = [file for folder in FOLDERS for file in sorted(folder.iterdir())]
    files += [game.folder / "style.css" for game in catalog.games()]
    content = b"".join(file.read_bytes() for file in files if file.is_file()) + cards.back().encode()
    return f"static-{sha256(content).hexdigest()[:12]}"


def served() -> StaticFiles:
    files = StaticFiles()
    files.all_directories = list(FOLDERS)
    return files
