"""On a server, the editor and the student's Python come from the site that it builds for packages."""

import asyncio
import mimetypes

from bitdeck.problems import Problem
from bitdeck.text import _
from bitdeck.web import rates
from bitdeck.web.homework import packer
from bitdeck.web.homework.pages import can_build_site
from bitdeck.web.routing import Call, Reply, Routes, not_found

routes = Routes()
# A class waits here for the build, and not in the threads that all other requests share.
_turn = asyncio.Lock()
_FAILED_BUILDS = rates.Rate(2, seconds=60)


async def _site(call: Call) -> dict[str, bytes]:
    if not can_build_site():
        raise not_found()
    async with _turn:
        _FAILED_BUILDS.check("")
        try:
            return await call.app.run_blocking(packer.built_site)
        except Problem as error:
            _FAILED_BUILDS.spend("")
            message = _("The server could not prepare the editor. Its log says why.")
            raise Problem("no_editor", 503, message) from error


@routes.get("/built")
async def built(call: Call) -> dict[str, str]:
    app = next(name for name in await _site(call) if name.endswith("/python.json")).partition("/")[0]
    return {"app": f"built/{app}/"}


@routes.get("/built/{path:path}")
async def built_file(call: Call, path: str) -> Reply:
    if (content := (await _site(call)).get(path)) is None:
        raise not_found()
    # A folder's name changes with its files.
    headers = {"cache-control": "max-age=31536000, immutable"}
    if path.endswith("/editor/frame.html"):
        # The frame has its own policy, to which a header can only add.
        framers = " ".join(["'self'", *call.app.settings.embed_in])
        headers = {"content-security-policy": f"sandbox allow-scripts; frame-ancestors {framers}"}
    elif path.endswith(".bin"):
        headers["content-encoding"] = "identity"  # or it would be compressed a second time
    return Reply(content, mimetypes.guess_type(path)[0] or "application/octet-stream", headers=headers)
