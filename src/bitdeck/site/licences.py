"""The notices for all that a site or a package passes on."""

import os
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from bitdeck import text
from bitdeck.printing.press import FONTS
from bitdeck.site import codemirror, pyodide
from bitdeck.site.collecting import QR
from bitdeck.text import _

# What is compiled into Pyodide. Its npm package has no notices, so each is named with the address of its own.
_IN_PYODIDE = [
    ("Python", "PSF-2.0", "https://docs.python.org/3.14/license.html"),
    ("Emscripten", "MIT OR NCSA", "https://github.com/emscripten-core/emscripten/blob/main/LICENSE"),
    ("musl", "MIT", "https://git.musl-libc.org/cgit/musl/tree/COPYRIGHT"),
    ("libc++, compiler-rt", "Apache-2.0 WITH LLVM-exception", "https://llvm.org/LICENSE.txt"),
    ("hiwire", "MPL-2.0", "https://github.com/hoodmane/hiwire"),
    ("libffi", "MIT", "https://github.com/libffi/libffi/blob/master/LICENSE"),
    ("Expat", "MIT", "https://github.com/libexpat/libexpat/blob/master/COPYING"),
    ("mpdecimal", "BSD-2-Clause", "https://www.bytereef.org/mpdecimal/"),
    ("HACL*", "MIT", "https://github.com/hacl-star/hacl-star"),
    ("zlib", "Zlib", "https://zlib.net/zlib_license.html"),
    ("bzip2", "bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    ("XZ Utils", "public domain", "https://tukaani.org/xz/"),
    ("Zstandard", "BSD-3-Clause", "https://github.com/facebook/zstd/blob/dev/LICENSE"),
    ("SQLite", "blessing", "https://www.sqlite.org/copyright.html"),
    ("Unicode Character Database", "Unicode-3.0", "https://www.unicode.org/license.txt"),
]


def _source_code() -> Iterator[str]:
    for language in text.LANGUAGES:
        with text.speaking(language):
            yield _("Source code")


def _of_pyodide() -> str:
    lines = [
        "Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/",
        f"{' / '.join(_source_code())}: https://github.com/pyodide/pyodide/tree/{pyodide.VERSION}",
        "",
        *(f"{name} ({licence}): {address}" for name, licence, address in _IN_PYODIDE),
    ]
    return "\n".join(lines)


def _of_python() -> str:
    """Its licence lies beside the standard library, or on Windows above it."""
    files = [file for folder in Path(os.__file__).parents[:2] for file in folder.glob("LICENSE.txt")]
    return files[0].read_text("utf-8") if files else "https://docs.python.org/3/license.html"


def _of_printing() -> dict[str, str]:
    from bitdeck.site.typesetter import PDF_JS, TYPST, TYPST_VERSION

    apache = PDF_JS.read("LICENSE")["LICENSE"].decode()
    # The npm package of typst has no notices either.
    typst = [
        f"typst: https://github.com/typst/typst/tree/v{TYPST_VERSION}",
        f"What it takes from others: https://github.com/typst/typst/blob/v{TYPST_VERSION}/NOTICE",
        f"typst.ts {TYPST.version}, whose Cargo.lock names the Rust libraries that are compiled in:",
        f"https://github.com/Myriad-Dreamin/typst.ts/tree/v{TYPST.version}",
    ]
    pdf_js = [
        "Copyright Mozilla Foundation: https://github.com/mozilla/pdf.js",
        "It holds core-js (MIT): https://github.com/zloirock/core-js/blob/master/LICENSE",
    ]
    return {
        f"typst {TYPST_VERSION}": "\n".join([*typst, apache]),
        f"PDF.js {PDF_JS.version}": "\n".join([*pdf_js, apache]),
        "Roboto": (FONTS / "LICENSE.txt").read_text("utf-8"),
        "DejaVu": (FONTS / "LICENSE-DejaVu.txt").read_text("utf-8"),
    }


def notices(modules: Iterable[str], printing: bool) -> str:
    """`modules` are those that the site's Python imports from installed packages."""
    providers = metadata.packages_distributions()
    # The kernels hold some of Numba's code.
    names = ["bitdeck", *(name for module in modules for name in providers[module]), "numba", "xlsxwriter"]
    found = {}
    for package in map(metadata.distribution, names):
        files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
        texts = [file.read_text("utf-8") for file in files if file.name.startswith(("LICEN", "COPYING"))]
        found[f"{package.name} {package.version}"] = "\n\n".join(texts)
    found[f"{QR.name} {QR.version}"] = QR.read("LICENSE-MIT")["LICENSE-MIT"].decode()
    found[f"Pyodide {pyodide.VERSION}"] = _of_pyodide()
    found["Python"] = _of_python()
    found |= codemirror.notices()
    if printing:
        found |= _of_printing()
    return "\n\n\n".join(f"{name}\n{'=' * 72}\n\n{notice.strip()}" for name, notice in found.items()) + "\n"
