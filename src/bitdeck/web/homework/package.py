"""A homework as a SCORM 1.2 package: as much of the site as it uses, with a first page of its own."""

import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from bitdeck.homework.assignment import Homework
from bitdeck.homework.standing import Standing
from bitdeck.render.templates import fragment
from bitdeck.web.abilities import SITE
from bitdeck.web.routing import Call

# Python and the scripts. Ready pages, printing, icons and the service worker stay out.
_USED = re.compile(r"rescue\.js|pyodide-[^/]+/.+|app-\w+/(static/.+|later/.+|python\.json|[^/]+\.bin)")
_EDITOR = re.compile(r"app-\w+/editor/.+")
_FOR_THE_HOME_SCREEN = re.compile(r'<link rel="(manifest|apple-touch-icon)".*\n')


def used_files(site: Path) -> dict[str, bytes]:
    """Those of a site on the disk that a package may need, or a server's page for writing a bot."""
    names = {file.relative_to(site).as_posix(): file for file in site.rglob("*") if file.is_file()}
    return {name: names[name].read_bytes() for name in names if _USED.fullmatch(name) or _EDITOR.match(name)}


def _first_page(call: Call, homework: Homework, folder: str) -> bytes:
    """As the site would show it, even if a server makes the package."""
    page = replace(call, path=f"/h/{homework.link}", query={}, root="#/").page(
        "homework.html",
        standing=Standing(homework),
        in_package=True,
        can=SITE,
        assets=folder,
        static=f"{folder}static",
    )
    html = _FOR_THE_HOME_SCREEN.sub("", str(page.content))
    return html.replace('static/start.js"', 'static/start_package.js"').encode()


def zipped(call: Call, homework: Homework, site: Mapping[str, bytes]) -> bytes:
    """In the current language. `site` has a site's files by their paths."""
    app = next(name for name in site if name.endswith("/python.json")).partition("/")[0]
    # A browser may have cached another homework's files under the same address.
    folder = f"{app}{homework.key}/"
    files = {"index.html": _first_page(call, homework, folder)}
    files |= {name.replace(f"{app}/", folder): site[name] for name in sorted(site) if _USED.fullmatch(name)}
    manifest = fragment("imsmanifest.xml", homework=homework, files=list(files))
    with zipfile.ZipFile(written := BytesIO(), "w") as archive:
        for name, content in ({"imsmanifest.xml": manifest.encode()} | files).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # or a web server may be unable to read it
            entry.compress_type = zipfile.ZIP_STORED if name.endswith(".bin") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, content)
    return written.getvalue()
