"""How far a pupil has come. The device or the learning platform keeps it: see docs/reference/formats.md."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from bitdeck import catalog
from bitdeck.classroom.activity import LESSON
from bitdeck.core.gates import Gate
from bitdeck.homework.assignment import BadHomework, Homework, Part
from bitdeck.homework.earlier import upgraded
from bitdeck.homework.tally import TALLY, Tally
from bitdeck.learner import counting
from bitdeck.learner.counting import Try
from bitdeck.learner.file import LONGEST_WORK
from bitdeck.learner.progress import Go, Progress, Skill, further
from bitdeck.learner.reading import BadProgress, by, many, name, plain, read_progress, written
from bitdeck.packing import DAMAGED, packed, unpacked
from bitdeck.text import _
from bitdeck.tutor.own import own_exercise
from bitdeck.tutor.puzzles import Puzzles
from bitdeck.tutor.work import Work

FORMAT = 2
# So that the fullest work fits into what a learning platform keeps.
MOST_GOES, MOST_TALLIES = 16, 50


def misconceptions() -> dict[str, str]:
    """The title of each, by names like `binary.addition`."""
    return {
        f"{game.name}.{name}": f"{game.title}: {_(each.title)}"
        for game in catalog.games()
        if game.teaching
        for name, each in game.teaching.questions.MISCONCEPTIONS.items()
    }


@dataclass
class Standing:
    """It holds counts and odds, and no answers, so it does not grow with the time spent."""

    homework: Homework
    tallies: dict[str, Tally] = field(default_factory=dict)  # by part's key, also of parts that are gone
    progress: Progress = field(default_factory=Progress)
    found: set[str] = field(default_factory=set)  # the misconceptions ever named, like `binary.addition`
    was_damaged: bool = False
    who: str = ""  # made up when the work is first kept. It tells a teacher's two Annas apart

    @classmethod
    def read(cls, homework: Homework, *copies: str, part_names: Sequence[str] = ()) -> Self:
        """All copies as one. `part_names` are those of the homework that work of format 1 was done on."""
        standing = cls(homework)
        for copy in filter(None, copies):
            try:
                version, facts = unpacked(copy, LONGEST_WORK)
                if version > FORMAT:
                    raise BadHomework(_("A later Bitdeck has stored this. Reload the page."))
                standing._merge(*facts if version == FORMAT else upgraded(homework, part_names, *facts))
            except BadHomework:
                raise
            except (*DAMAGED, BadProgress):
                standing.was_damaged = True
        standing.was_damaged &= not standing.tallies
        return standing

    def _merge(self, tallies: Any, progress: Any, found: Any, who: Any = "") -> None:
        tallies, progress, found = by(name, TALLY)(tallies), read_progress(progress), many(set, name)(found)
        self.merge(Standing(self.homework, tallies, found=found, who=name(who)))
        self.progress.merge(progress)

    def merge(self, other: "Standing") -> None:
        """All that a teacher sees of another copy."""
        self.tallies = further(self.tallies, other.tallies, Tally.merged)
        self.found |= other.found
        self.who = max(self.who, other.who)

    @property
    def kept(self) -> str:
        self.progress.forget_old_goes(MOST_GOES)
        # The tallies count what is solved, so the progress need not.
        needed = Progress(skills=self.progress.skills, beliefs=self.progress.beliefs, goes=self.progress.goes)
        needed.origin = ""
        keys = sorted(self.tallies, key=lambda key: (key not in self.homework.part_keys, key))[:MOST_TALLIES]
        self.who = self.who or secrets.token_urlsafe(4)
        tallies = {key: self.tallies[key] for key in keys}
        return packed(FORMAT, tallies, written(needed), plain(self.found), self.who)

    @property
    def parts(self) -> list[tuple[Part, Tally]]:
        return [
            (part, self.tallies.get(key, Tally()).fitted(part))
            for part, key in zip(self.homework.parts, self.homework.part_keys, strict=True)
        ]

    def _set(self, index: int, tally: Tally) -> None:
        self.tallies[self.homework.part_keys[index]] = tally

    @property
    def complete(self) -> bool:
        return all(tally.complete for _part, tally in self.parts)

    @property
    def _scored(self) -> list[Tally]:
        """Games count only if there is nothing else."""
        parts = self.parts
        return [tally for part, tally in parts if not part.activity.at_tables] or [each[1] for each in parts]

    @property
    def score(self) -> int:
        """As a percentage of all that is asked."""
        return int(100 * sum(each.points for each in self._scored) // sum(each.size for each in self._scored))

    @property
    def score_so_far(self) -> int | None:
        """As a percentage of what is done. None until something is."""
        done = sum(each.counted for each in self._scored)
        return int(100 * sum(each.points for each in self._scored) // done) if done else None

    @property
    def misconceptions(self) -> list[str]:
        return [title for key, title in misconceptions().items() if key in self.found] if self.found else []

    def is_open(self, index: int) -> bool:
        """Whether more can be done in a part. Further puzzles make up for those with a slip."""
        part, tally = self.parts[index]
        return not tally.complete or (part.kind is not None and tally.right < tally.size)

    def _begin(self, part: Part) -> None:
        if part.kind:
            self.progress.skills.setdefault(f"{part.activity.game}.{part.kind}", Skill(self.homework.level))

    def next_task(self, index: int, puzzles: Puzzles) -> str | None:
        """None for games, and once nothing more can be done."""
        part, tally = self.parts[index]
        game, gates = part.activity.game, tuple(map(Gate, part.activity.gates))
        if part.activity.at_tables or not self.is_open(index):
            return None
        if part.activity.task:
            return part.activity.task
        if not part.kind:
            return f"{game}.{part.activity.chapter.name}.{tally.done + 1}"
        self._begin(part)
        puzzle = counting.next_puzzle(self.progress, puzzles, game, part.activity.topic, gates)
        counting.set_anew(self.progress, puzzle)
        return puzzle.link

    def count(self, index: int, tried: Try) -> None:
        """Only a try at the task that is due in this part."""
        if not (tried.work and self._is_due(index, tried.work)):
            return
        self._begin(part := self.homework.parts[index])
        # The same exercise may be set twice, and then it counts again.
        if part.activity.own and self.progress.goes.get(task := counting.name_of(tried.work), Go()).solved:
            del self.progress.goes[task]
        if go := counting.count(self.progress, tried).go:
            self._set(index, self.parts[index][1].after(go))
        self.found |= {f"{game}.{found}" for game, found in self.progress.diagnoses.items()}

    def _is_due(self, index: int, work: Work) -> bool:
        part, tally = self.parts[index]
        activity = part.activity
        if activity.own:
            return self.is_open(index) and own_exercise(work.linked) == activity.own
        if activity.at_tables or work.game != activity.game or not self.is_open(index):
            return False
        if activity.activity != LESSON:
            return work.puzzle == part.kind
        return (work.chapter and work.chapter.name, work.step) == (activity.chapter.name, tally.done + 1)

    def sit_down(self, index: int, table: str) -> None:
        """Note the table of the game at hand. The one that has just been counted does not count again."""
        part, tally = self.parts[index]
        if part.activity.at_tables and not tally.complete and table != tally.at_hand.table:
            self._set(index, tally.at_table(table))

    def count_game(self, index: int) -> None:
        self._set(index, self.parts[index][1].after(Go(solved=True)))
