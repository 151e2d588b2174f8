"""Hand-ins of a made-up class, and the ways in which they reach a teacher."""

import zipfile
from io import BytesIO
from random import Random

from bitdeck.homework.assignment import Homework
from bitdeck.homework.hand_in import HandedWork, message
from bitdeck.homework.standing import Standing
from bitdeck.homework.tally import Tally

ROOT = "https://school.test/bitdeck/#/"
PUZZLES = {"activity": "puzzles", "game": "binary", "topic": "work", "count": 4}
HOMEWORK = Homework.read("7b", [PUZZLES, {"activity": "games", "game": "digit"}])


def text_of(name, done=0, right=0, who="a", games=0, found=()):
    tallies = dict(
        zip(HOMEWORK.part_keys, [Tally(done, right, done, 4), Tally(*[games] * 3, 1)], strict=True)
    )
    standing = Standing(HOMEWORK, tallies, found=set(found), who=who)
    return message(HandedWork(name, standing), ROOT, HOMEWORK.title, "Some of it is done.").text


def whole_class(homework, size, root=ROOT):
    rng = Random(size)
    for number in range(size):
        standing = Standing(homework, who=rng.randbytes(3).hex())
        for key, part in zip(homework.part_keys, homework.parts, strict=True):
            done = min(rng.randint(0, 2 * part.size), part.size)
            standing.tallies[key] = Tally(done, rng.randint(done // 2, done), done, part.size)
        yield message(HandedWork(f"Pupil {number + 1}", standing), root, homework.title)


def wrapped(text, width=72, quote=""):
    lines = [line[at : at + width] for line in text.splitlines() for at in range(0, len(line) or 1, width)]
    return "".join(f"{quote}{line}\r\n" for line in lines)


def zipped(files):
    with zipfile.ZipFile(written := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return written.getvalue()
