"""The files of a site that was built before builds listed what they wrote."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

_UNNAMED = b"app-VERSION"
# The first digits of each SHA-256: unpacked, with Unix line ends, and before the app's name is filled in.
_FIXED = {
    "manifest.json": "f5b326bd2aae55160cf3a7ad8a1a942d",
    "offline.js": "d0542250f2fa76b8ba9c0f1229088b3f",
    "rescue.js": "3544cf17e1da82a23b312686009e0f4b",
    "pyodide-314.0.8/pyodide.js": "1bb8cc14f9405aaa7cd4e00c12edd0a8",
    "pyodide-314.0.8/pyodide.asm.js": "22514b8be6980e28a02c8b1d6387ce8d",
    "pyodide-314.0.8/pyodide.asm.wasm.bin": "e14d49ceca9b4a0e274ea918f3a898de",
}


def earlier_files(site: Path) -> Iterator[Path]:
    """Only those that are still as they were built. An app's name is the hash of its files."""
    for app in site.glob("app-" + "[0-9a-f]" * 12):
        with suppress(OSError):
            files = sorted(file for file in app.rglob("[!.]*") if file.is_file())
            hashed = b"".join(_unnamed(file, app) for file in files if file != app / "files.json")
            if files and app.name == f"app-{sha256(hashed).hexdigest()[:12]}":
                yield from files
                yield from (site / name for name in _FIXED if _is_fixed(site, name, app))
                if (site / "index.html").read_bytes() == (app / "pages/en/ansi/index.html").read_bytes():
                    yield site / "index.html"


def _unnamed(file: Path, app: Path) -> bytes:
    return file.read_bytes().replace(app.name.encode(), _UNNAMED)


def _is_fixed(site: Path, name: str, app: Path) -> bool:
    try:
        data = _unnamed(site / name, app)
        data = gzip.decompress(data) if name.endswith(".bin") else data.replace(b"\r\n", b"\n")
    except (OSError, EOFError, zlib.error):
        return False
    return sha256(data).hexdigest().startswith(_FIXED[name])
