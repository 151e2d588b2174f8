"""Files that are no records, each with words that its message must have."""

import json

GOOD = {
    "format": 1,
    "game": "digitalo",
    "options": {"hand": 1},
    "moves": ["bits 0011", "draw AND1", "draw OR1"],
}


def changed(**changes):
    return json.dumps(GOOD | changes).encode()


BAD = {
    "cut off": (changed()[:-9], "cut off"),
    "cut off in UTF-16": (changed().decode().encode("utf-16")[:-9], "cut off"),
    "empty": (b"", "empty"),
    "only a byte-order mark": (b"\xef\xbb\xbf\r\n", "empty"),
    "not JSON": (b"bits 1101\ndraw OR1\n", "not valid JSON"),
    "a picture": (b"\x89PNG\r\n\x1a\n\xff\xfe", "not JSON"),
    "a list": (b"[1]", "not a Bitdeck record"),
    "too large": (changed(note="x" * 2**21), "2 MiB"),
    "deeply nested": (b"[" * 500_000, "nested too deeply"),
    "nested past the limit": (changed(note=json.loads("[" * 40 + "]" * 40)), "nested too deeply"),
    "a huge number": (b'{"format": ' + b"9" * 9000 + b"}", "too long"),
    "a later format": (b'{"format": 2, "turns": []}', "later format"),
    "saved progress": (b'{"bitdeck": "progress", "format": 2}', "saved progress, not a record"),
    "a format in quotes": (changed(format="1"), "whole number"),
    "too few bits": (changed(moves=["bits 110"]), "looks like bits 0000"),
    "an unknown game": (changed(game="chess"), 'no game "chess"'),
    "an unknown option": (changed(options={"speed": 1}), 'no option "speed"'),
    "an option out of range": (changed(options={"bits": 9}), "2–8"),
    "true for a number": (changed(options={"hand": True}), "hand cannot be"),
    "a number in quotes": (changed(options={"bits": "5"}), "without quotation marks"),
    "a gate twice": (changed(options={"gates": ["OR", "or"]}), "each once"),
    "solitaire for two": (changed(game="digit", options={"variant": "solitaire", "players": 2}), "1 player"),
    "moves that are no texts": (changed(moves=[1]), "list of texts"),
    "a malformed move": (changed(moves=["bits 0011", "hello \ud800"]), 'Move 2, "hello  "'),
    "an illegal move": (changed(moves=[*GOOD["moves"], "lay AND1 1"]), 'Move 4, "lay AND1 1": AND gives 0'),
    "resigning a seat that is not there": (changed(resigned=2), "no seat 2"),
    "resigning among three": (
        changed(game="digit", options={"players": 3}, moves=[], resigned=0),
        "nobody resigns",
    ),
}
