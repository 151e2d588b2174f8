"""Doing tasks, as the routes count them."""

import json

from bitdeck.learner import stars
from bitdeck.learner.counting import Try, count
from bitdeck.learner.file import as_file, read_file
from bitdeck.tutor.tasks import work_on
from tests.support.tasks import solution, tries


def tries_at(reference, slips=0, hint=False, **how):
    """Those that solve a task, after a hint or so many wrong ones."""
    work = work_on(reference)
    if hint:
        yield Try(False, work=work, hint=True, **how)
    for move in [*(tries(work)[1][:slips][::-1] if slips else ()), *solution(reference)]:
        work, outcome = work.tried(move)
        if outcome.right is not None:
            yield Try(outcome.right, outcome.evidence, work, **how)


def do(progress, *references, **how):
    for reference in references:
        for tried in tries_at(reference, **how):
            count(progress, tried)
    return progress


def saved(progress):
    return json.dumps(as_file(progress, {})).encode()


def carried(progress):
    """Through a file."""
    return read_file(saved(progress))[0]


def stars_of(progress):
    return {address: each.stars for address, each in stars.earned(progress).items()}
