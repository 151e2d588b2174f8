"""`bitdeck print` and `bitdeck worksheet`. Values are read as a link's are, with the same messages."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bitdeck import text
from bitdeck.cli.flags import one_of
from bitdeck.cli.out_file import write_whole
from bitdeck.core.errors import BadOption
from bitdeck.draw import symbols
from bitdeck.printing.order import Order
from bitdeck.text import _

DECK_HELP = _("A deck to cut out, with its rules, as PDF.")
WORKSHEET_HELP = _("Exercises and their key, as PDF.")

Game = Annotated[str, typer.Argument(metavar="GAME")]
Out = Annotated[Path, typer.Option(metavar="FILE", help=_("The file to write."))]
Paper = Annotated[str, typer.Option(metavar="a4|letter", help=_("Paper"))]
Ink = Annotated[str, typer.Option(metavar="colour|grey", help=_("Ink"))]
Lang = Annotated[str, typer.Option(metavar="|".join(text.LANGUAGES), help=_("Language"))]
Symbols = Annotated[
    str,
    typer.Option(
        "--symbols",
        metavar="iec|ansi",
        help=_("Gate symbols. Add -german or -signs for other names of the gates, as in iec-german."),
    ),
]
Title = Annotated[str, typer.Option(help=_("Your own title"))]
Own = Annotated[
    list[str] | None, typer.Option(metavar="LINK", help=_("The link of an exercise of your own."))
]


def deck(
    game: Game,
    out: Out,
    paper: Paper = "a4",
    lang: Lang = "",
    style: Symbols = "",
    ink: Ink = "colour",
    title: Title = "",
    size: Annotated[str, typer.Option(metavar="poker|small", help=_("Card size"))] = "poker",
    sets: Annotated[str, typer.Option(metavar="N", help=_("Sets"))] = "1",
    backs: Annotated[
        str, typer.Option(metavar="none|long|short", help=_("Card backs, for printing on both sides"))
    ] = "none",
    offset_x: Annotated[str, typer.Option(metavar="MM", help=_("Move the backs right, in mm"))] = "0",
    offset_y: Annotated[str, typer.Option(metavar="MM", help=_("Move the backs down, in mm"))] = "0",
    parts: Annotated[
        str, typer.Option(metavar="cards,rules,extras,test", help=_("Pages"))
    ] = "cards,rules,extras",
    layout: Annotated[str, typer.Option(metavar="sheets|single|images", help=_("Layout"))] = "sheets",
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help=_("A house rule, such as bits=5."))
    ] = None,
) -> None:
    how = {"paper": paper, "ink": ink, "size": size, "sets": sets, "parts": parts, "layout": layout}
    how |= {"backs": backs, "offset_x": offset_x, "offset_y": offset_y}
    pairs = (each.partition("=") for each in option or ())
    rules = {name.strip().lower(): value for name, _equals, value in pairs}
    order = Order.read(game, "deck", how, rules, title, seed="")
    print_order(order, out, lang, style)


def worksheet(
    game: Game,
    out: Out,
    seed: Annotated[str, typer.Option(help=_("The same seed gives the same sheet."))] = "",
    paper: Paper = "a4",
    lang: Lang = "",
    style: Symbols = "",
    ink: Ink = "colour",
    title: Title = "",
    versions: Annotated[str, typer.Option(metavar="N", help=_("Versions: A, B and so on"))] = "2",
    parts: Annotated[str, typer.Option(metavar="exercises,key", help=_("Pages"))] = "exercises,key",
    tasks: Annotated[str, typer.Option(metavar="KIND,KIND", help=_("Tasks"))] = "",
    difficulty: Annotated[str, typer.Option(metavar="1,2,3", help=_("Difficulty"))] = "",
    gates: Annotated[str, typer.Option(metavar="AND,OR", help=_("Gates"))] = "",
    own: Own = None,
) -> None:
    how = {"paper": paper, "ink": ink, "versions": versions, "parts": parts}
    asked = {"tasks": tasks, "difficulty": difficulty, "gates": gates}
    order = Order.read(
        game, "worksheet", how, {name: asked[name] for name in asked if asked[name]}, title, seed, own or ()
    )
    print_order(order, out, lang, style)
    if not seed.strip() and "," not in parts:
        advice = _(
            "This is sheet {seed}. For the pages that belong to it, add --seed {seed}.", seed=order.seed
        )
        print(advice, file=sys.stderr)


def print_order(order: Order, out: Path, lang: str, style: str) -> None:
    from bitdeck.printing.press import printed

    language = one_of("lang", lang, text.LANGUAGES, text.language())
    style = one_of("symbols", style, symbols.STYLES, symbols.usual_style(language))
    if order.is_zip and out.suffix.lower() != ".zip":
        raise BadOption(_("Images come as one ZIP file, so its name must end in .zip."))
    write_whole(out, printed(replace(order, language=language, symbols=style)))
    print(out)
