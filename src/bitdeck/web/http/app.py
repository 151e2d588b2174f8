"""The server: the app with a database and a search process, under FastAPI."""

import asyncio
import gc
import mimetypes
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from starlette.exceptions import HTTPException

from bitdeck.classroom.school import School
from bitdeck.core.errors import BitdeckError
from bitdeck.storage.database import Database
from bitdeck.storage.learners import SqlLearners
from bitdeck.storage.tables import SqlTables
from bitdeck.web import features
from bitdeck.web.app import App
from bitdeck.web.classroom import pages, pupil_api, teacher_api
from bitdeck.web.classroom.visit import ClassVisit
from bitdeck.web.editor import files as editor_files
from bitdeck.web.homework import packer
from bitdeck.web.http import assets, errors
from bitdeck.web.http.adapter import add_route, call_from
from bitdeck.web.http.chores import chores
from bitdeck.web.http.guard import Guard
from bitdeck.web.printing import routes as printing
from bitdeck.web.printing.printer import Printer
from bitdeck.web.records import imagined
from bitdeck.web.routing import Call, Route
from bitdeck.web.settings import Settings
from bitdeck.web.tables.socket import live
from bitdeck.workers.search import SearchWorker

# Windows' registry may give any file another type, and browsers then refuse it. Python's own table is safe.
for _ending, _type in (mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}).items():
    mimetypes.add_type(_type, _ending)


async def _teacher_only(request: Request, code: str) -> None:
    await ClassVisit(call_from(request), code).as_teacher()


def create_app(settings: Settings) -> FastAPI:
    settings = replace(settings, static_folder=assets.folder_name())
    database, searcher = Database(settings.database), SearchWorker(settings.warm_up)
    store, learners = SqlTables(database), SqlLearners(database)
    app = App(store, learners, searcher, asyncio.to_thread, settings)
    app.school, app.printer = School(app.tables, database), Printer()

    async def healthz(call: Call) -> dict[str, bool]:
        """200 while the server can reach its database."""
        await store.versions([])
        return {"ok": True}

    @asynccontextmanager
    async def lifespan(_api: FastAPI) -> AsyncIterator[None]:
        # Every table waits while garbage is collected. So the young collections are small,
        # and the full one, which takes long with many tables, is rare.
        gc.set_threshold(1_000, 3, 2_000)
        # The database's thread needs the interpreter after every statement, and must not wait 5 ms for it.
        sys.setswitchinterval(0.0005)
        with closing(database), closing(searcher), closing(app.bot_turns):
            searcher.start()
            async with chores(app, store, learners):
                yield

    # FastAPI's documentation pages load scripts from another host, so they are off. /openapi.json is on.
    api = FastAPI(
        title="Bitdeck",
        version=version("bitdeck"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    api.state.app = app
    server_only = [*printing.routes, *pupil_api.routes, *pages.routes, *packer.routes, *imagined.routes]
    server_only += editor_files.routes
    for route in [*features.ROUTES, *server_only, Route("GET", "/healthz", healthz, 200)]:
        add_route(api, route)
    for route in teacher_api.routes:
        add_route(api, route, _teacher_only)
    api.add_api_websocket_route("/api/tables/{code}/live", live)
    api.mount("/static", assets.served())
    for kind in (BitdeckError, HTTPException, RequestValidationError):
        api.add_exception_handler(kind, errors.answer)
    api.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=1)
    api.add_middleware(Guard, settings=settings)
    return api
