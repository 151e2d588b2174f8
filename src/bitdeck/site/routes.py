"""The pages that the site has in place of the server's: packages, and a word on classes."""

import json
from io import BytesIO

from bitdeck.homework.assignment import Homework
from bitdeck.web.routing import Call, Reply, Routes, download

routes = Routes()


@routes.get("/teach")
async def teach(call: Call) -> Reply:
    return call.page("teach_without_server.html")


@routes.post("/h/{link}/package")
async def package(call: Call, link: str) -> Reply:
    """The body is the site's own files: a line of JSON with their names and sizes, then their contents."""
    from bitdeck.web.homework.package import zipped  # slow to import, and seldom needed

    body = BytesIO(call.body)
    files = {name: body.read(size) for name, size in json.loads(body.readline())}
    return download(zipped(call, Homework.of_link(link), files), "application/zip", "bitdeck-scorm.zip")
