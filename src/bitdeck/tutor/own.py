"""The link of a teacher's own exercise."""

from bitdeck.course.logic.own.exercise import BadExercise, OwnExercise
from bitdeck.course.logic.own.task import KIND, exercise_in, words_of
from bitdeck.text import _
from bitdeck.tutor.links import LONGEST, AtBench, Linked, link_in, link_to, read_link


def link_of(exercise: OwnExercise) -> str:
    """Its page is `/p/LINK`. Raises unless the link opens again."""
    link = link_to(AtBench(KIND.game, KIND.name, words := words_of(exercise)))
    if len(link) > LONGEST:
        raise BadExercise(_("This is too much for one link. Shorten the sentences or the terms."))
    exercise_in(words)
    return link


def own_exercise(linked: Linked | AtBench) -> OwnExercise | None:
    return exercise_in(linked.words) if isinstance(linked, AtBench) and linked.puzzle == KIND.name else None


def exercise_at(address: str) -> OwnExercise:
    """From its link, or from the whole address as it is copied."""
    if found := own_exercise(read_link(link_in(address))):
        return found
    raise BadExercise(_("This link leads to a puzzle or a position, and not to an exercise of your own."))
