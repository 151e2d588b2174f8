"""What a pupil sends to the teacher: their work on a homework, or their game in a class round."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

from bitdeck.deals.played import LONGEST_LINK, Played, tidy_name
from bitdeck.homework.assignment import Homework
from bitdeck.homework.standing import Standing
from bitdeck.homework.tally import TALLY, AtHand
from bitdeck.learner import reading
from bitdeck.packing import packed, read_word
from bitdeck.text import _

FORMAT, KIND = 1, "work"
# A hand-in is found in other text by its link, and a damaged one is named by its first line.
HEADING, LINK = "[Bitdeck]", "collect?in="


# A whole class hands in the same one.
@lru_cache(64)
def _homework(facts: str) -> Homework:
    return Homework.read(*json.loads(facts))


@dataclass(frozen=True)
class HandedWork:
    """It holds the homework too, so the teacher needs nothing else to read it."""

    name: str
    standing: Standing

    @classmethod
    def read(
        cls, _kind: str, name: str, who: str, asked: Any, counts: Any, found: Any, stuck: Any = ()
    ) -> Self:
        homework = _homework(json.dumps(asked))
        tallies = {
            key: TALLY([*each, list(AtHand(each[0], slipped=at in stuck))])
            for at, (key, each) in enumerate(zip(homework.part_keys, counts, strict=True))
        }
        named = reading.many(set, reading.name)(found)
        standing = Standing(homework, tallies, found=named, who=reading.name(who))
        return cls(tidy_name(name), standing)

    @property
    def who(self) -> str:
        return self.standing.who

    @property
    def link(self) -> str:
        homework, counts = self.standing.homework, [tally[:-1] for _part, tally in self.standing.parts]
        found = sorted(self.standing.found)
        stuck = [at for at, (_part, tally) in enumerate(self.standing.parts) if tally.stuck]
        return packed(FORMAT, KIND, self.name, self.who, homework.facts(), counts, found, stuck)


HandIn = HandedWork | Played


def _of_kind(kind: str, *facts: Any) -> HandIn:
    return HandedWork.read(kind, *facts) if kind == KIND else Played.read(kind, *facts)


def read_hand_in(word: str) -> HandIn:
    """Raises BadLink."""
    return read_word(word, LONGEST_LINK, _of_kind)


@dataclass
class Message:
    text: str
    link: str


def message(hand_in: HandIn, root: str, *about: str) -> Message:
    """`root` is the address of a Bitdeck, at which the link adds the hand-in to the teacher's table."""
    link = f"{root}{LINK}{hand_in.link}"
    heading = f"{HEADING} {hand_in.name or _('No name')}"
    return Message("\n".join([heading + f" · {about[0]}", *about[1:], link]), link)
