"""The linter that holds the pages to the oldest browsers."""

import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
# Each line, and what must be found in it.
SOURCES = {
    "page.js": {
        "export const rules = new URL(location.href).searchParams.size;": "api.URLSearchParams.size",
        "const { size } = new URLSearchParams();": "api.URLSearchParams.size",
        "new Set().size + new Blob().size;": None,
        "URL.canParse('');": "api.URL.canParse_static",
        "document.querySelector('dialog')?.checkVisibility();": "api.Element.checkVisibility",
        "Object.groupBy([], String);": "javascript.builtins.Object.groupBy",
        "[1].toSorted();": "javascript.builtins.Array.toSorted",
        "requestIdleCallback(close);": "api.Window.requestIdleCallback",
        "addEventListener('scrollend', close);": "api.Element.scrollend_event",
        "document.querySelector(`p:has(b)`);": "css.selectors.has",
    },
    "page.css": {
        "p:is(:has(b)) { color: red }": "css.selectors.has",
        "::backdrop { color: var(--deep) }": "css.selectors.backdrop.inherit_from_originating_element",
        "p { text-decoration: underline 3px }": "css.properties.text-decoration.includes_thickness",
        "p { user-select: none }": "css.properties.user-select",
        "p { -webkit-user-select: none; user-select: none }": None,
        "p { height: 1dvh }": "css.types.length.viewport_percentage_units_dynamic",
        "@supports (height: 1dvh) { p { height: 1dvh } }": None,
        "p { --ink: light-dark(red, tan) }": "css.types.color.light-dark",
        "p { & b { color: red } }": "css.selectors.nesting",
        "p { b { color: red } }": "css.selectors.nesting",
        "@starting-style { p { color: red } }": "css.at-rules.starting-style",
    },
    "page.html": {"<p popover>": "html.global_attributes.popover", "<dialog open>": None},
}


@pytest.mark.npm
def test_it_finds_what_an_old_browser_lacks_and_nothing_else(tmp_path):
    for name, lines in SOURCES.items():
        (tmp_path / name).write_text("\n".join(lines))
    command = ["node", "tools/compat/main.js", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert {line.partition(" is not in ")[0] for line in done.stdout.splitlines()[:-1]} == {
        f"{tmp_path / name}:{number}: {feature}"
        for name, lines in SOURCES.items()
        for number, feature in enumerate(lines.values(), start=1)
        if feature
    }, done.stderr
    assert done.returncode == 1
