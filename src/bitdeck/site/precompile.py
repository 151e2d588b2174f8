"""Run in Pyodide by the build: compiles what a visit can come to import, and leaves out the rest."""

import ast
import importlib
import importlib.util
import marshal
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

APP = Path("/app")
# The interpreter, the standard library and XlsxWriter import these only once they are needed.
IMPORTED_LATE = """_ast_unparse _pylong _strptime ctypes._layout difflib importlib.readers
    importlib.resources._adapters pprint _pyodide._future_helper xml.etree.ElementTree"""
ENCODINGS = """ascii cp437 latin_1 raw_unicode_escape unicode_escape utf_8_sig
    utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le"""


def _compiled(source: bytes, name: str, whole: bool = False) -> bytes:
    """Without docstrings and assertions, unless `whole`. Pyodide's own modules read their docstrings."""
    code = compile(source, name, "exec", optimize=0 if whole or "pyodide/" in name else 2)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _imports(source: bytes) -> set[str]:
    """The standard modules that this source names, in its functions too."""
    names = set[str]()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names |= {f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names)}
    return {name for name in names if name.partition(".")[0] in sys.stdlib_module_names}


def _compile_app() -> set[str]:
    """Gives the standard modules that it names."""
    named = set[str]()
    for file in list(APP.rglob("*.py")):
        source = file.read_bytes()
        named |= _imports(source)
        file.with_suffix(".pyc").write_bytes(_compiled(source, str(file)))
        file.unlink()
    importlib.invalidate_caches()
    return named


def _compile_templates() -> None:
    from bitdeck import catalog
    from bitdeck.render import templates

    templates.COMPILED.mkdir()
    importlib.reload(templates)
    games = {game.folder: f"{game.name}/" for game in catalog.games()}
    for file in APP.glob("bitdeck/**/templates/*.html"):
        templates.jinja.get_template(games.get(file.parents[1], "") + file.name)


def _compile_standard_library(named: set[str]) -> None:
    """Only these modules, and all that they and a start import."""
    importlib.import_module("bitdeck.site.backend")
    for name in sorted(named):
        with suppress(ImportError):  # of a function in a module, or of a module that no browser has
            importlib.import_module(name)
    for name in [*IMPORTED_LATE.split(), *(f"encodings.{each}" for each in ENCODINGS.split())]:
        importlib.import_module(name)
    original = next(path for path in sys.path if path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    # Stored, since compressing the whole archive saves more than compressing each file.
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(APP / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            if (file := f"{original}/{name}") in used:
                new.writestr(zipfile.ZipInfo(f"{name}c"), _compiled(old.read(name), file))
    _write_whole_library(original, used)


def _write_whole_library(original: str, used: set[str | None]) -> None:
    """For a student's bot. What a start imports is compiled, and the rest stays source, which is smaller."""
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(APP / "whole_stdlib.zip", "w") as new:
        for name in old.namelist():
            if (file := f"{original}/{name}") in used:
                new.writestr(zipfile.ZipInfo(f"{name}c"), _compiled(old.read(name), file, whole=True))
            else:
                new.writestr(zipfile.ZipInfo(name), old.read(name))


if __name__ == "__main__":
    named = _compile_app()
    _compile_templates()
    _compile_standard_library(named)
