"""Packages from a server. It builds a site for the first one, and keeps that site's files in memory."""

import logging
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import BoundedSemaphore, Lock

from bitdeck.homework.assignment import Homework
from bitdeck.problems import Problem
from bitdeck.text import _
from bitdeck.web import rates
from bitdeck.web.homework.package import used_files, zipped
from bitdeck.web.homework.pages import NEEDS_EXTRA, can_build_site
from bitdeck.web.routing import Call, Reply, Routes, download

MOST_SECONDS = 600

routes = Routes()
_PACKAGES = rates.Rate(10, seconds=60)
_turn, _building = BoundedSemaphore(), Lock()


def _cannot(message: str) -> Problem:
    return Problem("no_package", 503, message)


@cache
def _site() -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "bitdeck.site.homework", folder]
        try:
            subprocess.run(command, check=True, capture_output=True, timeout=MOST_SECONDS)
        except subprocess.SubprocessError as error:
            cause = (getattr(error, "stderr", None) or b"").decode(errors="replace")
            logging.getLogger("bitdeck").warning("The site could not be built: %s", cause or error)
            raise _cannot(_("The server could not build the package. Its log says why.")) from error
        return used_files(Path(folder))


def built_site() -> dict[str, bytes]:
    """Built once, whether a package or the page for writing a bot needs it first."""
    with _building:
        return _site()


def _packed(call: Call, homework: Homework) -> bytes:
    if not _turn.acquire(blocking=False):
        raise _cannot(_("The server is making a package already. Try again in a minute."))
    try:
        return zipped(call, homework, built_site())
    finally:
        _turn.release()


@routes.post("/h/{link}/package")
async def package(call: Call, link: str) -> Reply:
    homework = Homework.of_link(link)
    if not can_build_site():
        raise _cannot(_(NEEDS_EXTRA))
    _PACKAGES.spend(call.caller)
    content = await call.app.run_blocking(_packed, call, homework)
    return download(content, "application/zip", "bitdeck-scorm.zip")
