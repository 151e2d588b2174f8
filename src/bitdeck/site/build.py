"""Writing the site: a folder of plain files. See docs/hosting.md."""

import asyncio
import json
import shutil
from base64 import b64encode
from hashlib import sha256
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

from bitdeck import catalog, text
from bitdeck.draw import symbols
from bitdeck.folders import OutFolder
from bitdeck.render.templates import PACKAGE
from bitdeck.site import codemirror, collecting, licences, pyodide
from bitdeck.site.backend import Backend
from bitdeck.site.earlier import earlier_files
from bitdeck.site.npm import CannotBuild
from bitdeck.text import _
from bitdeck.web.homework.pages import can_build_site

HERE = Path(__file__).parent
# Stands for the app's folder in the pages, until its name is known: a hash of all that is in it.
_APP = "app-VERSION"


def _get(path: str, language: str = "en", style: str = "ansi", server: str = "") -> bytes:
    """What the site's worker would answer, where that needs nothing from the device's storage."""
    backend, written = Backend(cast(Any, None), cast(Any, None), f"{_APP}/", server), list[str | bytes]()
    request = {"method": "GET", "path": path, "query": "", "headers": {}, "lang": language, "symbols": style}
    asyncio.run(backend.serve(json.dumps(request), b"", written.append, asyncio.Event().wait))
    head, body = written
    assert json.loads(head)["status"] == 200, path
    return body.encode() if isinstance(body, str) else body


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)


def _write_assets(app: Path) -> None:
    # The site's own come last: they take the place of the server's transport and start.
    for folder in [*PACKAGE.glob("web/*/static"), HERE / "static"]:
        if folder.parent.name != "classroom":
            shutil.copytree(folder, app / "static", dirs_exist_ok=True)
    for path in ["static/back.svg", *(f"static/games/{game.name}.css" for game in catalog.games())]:
        _write(app / path, _get(f"/{path}"))
    shutil.copytree(HERE / "editor", app / "editor", dirs_exist_ok=True)
    codemirror.write(app / "editor/codemirror")


def _write_icons(app: Path) -> None:
    import typst

    page = b'#set page(width: 1in, height: 1in, margin: 14%, fill: rgb("#0d302b"))'
    source = page + b"; #image(bytes(sys.inputs.icon), width: 100%)"
    icon = {"icon": (app / "static/icon.svg").read_text("utf-8")}
    for pixels in (192, 512):
        picture = typst.compile(source, format="png", ppi=pixels, sys_inputs=icon, ignore_system_fonts=True)
        _write(app / f"icon-{pixels}.png", picture)


def _write_pages(app: Path, server: str) -> None:
    """Those that a visit begins with, so that they show before Python has started."""
    paths = ["/", *(f"/{page}/{game.name}" for page in ("rules", "play") for game in catalog.games())]
    paths.append("/collect")  # so that a scanned link is kept at once
    for path, language, style in product(paths, text.LANGUAGES, symbols.SHAPES):
        _write(
            app / f"pages/{language}/{style}{path.rstrip('/')}/index.html",
            _get(path, language, style, server),
        )
    usual = {language: symbols.usual_style(language) for language in text.LANGUAGES}
    facts = json.dumps({"readyPaths": paths, "usualSymbols": usual, "symbolStyles": symbols.STYLES})
    _write(
        app / "static/facts.js",
        f"export const {{ readyPaths, usualSymbols, symbolStyles }} = {facts};\n".encode(),
    )


def _files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def write_hashes(app: Path) -> None:
    """A device stores a file for offline, or puts it into a package, only if it matches this list."""
    site, listing = app.parent, app / "files.json"
    hashes = {
        file.relative_to(site).as_posix(): b64encode(sha256(file.read_bytes()).digest()).decode()
        for file in _files(site)
        if file != listing and file.name != "offline.js" and file.suffix != ".sha256"
    }
    listing.write_text(json.dumps(hashes))


def _assemble(site: Path, printing: bool, server: str) -> None:
    from bitdeck.site import bundle, typesetter

    app, runtime = site / _APP, site / f"pyodide-{pyodide.VERSION}"
    for folder in (app, runtime):
        folder.mkdir(parents=True)
    bundle.write(runtime, app, server)
    _write_assets(app)
    _write_icons(app)
    _write_pages(app, server)
    # With a byte order mark, since a host may not say how a text is encoded.
    _write(app / "static/licences.txt", licences.notices(bundle.LIBRARIES, printing).encode("utf-8-sig"))
    if printing:
        typesetter.write(app)
    collecting.write(app)
    shutil.copytree(HERE / "top", site, dirs_exist_ok=True)
    name = "app-" + sha256(b"".join(map(Path.read_bytes, _files(site)))).hexdigest()[:12]
    shutil.copy(app / f"pages/en/{symbols.usual_style('en')}/index.html", site)
    for file in _files(site):
        if file.suffix == ".html" or file.parent == site:
            file.write_bytes(file.read_bytes().replace(_APP.encode(), name.encode()))
    write_hashes(app.rename(site / name))


def build(out: Path, printing: bool = True, server: str = "") -> None:
    """Beside other files, or over an earlier site. Nothing there changes until all is built."""
    if not can_build_site():
        raise CannotBuild(_('The site needs an extra. In the Bitdeck folder, run: pip install ".[site]"'))
    earlier = set(earlier_files(out))
    folder = OutFolder(out, "site", earlier.__contains__)
    top = [file.name for file in (HERE / "top").iterdir()]
    folder.claim("index.html", *top, f"pyodide-{pyodide.VERSION}/pyodide.*")
    try:
        with TemporaryDirectory() as scratch:
            _assemble(site := Path(scratch, "site"), printing, server)
            # The page last, so that a site that is being served never names files that are not there yet.
            files = sorted(_files(site), key=lambda file: (file.parent == site, file.name == "index.html"))
            built = {file.relative_to(site).as_posix(): file.read_bytes() for file in files}
        folder.replace_all(built, earlier)
    except OSError as error:
        raise CannotBuild(
            _("Cannot use the folder {folder}: {cause}", folder=out, cause=error.strerror or error)
        ) from error
