"""A learner's progress as a file, with their homework. The format is in docs/reference/formats.md."""

import json
from typing import Any

from bitdeck.learner.progress import Progress
from bitdeck.learner.reading import DAMAGED, BadProgress, by, damaged_at, many, name, read_progress, written
from bitdeck.plugin.teaching import require
from bitdeck.text import _

KIND = "progress"
MOST_BYTES, LONGEST_WORK = 512 * 1024, 4096

# By a homework's key: the pupil's `name`, and the `copies` of their work, each as the homework keeps it.
HomeworkDone = dict[str, dict[str, Any]]


def _text(value: Any) -> str:
    require(len(value.encode()) <= LONGEST_WORK)
    return str(value)


def _homework(given: Any) -> HomeworkDone:
    shape = by(name, lambda each: {"name": _text(each["name"]), "copies": many(list, _text)(each["copies"])})
    try:
        return dict(shape(given))
    except DAMAGED as error:
        raise damaged_at("homework") from error


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise BadProgress(_("This is too large: saved progress has at most 512 KiB."))


def as_file(progress: Progress, homework: HomeworkDone) -> dict[str, Any]:
    return {"bitdeck": KIND} | written(progress) | {"homework": _homework(homework)}


def read_file(data: bytes) -> tuple[Progress, HomeworkDone]:
    """Raises BadProgress."""
    check_size(len(data))
    try:
        found = json.loads(data)
    except DAMAGED as error:
        raise BadProgress(_("This file is damaged or cut off, or it is no saved progress.")) from error
    if not isinstance(found, dict) or found.pop("bitdeck", None) != KIND:
        raise BadProgress(_("This file holds no saved progress."))
    homework = found.pop("homework", {})
    return read_progress(found), _homework(homework)
