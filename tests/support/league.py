"""Leagues of the bots in `in`, with their results in `out`, both in the current folder."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tests.support.commands import command


def bot(line="pass", top=""):
    return f"{top}\nclass Bot:\n    def choose(self, view):\n        {line}\n        return view.legal()[0]\n"


def hand_in(**sources):
    Path("in").mkdir(exist_ok=True)
    for name, source in sources.items():
        Path("in", f"{name}.py").write_text(source, "utf-8")


def results(line, *more):
    done = command("league", *line.split(), "--out=out", "--json", *more)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def league(line, *more):
    """The ranking by name. It is played without a sandbox, which not every system has."""
    return {each["name"]: each for each in results(line, "--trust", *more)["ranking"]}


def zipped(files, code_page=None, **options):
    """A zip file's bytes. With a `code_page` its names are in that, and not marked as UTF-8."""

    class OldEntry(ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(code_page), self.flag_bits

    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, data in files.items():
            entry = OldEntry(name) if code_page else ZipInfo(name)
            archive.writestr(entry, data, **{"compress_type": ZIP_DEFLATED} | options)
    return packed.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# My bot"}, *code]}, indent=1)
