"""`bitdeck`, with its deals, lots and puzzles drawn from the file `seed` in its working folder.

The product lets nobody choose a seed, so the browser tests run it through this script.
"""

import runpy
import secrets
from pathlib import Path
from random import Random

from bitdeck.tables import table
from bitdeck.tutor.puzzles import Puzzles


def seed():
    return Path("seed").read_text()


def starting_anew_with_each_seed(make_puzzle):
    def make(puzzles, *wanted):
        if getattr(puzzles, "seed", None) != seed():
            puzzles.__init__(Random(seed()))
            puzzles.seed = seed()
        return make_puzzle(puzzles, *wanted)

    return make


if __name__ == "__main__":
    secrets.token_hex = lambda size=32: Random(seed()).randbytes(size).hex()
    table.SystemRandom = lambda: Random(seed())
    Puzzles.next = starting_anew_with_each_seed(Puzzles.next)
    Puzzles.practice = starting_anew_with_each_seed(Puzzles.practice)
    runpy.run_module("bitdeck", run_name="__main__")
