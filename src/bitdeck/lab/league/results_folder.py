"""The folder that `--out` names, and how Bitdeck knows its own files there."""

import json
import re
import zipfile
from functools import partial
from pathlib import Path

from bitdeck.folders import OutFolder

JOURNAL, PAGE, WORKBOOK = "progress.jsonl", "league.html", "league.xlsx"
STUDENTS, MARKS, FEEDBACK = "students", "students.xlsx", "feedback.zip"
OWN_NAMES = {JOURNAL, PAGE, WORKBOOK, STUDENTS, MARKS, FEEDBACK, "records", "bitdeck-league.sha256"}
_PLAN = b'{"plan": {"format": '


def results_folder(path: Path) -> OutFolder:
    folder = OutFolder(path, "league", partial(_recognises, path))
    folder.claim(
        JOURNAL, PAGE, WORKBOOK, MARKS, FEEDBACK, f"{STUDENTS}/*.html", "records/[0-9]*-*/[0-9]*.json"
    )
    return folder


def is_results(folder: Path) -> bool:
    try:
        return (folder / JOURNAL).is_file() and _start(folder / JOURNAL).startswith(_PLAN)
    except OSError:
        return False


def _start(journal: Path) -> bytes:
    with journal.open("rb") as opened:
        return opened.read(100).lstrip()


def _recognises(folder: Path, file: Path) -> bool:
    """The journal grows, so it is on no list. Nor is anything that a league wrote before there were lists."""
    if file == folder / JOURNAL:
        return _PLAN.startswith(_start(file)[: len(_PLAN)])  # A crash may have cut off its first line.
    try:
        with (folder / JOURNAL).open("rb") as journal:
            plan = json.loads(next(line for line in journal if line.strip()))["plan"]
        seed = re.compile(rb"\b%d\b" % plan["seed"])
        if file.name == WORKBOOK:
            return _is_unedited_workbook(file, seed)
        data = file.read_bytes()
        if file.name == PAGE:
            return b'<table class="ranking">' in data and bool(seed.search(data))
        record = json.loads(data)
        return bool(record["game"] == plan["game"] and set(record["bots"]) <= set(plan["bots"]))
    except (OSError, ValueError, LookupError, TypeError, StopIteration, zipfile.BadZipFile):
        return False


def _is_unedited_workbook(file: Path, seed: re.Pattern[bytes]) -> bool:
    with zipfile.ZipFile(file) as book:
        made_and_saved = re.findall(rb'W3CDTF">([^<]+)', book.read("docProps/core.xml"))
        method = book.read("xl/worksheets/sheet4.xml")
    return len(set(made_and_saved)) == 1 and b"inlineStr" in method and bool(seed.search(method))
