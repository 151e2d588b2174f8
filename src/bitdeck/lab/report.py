"""A study as rows of text, and as one HTML file that needs no other."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from babel.numbers import format_decimal
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from bitdeck import catalog
from bitdeck.core.options import spelled
from bitdeck.draw import palette
from bitdeck.lab.verdict import remarks
from bitdeck.text import _, language
from bitdeck.text.percent import in_percent, percent


def rules_name(options: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={spelled(value)}" for name, value in options.items()) or _("the rulebook")


def fine_percent(share: float) -> str:
    """With one decimal."""
    return format_decimal(in_percent(share, 1) / 100, "0.0%", locale=language())


def with_margin(figure: Mapping[str, Any], share: bool = True) -> str:
    """The mean, and the farther end of its interval; or both ends, where ± would pass what is possible."""
    mean, interval = figure["mean"], figure["interval"] or [figure["mean"]] * 2
    margin = max(abs(end - mean) for end in interval)

    def written(number: float) -> str:
        return format_decimal(in_percent(number, 1) if share else number, "0.0", locale=language())

    if mean < margin or (share and mean + margin > 1):
        return f"{written(mean)} ({written(max(interval[0], 0))}–{written(interval[1])})"
    return f"{written(mean)}±{written(margin)}"


def rows(facts: Mapping[str, Any]) -> list[list[str]]:
    """The headings first."""
    results = [each for each in facts["results"] if each["games"]]
    seats = range(max((len(each["wins"]) for each in results), default=0))
    shares = [*(_("Seat {seat}", seat=seat) for seat in seats), _("Draws"), _("Unfinished"), _("Skill")]
    found = [[_("Rules"), *(f"{heading} %" for heading in shares), _("Moves"), _("Lead")]]
    for each in results:
        wins = [with_margin(each["wins"][seat]) if seat < len(each["wins"]) else "" for seat in seats]
        rest = [with_margin(each[name]) for name in ("draws", "unfinished", "skill")]
        rest += [with_margin(each[name], share=False) for name in ("moves", "points")]
        found.append([rules_name(each["options"]), *wins, *rest])
    return found


def method(facts: Mapping[str, Any]) -> str:
    return _(
        "{games} games of {bot} against itself for each set of rules, with seed {seed}. Skill is the score "
        "of {stronger} against {weaker} on the same deals. Lead is how far first place is ahead, draws "
        "included; in a game for one, it is the score. Margins are 95% intervals.",
        games=min(each["games"] for each in facts["results"]),
        **{name: facts[name] for name in ("bot", "seed", "stronger", "weaker")},
    )


def page(template: Path, /, **facts: Any) -> str:
    jinja = Environment(
        loader=FileSystemLoader(template.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(_=_, percent=percent, in_percent=in_percent, palette=palette, language=language())
    return jinja.get_template(template.name).render(**facts)


def html(facts: Mapping[str, Any]) -> str:
    return page(
        Path(__file__).with_name("report.html"),
        game=catalog.game(facts["game"]),
        results=[each for each in facts["results"] if each["games"]],
        rows=rows(facts),
        method=method(facts),
        rules_name=rules_name,
        remarks=remarks,
    )
