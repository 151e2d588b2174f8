"""Whatever happens in a class, in any order, its results stay true and its activities end."""

from collections import Counter

import pytest

from bitdeck import codes
from bitdeck.classroom import absence
from bitdeck.classroom.ranking import ranking
from tests.classroom.simulated import QUICK

pytestmark = pytest.mark.slow
ACTIVITIES = [
    {"activity": "tournament", **QUICK},
    {"activity": "lesson", "game": "binary", "topic": "first"},
    {"activity": "games", "game": "digit", "options": {"players": 3}},
    {"activity": "talk"},
    {"activity": "tournament", "game": "digit", "options": {"variant": "solitaire"}},
    {"activity": "puzzles", "game": "binary", "topic": "work"},
    {"activity": "games", **QUICK},
]


class Happenings:
    def __init__(self, lesson):
        self.lesson, self.rng = lesson, lesson.rng
        self.removed, self.worked, self.answers, self.results = set(), set(), Counter(), {}

    def someone(self):
        return self.rng.choice(list(self.lesson.room.pupils.values()))

    def join(self):
        self.lesson.join()

    def sleep(self):
        self.lesson.sleep(*self.rng.sample(self.lesson.devices, 2))

    def wake(self):
        self.lesson.wake(self.rng.choice(self.lesson.devices))

    def wait(self):
        self.lesson.wait(self.rng.choice([2, 10, 40, 70]), step=10)

    def play(self):
        self.lesson.play(self.rng.choice([1, 4, 30]))

    def answer(self):
        room = self.lesson.room
        for device in self.lesson.awake[-2:]:
            if pupil := room.pupil_with(codes.hashed(device)):
                self.lesson.answer(device, f"binary.first.{self.rng.choice([1, 3])}", "0000")
                self.answers[pupil.number] += 1

    def change_device(self):
        pupil = self.someone()
        self.lesson.join()
        self.lesson.wait(self.rng.choice([1, 10]))
        self.lesson.teach(lambda room: room.readmit(pupil.number, room.joined))

    def return_on_another_device(self):
        pupil = self.someone()
        self.lesson.knock(returning=True)
        self.lesson.wait(self.rng.choice([1, 10]))
        self.lesson.teach(lambda room: room.readmit(pupil.number, room.joined))

    def let_bot_play(self):
        number = self.someone().number
        self.lesson.teach(lambda room: room.game_of(number) and absence.let_bot_play(room, number))

    def readmit_anybody(self):
        numbers = self.someone().number, self.someone().number
        self.lesson.teach(lambda room: room.readmit(*numbers))

    def remove(self):
        self.lesson.join()
        self.removed.add(number := self.someone().number)
        self.lesson.teach(lambda room: room.remove(number))

    def pause(self):
        self.lesson.pause(self.rng.random() < 0.4)

    def restart(self):
        self.lesson.restart()

    def check(self):
        lesson, room = self.lesson, self.lesson.room
        sittings = lesson.sittings()
        results = {each.table: each.results for each in sittings if each.results}
        assert results.items() >= self.results.items()
        self.results = results

        played = Counter(
            (each.round, pupil)
            for each in sittings
            for seat, pupil in enumerate(each.pupils)
            if pupil and each.results and seat not in lesson.bots_moved[each.table]
        )
        ranks = ranking(room.sittings, room.pupils)
        assert all(
            rank.pupil in room.pupils and rank.games <= played[room.round, rank.pupil] for rank in ranks
        )
        assert [rank.place for rank in ranks] == [
            1 + sum((other.games, other.percent) > (rank.games, rank.percent) for other in ranks)
            for rank in ranks
        ]

        assert self.worked - self.removed <= room.pupils.keys()
        self.worked |= room.pupils.keys() & {
            *+self.answers,
            *(n for each in sittings for n in each.own_results()),
        }
        assert {row.number for row in lesson.notes().pupils if row.tried_at} == {
            *+self.answers
        } - self.removed
        seated = Counter((each.leg, pupil) for each in room.sittings for pupil in each.pupils if pupil)
        assert max(seated.values(), default=1) == 1

    def see_it_end(self):
        """It takes one pupil who is awake."""
        lesson = self.lesson
        lesson.pause(False)
        lesson.join()
        lesson.wait(20, step=10)
        lesson.play_out()
        for each in lesson.room.sittings:
            assert each.results or each.table not in lesson.finished or not lesson.room.pupils_at(each)
            assert {*each.stand_ins} >= lesson.bots_moved[each.table] & lesson.room.pupils_at(each).keys()


@pytest.mark.parametrize("seed", range(len(ACTIVITIES)))
def test_anything_may_happen(lesson, seed):
    lesson.rng.seed(seed)
    happenings = Happenings(lesson)
    common, rare = (
        "sleep wait wait play",
        "join wake answer change_device return_on_another_device readmit_anybody let_bot_play "
        "remove pause restart",
    )
    lesson.join(5)
    for activity in (ACTIVITIES[seed], ACTIVITIES[0]):
        lesson.begin(**activity)
        for name in lesson.rng.choices(2 * common.split() + rare.split(), k=25):
            getattr(happenings, name)()
            happenings.check()
        happenings.see_it_end()
        happenings.check()
    assert happenings.results
