"""A pupil's work of format 1, in the terms of format 2."""

from collections.abc import Sequence
from typing import Any

from bitdeck.homework.assignment import Homework, Part
from bitdeck.learner.earlier import LENGTHS

RIGHT_PER_LEVEL, TOP_LEVEL = 3, 3


def _size_then(part: Part) -> int:
    if part.kind or part.activity.at_tables:
        return part.size
    return LENGTHS.get(f"{part.activity.game}.{part.activity.chapter.name}", part.size)


def upgraded(homework: Homework, part_names: Sequence[str], key: str, *facts: Any) -> list[Any]:
    """That format tells its parts by their place, and its homework by a key that the title changes too.

    After a correction, only a learning platform still knows which parts they were: `part_names`.
    """
    tallies, beliefs, found, last_solved = facts
    names = [part.name for part in homework.parts] if key == homework.key else part_names
    old = list(zip(names, tallies, strict=key == homework.key))
    new, levels = {}, {}
    for part, part_key in zip(homework.parts, homework.part_keys, strict=True):
        if same := next((each for each in old if each[0] == part.name), None):
            old.remove(same)
            done, right, slipped, table = same[1]
            # It did not note who was shown a solution, so every slip scores its half.
            new[part_key] = [done, right, done, _size_then(part), [done, slipped, False, table]]
            if part.kind:
                levels[f"{part.activity.game}.{part.kind}"] = min(1 + right // RIGHT_PER_LEVEL, TOP_LEVEL)
    if not new:
        return [{}, {}, []]
    minds = {game: {"odds": odds, "signs": signs} for game, (odds, signs) in beliefs.items()}
    progress = {"levels": levels, "minds": minds, "finished": [f"{last_solved:08x}"]}
    return [new, progress, [f"{game}.{name}" for game, name in found]]
