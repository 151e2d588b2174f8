"""What a lesson file says that homework has no place for."""

from bitdeck.classroom.activity import TALK
from bitdeck.classroom.plans import Plan
from bitdeck.homework.assignment import LONGEST_TITLE
from bitdeck.text import _, quoted


def left_out(plan: Plan) -> list[str]:
    """A line for the top of the file, if it loses anything, and one for each step that does."""
    top = {"aims": plan.aims, "worksheet": plan.worksheet}
    keys = [key for key, said in top.items() if said]
    lines = [_("At the top") + ": " + ", ".join(keys)] if keys else []
    if len(plan.title) > LONGEST_TITLE:
        lines.append(_("The end of the title: {words}", words=quoted(plan.title[LONGEST_TITLE:])))
    for number, step in enumerate(plan.steps, start=1):
        own = step.activity.own
        texts = {
            "title": not (own and own.title == step.title),
            "notes": step.notes,
            "questions": step.questions,
            "answers": step.answers,
        }
        keys = [key for key, said in texts.items() if said]
        lost = _("all of it, since it is a talk") if step.activity.activity == TALK else ", ".join(keys)
        if lost:
            lines.append(
                _("Step {number}, {title}", number=number, title=quoted(step.title, 60)) + f": {lost}"
            )
    return lines
