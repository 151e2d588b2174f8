"""`bitdeck homework`."""

import math
from pathlib import Path
from typing import Annotated

import typer

from bitdeck import text
from bitdeck.cli.flags import one_of
from bitdeck.cli.out_file import write_whole
from bitdeck.cli.printing import Lang, Out
from bitdeck.core.errors import BadOption
from bitdeck.text import _, quoted

HELP = _("A lesson as homework: a SCORM 1.2 package for Moodle, ILIAS or itslearning.")


def lesson_file(lesson: str, language: str) -> bytes:
    from bitdeck.classroom import plans, ready

    if lesson.strip().lower() in ready.ready_plans() and not Path(lesson).is_file():
        with text.speaking(language):
            return ready.ready_plan(lesson)
    try:
        with Path(lesson).open("rb") as file:
            return file.read(plans.MOST_BYTES + 1)
    except OSError as error:
        facts = {"name": quoted(lesson, 200), "known": ", ".join(ready.ready_plans())}
        raise BadOption(
            _("{name} is neither a file that can be read nor a ready lesson: {known}.", **facts)
        ) from error


def homework(
    lesson: Annotated[
        str, typer.Argument(metavar="LESSON", help=_("A lesson file, or the name of a ready lesson."))
    ],
    out: Out,
    lang: Lang = "",
) -> None:
    from bitdeck.classroom.plans import read_plan, text_of
    from bitdeck.homework.assignment import Homework
    from bitdeck.homework.left_out import left_out
    from bitdeck.site.homework import built_package

    language = one_of("lang", lang, text.LANGUAGES, text.language())
    if out.suffix.lower() != ".zip":
        raise BadOption(_("The package is a ZIP file, so its name must end in .zip."))
    if not out.resolve().parent.is_dir():
        raise BadOption(_("Cannot write {file}: its folder does not exist.", file=out))
    wanted = Homework.of_plan(plan := read_plan(text_of(lesson_file(lesson, language))))
    for part in wanted.parts:
        typer.echo(f"{part.activity.spoken()} ({part.size})", err=True)
    if lines := left_out(plan):
        typer.echo("\n  ".join([_("Homework has no place for these texts:"), *lines]), err=True)
    typer.echo(_("Building the package. This can take a minute or two."), err=True)
    write_whole(out, package := built_package(wanted, language))
    typer.echo(_("The package has {size} MB.", size=math.ceil(len(package) / 2**20)), err=True)
    print(out)
