"""A learner's devices and all that can happen to them, on a real database and in a browser's storage."""

import asyncio
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial
from itertools import permutations
from random import Random

import pytest

from bitdeck.learner import stars
from bitdeck.learner.counting import FinishedGame, count, count_game, next_puzzle, set_anew
from bitdeck.learner.progress import Progress
from bitdeck.learner.store import key_of
from bitdeck.problems import Problem
from bitdeck.site.stores import BrowserLearner
from bitdeck.storage.database import Database
from bitdeck.storage.learners import SqlLearners
from bitdeck.tutor.puzzles import Puzzles
from tests.site.test_stores import Storage
from tests.support.progress import carried, do, stars_of, tries_at
from tests.support.tasks import some_puzzles

pytestmark = pytest.mark.slow
KINDS = [("digitalo", "term"), ("digitalo", "read"), ("binary", "work")]
PUZZLES = Puzzles(Random(0))


@dataclass
class Truth:
    """What a learner has really done, kept apart from the code under test."""

    solved: set = field(default_factory=set)  # of (kind, a number for each puzzle that was set)
    days: set = field(default_factory=set)
    stars: Counter = field(default_factory=Counter)

    def add(self, other):
        self.solved, self.days, self.stars = (
            self.solved | other.solved,
            self.days | other.days,
            self.stars | other.stars,
        )


@dataclass
class Device:
    store: object
    keys: list  # all that it has had since it was last erased, the present one last
    truth: Truth


class History:
    def __init__(self, rng, stores, monkeypatch):
        self.rng, self.stores, self.monkeypatch = rng, stores, monkeypatch
        self.day, self.files, self.set_so_far, self.steps_of = date(2027, 1, 1), [], 0, stars.steps_of

    async def begin(self):
        self.devices = [Device(store, [key_of(await store.create())], Truth()) for store in self.stores]

    async def change(self, device, how=deepcopy):
        return await device.store.change(self.rng.choice(device.keys), how)

    async def send(self, device, tries, two_tabs):
        for tried in tries:
            await asyncio.gather(
                *(self.change(device, partial(count, tried=tried)) for _tab in range(1 + two_tabs))
            )

    async def set_puzzle(self, device, game, kind):
        puzzle = next_puzzle(await self.change(device), PUZZLES, game, kind)
        await self.change(device, partial(set_anew, puzzle=puzzle))
        self.set_so_far += 1
        device.truth.solved.add((f"{game}.{kind}", self.set_so_far))
        return puzzle.link

    def how(self):
        return {"slips": self.rng.choice([0, 0, 2]), "hint": self.rng.random() < 0.4}

    async def puzzle(self, device):
        link = await self.set_puzzle(device, *self.rng.choice(KINDS))
        for _again in range(self.rng.choice([1, 2])):
            await self.send(device, tries_at(link, **self.how()), self.rng.random() < 0.5)

    async def lesson(self, device):
        for step in self.rng.sample([1, 2, 3, 4], 3):
            await self.send(device, tries_at(f"digitalo.target.{step}", **self.how()), False)

    async def daily_over_midnight(self, device):
        hint, *rest = tries_at(await self.set_puzzle(device, "binary", "work"), hint=True)
        await self.send(device, [hint._replace(day=self.day), *rest], False)
        device.truth.days.add(str(self.day))
        self.day += timedelta(1)

    async def win(self, device):
        finished = FinishedGame("binary", [self.rng.choice(["random", "strong", "master"])])
        await self.change(device, partial(count_game, finished=finished))

    async def merge(self, device):
        other = self.rng.choice([each for each in self.devices if each.store is device.store])
        await device.store.join(device.keys[-1], other.keys[-1])
        keys, truths = [*device.keys, *other.keys], (device.truth, other.truth)
        other.truth.add(device.truth)
        for each in [each for each in self.devices if any(each.truth is truth for truth in truths)]:
            each.keys, each.truth = list(dict.fromkeys(keys)), other.truth

    async def save(self, device):
        self.files.append((carried(await self.change(device)), deepcopy(device.truth)))

    async def load(self, device):
        for progress, truth in self.rng.sample(self.files, min(len(self.files), 2)):
            await self.change(device, partial(Progress.merge, other=progress))
            device.truth.add(truth)

    async def erase(self, device):
        keys, truth = device.keys, device.truth
        await device.store.erase(self.rng.choice(keys))
        for key in keys:
            try:
                assert await device.store.change(key, deepcopy) == Progress()
            except Problem as problem:
                assert problem.code == "no_such_learner"  # noqa: PT017
        for each in [each for each in self.devices if each.truth is truth]:
            each.keys, each.truth = [key_of(await each.store.create())], Truth()

    async def change_lessons(self, _device):
        length = self.rng.choice([2, 4, 6])
        self.monkeypatch.setattr(stars, "steps_of", lambda lesson: (list(self.steps_of(lesson)) * 2)[:length])

    async def check(self, device):
        progress, truth = await self.change(device), device.truth
        assert progress.solved == Counter(kind for kind, _number in truth.solved), "each puzzle counts once"
        assert set(progress.daily_puzzles) == truth.days
        assert Counter(stars_of(progress)) >= truth.stars, "no star is lost"
        truth.stars = Counter(stars_of(progress))

    async def right_work_leads_on(self, device):
        game, kind = self.rng.choice(KINDS)
        for _puzzle in range(6):
            await self.send(device, tries_at(await self.set_puzzle(device, game, kind)), False)
        assert stars_of(await self.change(device))[f"puzzles/{game}/{kind}"] == 3

    async def run(self, length):
        await self.begin()
        steps = (
            "puzzle puzzle puzzle lesson lesson daily_over_midnight win merge save load erase change_lessons"
        )
        for step in [*self.rng.choices(steps.split(), k=length), "right_work_leads_on"]:
            await getattr(self, step)(self.rng.choice(self.devices))
            for device in self.devices:
                await self.check(device)


@pytest.mark.parametrize("seed", range(3))
def test_any_history(database, seed, monkeypatch):
    server = SqlLearners(opened := Database(database))
    stores = [server, server, server, BrowserLearner(Storage())]
    try:
        asyncio.run(History(Random(seed), stores, monkeypatch).run(70))
    finally:
        opened.close()


def test_merging_gives_the_same_in_any_order_and_any_number_of_times():
    links = some_puzzles("binary", "work", 1, 6)
    copies = [
        do(Progress(), "digit.first.1", *links[:2], slips=1, day=date(2027, 1, 1)),
        do(Progress(), "digit.first.2", *links[1:5], day=date(2027, 1, 1)),
        do(Progress(), "binary.bits.1", *links[4:], hint=True),
    ]
    merged = []
    for order in permutations(copies):
        merged.append(Progress())
        for copy in order * 2:
            merged[-1].merge(carried(copy))
    assert all(each == merged[0] for each in merged)
    assert (merged[0].solved, merged[0].steps) == ({"binary.work": 8}, {"digit.first": 2, "binary.bits": 1})
