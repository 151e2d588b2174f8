"""What only a teacher who collects results fetches: a reader of QR codes, and a writer of spreadsheets."""

import zipfile
from io import BytesIO
from pathlib import Path

import xlsxwriter

from bitdeck.site.bundle import write_packed
from bitdeck.site.npm import NpmPackage

QR = NpmPackage(
    "qr", "0.7.2", "yovYRuacJBJkG9fWSwcB2bKZhr58c04DpOXguDU+rAAoJZdi6/J3DtlomkKqdd1MutIptIK+kigWmT7LKz8y7A=="
)


def write(app: Path) -> None:
    (folder := app / "collecting").mkdir()
    for name, content in QR.read("decode.js", "index.js").items():
        (folder / name).write_bytes(content)
    with zipfile.ZipFile(written := BytesIO(), "w") as archive:
        for file in sorted(Path(xlsxwriter.__file__).parent.glob("*.py")):
            archive.writestr(zipfile.ZipInfo(f"xlsxwriter/{file.name}"), file.read_bytes())
    write_packed(folder / "python.zip", written.getvalue())
