"""300 hand-ins, pasted as one quoted thread: on the site in Chromium, and in plain Python."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from common import report

from bitdeck.classroom.ready import ready_plans
from bitdeck.homework.assignment import Homework
from bitdeck.homework.finding import Found
from bitdeck.homework.results import sorted_out
from tests.support.browser import HOST, TABLET, chromium
from tests.support.hand_ins import whole_class, wrapped
from tests.support.site import PATH, SiteDevice, built, plain_host

PUPILS, MOST_SECONDS = 300, 2
PASTE = """async ([text, rows]) => {
  const began = performance.now();
  document.querySelector("#pasted").value = text;
  document.querySelector("#pasting").requestSubmit();
  while (document.querySelectorAll(".scores tbody tr").length < rows)
    await new Promise((go) => setTimeout(go, 20));
  document.body.getBoundingClientRect();
  return (performance.now() - began) / 1000;
}"""


def renderers_seconds():
    """The page and its worker run in these processes."""
    ours = psutil.Process().children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in ours if "--type=renderer" in " ".join(each.cmdline()))


def figures(www):
    homework = Homework.of_plan(ready_plans()["and-or"])
    thread = "".join(
        wrapped(f"Hello!\n{each.text}\nBye", quote="> ") for each in whole_class(homework, PUPILS)
    )
    began = time.process_time()
    (found := Found()).add("", thread.encode())
    assert len(sorted_out(found.hand_ins)[0].facts()) == PUPILS
    plain = time.process_time() - began
    with plain_host(www) as port, chromium() as browser:
        teacher = SiteDevice(browser, f"http://{HOST}:{port}/{PATH}/", size=TABLET).go("teach").go("collect")
        began = renderers_seconds()
        waited = teacher.page.evaluate(PASTE, [thread, PUPILS])
        used = renderers_seconds() - began
    line = f"{PUPILS} hand-ins of {len(homework.parts)} parts on the site: {used:.2f} s of processor time"
    return [
        (f"{line}, {used / plain:.1f} × plain Python's; {waited:.2f} s by the clock", used < MOST_SECONDS)
    ]


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        report(figures(built(Path(folder))))
