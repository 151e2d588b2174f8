"""Which misconception, if any, explains a learner's answers.

Each answer updates the odds of a few stories by Bayes' rule: the learner is sound and slips now and then,
is lost and half guesses, or is sound but for one misconception.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bitdeck.plugin.teaching import Choice

SOUND, LOST = "sound", "lost"
SLIPS = {SOUND: 0.1, LOST: 0.5}  # with a misconception, as often as without
AT_FIRST = {SOUND: 0.6, LOST: 0.15}  # the misconceptions share the rest
CHANGE = 0.01  # the chance that any answer comes from a changed mind
SURE, GONE = 0.9, 0.005
DOUBTED = 0.1  # of the odds at first: below that, earlier signs no longer count
FEWEST_SIGNS = 3


def verdict(right: bool, seems_right: Mapping[str, bool], topic: str) -> tuple[Choice, str]:
    """A try with too many possible answers to list, such as a truth table, as a choice and its answer.

    `seems_right` says of each misconception whether it leads to this try. Three answers are told apart: a
    right one, this wrong one and any other. So a slip that happens to look like a misconception is taken to
    be as likely as among three answers, not among hundreds, and one such slip proves little.
    """
    answer, opposite = ("right", "wrong") if right else ("wrong", "right")
    believed = {name: frozenset([answer if seems else opposite]) for name, seems in seems_right.items()}
    return Choice(frozenset(["right", "wrong", "other"]), frozenset(["right"]), believed, topic), answer


def _chance(answer: str, choice: Choice, believed: frozenset[str], slips: float) -> float:
    others = choice.answers - believed
    if not (believed and others):
        return 1 / len(choice.answers)
    return (1 - slips) / len(believed) if answer in believed else slips / len(others)


@dataclass(frozen=True)
class Beliefs:
    """What is believed of one learner in one game."""

    odds: Mapping[str, float] = field(default_factory=dict)
    signs: Mapping[str, int] = field(default_factory=dict)  # wrong answers that a misconception explains
    answers: int = 0  # that all this rests on

    @property
    def weight(self) -> tuple[int, int]:
        """Of two beliefs about one learner, the one with more weight holds."""
        return self.answers, sum(self.signs.values())

    @property
    def diagnosis(self) -> str | None:
        sure = (
            name for name, signs in self.signs.items() if signs >= FEWEST_SIGNS and self.odds[name] >= SURE
        )
        return next(sure, None)

    def suspicion(self, misconception: str) -> float:
        return self.odds.get(misconception, 0.05)

    def is_past(self, misconception: str) -> bool:
        return self.suspicion(misconception) < GONE

    def after(self, choice: Choice, answer: str) -> "Beliefs":
        if not choice.believed:
            return self
        at_first = AT_FIRST | dict.fromkeys(
            choice.believed, (1 - sum(AT_FIRST.values())) / len(choice.believed)
        )
        chances = {name: _chance(answer, choice, choice.right, slips) for name, slips in SLIPS.items()}
        for name, believed in choice.believed.items():
            chances[name] = _chance(answer, choice, believed, SLIPS[SOUND])
            # A liking for some of the right answers is no sign of anything.
            if answer in choice.right:
                chances[name] = min(chances[name], chances[SOUND])
        odds = {
            name: ((1 - CHANGE) * self.odds.get(name, first) + CHANGE * first) * chances[name]
            for name, first in at_first.items()
        }
        odds = {name: each / sum(odds.values()) for name, each in odds.items()}
        signs = {
            name: self.signs.get(name, 0) + (answer in believed - choice.right)
            for name, believed in choice.believed.items()
            if odds[name] > DOUBTED * at_first[name]
        }
        return Beliefs({name: round(each, 6) for name, each in odds.items()}, signs, self.answers + 1)
