"""Twenty games of each example bot against Nibble, in Chromium, against the same games in this Python.

The times are processor time, of all the browser's processes together, so they leave out the network.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from common import BITDECK, report

from bitdeck import catalog
from bitdeck.web.editor.trial import Trial
from tests.support.browser import HOST, chromium
from tests.support.editor import Student
from tests.support.site import plain_host

GOAL_SECONDS = 10


def browser_seconds():
    processes = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
    return sum(sum(each.cpu_times()[:4]) for each in processes)


def native_seconds(game, code, folder):
    request = {"task": "match", "game": game, "options": {}, "lang": "en", "code": code}
    began = time.process_time()
    Trial(folder, len).serve(json.dumps(request | {"opponent": "greedy", "games": 20, "seed": "1"}))
    return time.process_time() - began


def figure(browser, root, game, folder):
    student = Student(browser, root)
    student.go("learn")  # The site's own Python starts first, as on any page.
    began = browser_seconds()
    code = student.open(game).saved().decode()
    student.run("raise Exception")  # This ends as soon as the student's Python has started.
    started = browser_seconds()
    assert "Score" in student.run(code)
    seconds, native = browser_seconds() - started, native_seconds(game, code, folder)
    student.context.close()
    line = (
        f"{game}: 20 games in {seconds:.1f} s (goal {GOAL_SECONDS}), {seconds / native:.1f} × this Python's"
    )
    return f"{line}; the page's start {started - began:.1f} s", seconds < GOAL_SECONDS


def main(site=None):
    """`site` is one that has been built already."""
    with TemporaryDirectory() as folder:
        if not site:
            subprocess.run([*BITDECK, "site", "--out", site := Path(folder, "site")], check=True)
        with plain_host(site) as port, chromium() as browser:
            figures = [figure(browser, f"http://{HOST}:{port}/", game, folder) for game in catalog.names()]
    report(figures)


if __name__ == "__main__":
    main(*sys.argv[1:])
