"""The Python that the site's worker loads: Pyodide, and Bitdeck with the packages that it imports there."""

import gzip
import json
import shutil
import zipfile
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from bitdeck import text
from bitdeck.render.templates import PACKAGE
from bitdeck.site import kernels, pyodide

LIBRARIES = "jinja2", "markupsafe", "segno", "confusable_homoglyphs"
SERVER_ONLY = "cli envs lab/league printing/fonts storage workers web/classroom web/http"
BUILD_ONLY = """build bundle codemirror collecting earlier homework kernels licences npm precompile pyodide
    typesetter webassembly"""
SERVER_FILES = """printing/pages.typ printing/press.py web/printing/printer.py web/editor/files.py
    lab/archive.py lab/cluster.py lab/entrants.py lab/remote.py lab/report.py lab/report.html lab/run.py"""
# A first visit does without these files. Each lot has a folder of the app's.
APART = {
    "print": "bitdeck/printing/*.pyc bitdeck/web/printing/*.pyc",
    "editor": """bitdeck/web/editor/trial.pyc bitdeck/lab/bot_file.pyc bitdeck/lab/limits.pyc
        bitdeck/lab/notebook.pyc bitdeck/lab/tally.pyc""",
    "later": "segno confusable_homoglyphs",
}
UNUSED = "__pycache__ static top cli.py *.so *.pyd *.pyi *.c *.css *.po *.js frame.html"


def _stage(app: Path) -> None:
    unused = shutil.ignore_patterns(*UNUSED.split())
    for name in ("bitdeck", *LIBRARIES):
        shutil.copytree(Path(import_module(name).__file__ or "").parent, app / name, ignore=unused)
    for folder in SERVER_ONLY.split():
        shutil.rmtree(app / "bitdeck" / folder)
    for module in BUILD_ONLY.split():
        (app / f"bitdeck/site/{module}.py").unlink()
    for name in SERVER_FILES.split():
        (app / "bitdeck" / name).unlink()
    for file in PACKAGE.rglob("*.po"):
        (app / "bitdeck" / file.relative_to(PACKAGE)).with_suffix(".mo").write_bytes(text.compiled(file))
    kernels.build(app)


def _zipped(folder: Path) -> bytes:
    with zipfile.ZipFile(written := BytesIO(), "w") as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                archive.writestr(zipfile.ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return written.getvalue()


def write_packed(file: Path, content: bytes) -> None:
    """Many hosts compress nothing, so the worker unpacks these itself. A host would meddle with a `.gz`."""
    file.with_name(f"{file.name}.bin").write_bytes(gzip.compress(content, mtime=0))


def _set_apart(modules: str, staged: Path, apart: Path) -> None:
    for pattern in modules.split():
        for file in list(staged.glob(pattern)):
            (moved := apart / file.relative_to(staged)).parent.mkdir(parents=True, exist_ok=True)
            file.rename(moved)


def write(runtime: Path, app: Path, server: str) -> None:
    """Pyodide's own files change seldom, so they have a folder that outlives a new version of the app's."""
    with TemporaryDirectory() as scratch:
        fetched, staged = Path(scratch, "pyodide"), Path(scratch, "app")
        pyodide.fetch(fetched)
        _stage(staged)
        pyodide.run(fetched, Path(__file__).with_name("precompile.py"), staged)
        write_packed(app / "python_stdlib.zip", (staged / "python_stdlib.zip").read_bytes())
        (staged / "python_stdlib.zip").unlink()
        for lot, modules in APART.items():
            _set_apart(modules, staged, apart := Path(scratch, lot))
            (app / lot).mkdir()
            write_packed(app / lot / "python.zip", _zipped(apart))
        write_packed(app / "editor/python_stdlib.zip", (staged / "whole_stdlib.zip").read_bytes())
        (staged / "whole_stdlib.zip").unlink()
        write_packed(app / "bitdeck.zip", _zipped(staged))
        write_packed(runtime / "pyodide.asm.wasm", (fetched / "pyodide.asm.wasm").read_bytes())
        # Not every host knows that `.mjs` is a script.
        for name in ("pyodide", "pyodide.asm"):
            shutil.copy(fetched / f"{name}.mjs", runtime / f"{name}.js")
        about = json.loads((fetched / "pyodide-lock.json").read_bytes())["info"]
    sizes = [file.stat().st_size for folder in (runtime, app) for file in folder.glob("*.bin")]
    facts = {"runtime": runtime.name, "lock": {"info": about, "packages": {}}, "bytes": sum(sizes)}
    (app / "python.json").write_text(json.dumps(facts | {"server": server}))
