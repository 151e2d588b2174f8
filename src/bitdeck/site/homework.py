"""Packages outside a browser. A server runs this module with a folder, to get the site that they need."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from bitdeck import text
from bitdeck.core.errors import BitdeckError
from bitdeck.draw import symbols
from bitdeck.homework.assignment import Homework
from bitdeck.site.backend import Backend
from bitdeck.site.build import build
from bitdeck.web.homework.package import used_files, zipped
from bitdeck.web.routing import Call


def package_from(site: Path, homework: Homework, language: str) -> bytes:
    call = Call(
        Backend(cast(Any, None), cast(Any, None), "").app, "", {}, {}, {}, b"", "", asyncio.Event().wait
    )
    with text.speaking(language), symbols.drawn_in(symbols.usual_style(language)):
        return zipped(call, homework, used_files(site))


def built_package(homework: Homework, language: str) -> bytes:
    with TemporaryDirectory() as scratch:
        build(Path(scratch), printing=False)
        return package_from(Path(scratch), homework, language)


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]), printing=False)
    except BitdeckError as error:
        sys.exit(str(error))
