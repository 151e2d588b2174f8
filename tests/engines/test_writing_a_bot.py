"""Each engine has its own idea of what a worker inherits from a sandboxed frame."""

import json

from tests.engines.visitor import Visitor
from tests.support.editor import CURIOUS, REACHED_NOTHING, STORE_WORK, noting_host
from tests.support.server import eventually
from tests.support.site import PATH


def test_a_bot_plays_and_reaches_nothing(engine, www):
    with noting_host(www) as (port, asked):
        site = f"http://127.0.0.1:{port}/{PATH}/"
        student = Visitor(*engine, f"{site}#/").go("bot/binary")

        def play():
            student.click("#play:enabled:not([hidden])")
            student.wait(":is(#result, #fault):not([hidden]), #mistake:not(:empty)")
            return student.read("#outcome > :not([hidden], :empty)").strip()

        assert "gegen Nibble" in play()
        assert student.run(f"return {STORE_WORK}")
        code = json.dumps(CURIOUS.replace("HOME", f"{site}manifest.json"))
        student.run(f"localStorage['bitdeck@/{PATH}/:bot-code:digit'] = arguments[0]", code)
        student.go("bot/digit")
        assert REACHED_NOTHING in eventually(lambda: "left 0" in (said := play()) and said, 90)
        assert not [path for path in asked if "manifest.json?" in path]
