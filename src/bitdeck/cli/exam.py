"""`bitdeck test`."""

from typing import Annotated

import typer

from bitdeck import text
from bitdeck.cli.homework import lesson_file
from bitdeck.cli.printing import Ink, Lang, Out, Own, Paper, Symbols, Title, print_order
from bitdeck.printing.exam import tasks_from
from bitdeck.printing.options import ExamOptions
from bitdeck.printing.order import Order, new_exam_number
from bitdeck.text import _

HELP = _("A test in versions A and B, and its key, as two PDFs.")


def exam(
    lessons: Annotated[
        list[str],
        typer.Argument(metavar="LESSON...", help=_("A lesson file, or the name of a ready lesson.")),
    ],
    out: Out,
    length: Annotated[str, typer.Option(metavar="N", help=_("Tasks from each lesson"))] = "2",
    seed: Annotated[str, typer.Option(metavar="NUMBER", help=_("Test number"))] = "",
    paper: Paper = "a4",
    lang: Lang = "",
    style: Symbols = "",
    ink: Ink = "colour",
    title: Title = "",
    own: Own = None,
) -> None:
    from bitdeck.classroom.plans import read_plan, text_of

    plans = [read_plan(text_of(lesson_file(lesson, text.language()))) for lesson in lessons]
    number = seed or new_exam_number()
    # The key first, so that there is never a test without one.
    for part, file in ("key", out.parent / f"{out.stem}-key.pdf"), ("exercises", out):
        how = ExamOptions.from_link({"paper": paper, "ink": ink, "length": length, "part": part})
        tasks = tasks_from([plan.sheet_exercises() for plan in plans], how.length)
        print_order(Order.of_exam(tasks, how, title, number, own or ()), file, lang, style)
