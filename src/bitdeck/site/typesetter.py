"""What the site sets pages with: typst as WebAssembly, our fonts, and PDF.js, for pictures of a PDF."""

import json
from hashlib import sha256
from pathlib import Path

from bitdeck.printing.press import FONTS, TEMPLATE
from bitdeck.site.bundle import write_packed
from bitdeck.site.npm import NpmPackage

TYPST_VERSION = "0.14.2"  # the one in this package
TYPST = NpmPackage(
    "@myriaddreamin/typst-ts-web-compiler",
    "0.7.0",
    "nMwMcfOBy5pABPDuVM7/u8425SxhPUM+OJe6daqqgVOT3+neCTz4JKwx2L8XasfEHTNvd0cUI07LR9q5ADo7Gw==",
)
PDF_JS = NpmPackage(
    "pdfjs-dist",
    "4.10.38",
    "/Y3fcFrXEAsMjJXeL9J8+ZG9U01LbuWaYypvDW2ycW1jL269L3js3DVBjDJ0Up9Np1uqDXsDrRihHANhZOlwdQ==",
)


def write(app: Path) -> None:
    """The large files change seldom, so they have a folder that outlives a new version of the app's."""
    script, wasm = TYPST.read("pkg/typst_ts_web_compiler.mjs", "pkg/typst_ts_web_compiler_bg.wasm").values()
    # Its "legacy" build is the one for browsers that are a few years old.
    pdf, pdf_worker = PDF_JS.read("legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs").values()
    scripts = {"typst.js": script, "pdf.js": pdf, "pdf.worker.js": pdf_worker}
    fonts = {file.name: file.read_bytes() for file in sorted(FONTS.glob("*.ttf"))}
    packed = {"typst.wasm": wasm} | fonts
    folder = app.with_name("print-" + sha256(b"".join((scripts | packed).values())).hexdigest()[:12])
    folder.mkdir()
    for name, content in scripts.items():
        (folder / name).write_bytes(content)
    for name, content in packed.items():
        write_packed(folder / name, content)
    size = sum(file.stat().st_size for file in folder.glob("*.bin"))
    facts = {
        "folder": folder.name,
        "fonts": list(fonts),
        "bytes": size,
        "template": TEMPLATE.read_text("utf-8"),
    }
    (app / "print/typst.json").write_text(json.dumps(facts))
