"""A league's results for people: as rows, as a spreadsheet, and as one page that needs no other file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.numbers import format_decimal

from bitdeck import catalog
from bitdeck.lab.faults import Fault
from bitdeck.lab.league.machine import MachineFault
from bitdeck.lab.league.plan import League
from bitdeck.lab.league.sandbox import KINDS
from bitdeck.lab.league.standings import Game
from bitdeck.lab.report import fine_percent, page, rules_name
from bitdeck.text import _, language, n_

Facts = Mapping[str, Any]

GUESSABLE_SEEDS = 10**12


def title(facts: Facts) -> str:
    rules = [rules_name(facts["options"])] if facts["options"] else []
    return " ".join([_("{game} league", game=catalog.game(facts["game"]).title), *rules])


def seed_warnings(seed: int) -> list[str]:
    warning = _("A bot could guess so small a seed, and with it the cards. To grade, leave --seed out.")
    return [warning] if seed < GUESSABLE_SEEDS else []


def scoring() -> str:
    points = _(
        "A win counts 1 and a draw half. A forfeit loses the game, and wins it for the other bot "
        "only if that one can play it out."
    )
    below = _(
        "A bot that forfeits half of its games or more stands below the rest. Games against it count "
        "for nobody, unless fewer than two bots are left."
    )
    return f"{points} {below}"


def full_name(line: Facts) -> str:
    name: str = line["name"]
    return name if not line["id"] or name.endswith(f"({line['id']})") else f"{name} ({line['id']})"


def taken(line: Facts) -> str:
    """Which of a student's bots plays."""
    folder = line["file"].rpartition("/")[0]
    others = ", ".join(each.removeprefix(f"{folder}/") for each in line["not_taken"])
    return _("{file} was taken, and not {others}.", file=line["file"], others=others)


def method(facts: Facts) -> list[str]:
    return [
        _(
            "Each pair of bots is compared in {games} games, all on the same deals, with seed {seed}. "
            "A bot has {seconds} s for a move, and {megabytes} MB of memory.",
            seconds=format_decimal(facts["move_seconds"], locale=language()),
            **{name: facts[name] for name in ("games", "seed", "megabytes")},
        ),
        _(KINDS[facts["sandbox"]]),
        scoring(),
        _(
            "Possible places: the games separate two bots if one leads, deal by deal, by more than the "
            "95% margin. Where they do not, either order is possible."
        ),
        *seed_warnings(facts["seed"]),
    ]


def bounds(line: Facts) -> Sequence[float]:
    """None are shown for a broken bot without a point: they would suggest that it was unlucky."""
    return (line["interval"] or ()) if line["plays"] or line["score"] else ()


def interval(line: Facts) -> str:
    return " … ".join(map(fine_percent, bounds(line))) or "–"


def places(line: Facts) -> str:
    return "–".join(map(str, dict.fromkeys(line["places"])))


def rows(facts: Facts) -> list[list[str]]:
    """The headings first."""
    return [[_("Place"), _("Bot"), _("Score"), _("95% interval"), _("Possible places"), _("Forfeits")]] + [
        [
            str(line["place"]),
            full_name(line),
            fine_percent(line["score"]),
            interval(line),
            places(line),
            str(line["forfeits"]),
        ]
        for line in facts["ranking"]
    ]


def forfeited(name: str, games: int) -> str:
    if not games:
        return _("{name} handed in no bot that could play.", name=name)
    return n_("{bot} forfeited {n} game.", "{bot} forfeited {n} games.", games, bot=name)


def html(facts: Facts, template: str = "league.html", **more: object) -> str:
    functions = fine_percent, bounds, interval, places, forfeited, full_name, taken, scoring
    helpers = {each.__name__: each for each in functions}
    texts = {"title": title(facts), "method": method(facts), "headings": rows(facts)[0]}
    return page(Path(__file__).with_name(template), **facts, **helpers, **texts, **more)


def _ranking(facts: Facts) -> Iterator[Sequence[Any]]:
    yield [
        *(_("Place"), _("Bot"), _("Score"), _("Interval from"), _("Interval to")),
        *(_("Best possible place"), _("Worst possible place"), _("Wins"), _("Draws"), _("Losses")),
        *(_("Forfeits"), _("Reason"), _("Not separated from"), _("File"), "SHA-256", "ID"),
    ]
    for line in facts["ranking"]:
        yield [
            *(
                line["place"],
                line["name"],
                line["score"],
                *(bounds(line) or (None, None)),
                *line["places"],
            ),
            *(line[name] for name in ("wins", "draws", "losses", "forfeits")),
            "\n".join(each["reason"] for each in line["reasons"]),
            "; ".join(line["not_separated_from"]),
            ":".join(filter(None, [line["file"], line["class"]])),
            line["sha256"],
            line["id"],
        ]


def _cross_table(facts: Facts) -> Iterator[Sequence[Any]]:
    lines = [line for line in facts["ranking"] if line["against"]]
    names = [line["name"] for line in lines]
    yield [_("Bot"), *names]
    for line in lines:
        yield [line["name"], *map(line["against"].get, names)]


def _games(league: League, games: Iterable[Game]) -> Iterator[Sequence[Any]]:
    seats = [_("Seat {seat}", seat=seat) for seat in range(league.match.seats)]
    yield [_("Number"), *seats, _("Won by"), _("Forfeits"), _("Record")]
    for leg, deal, played in games:
        names = [league.members[bot].name for bot in leg.bots]
        faults = zip(names, played.faults, strict=True)
        yield [
            league.game_number(leg, deal),
            *names[leg.rotation :],
            *names[: leg.rotation],
            "; ".join(name for name, won in zip(names, played.won, strict=True) if won),
            "\n".join(f"{name}: {Fault(*texts)}" for name, texts in faults if texts),
            str(league.record_path(leg, deal)),
        ]


def workbook(facts: Facts, league: League, games: Iterable[Game]) -> bytes:
    notes = [
        title(facts),
        *method(facts),
        *(_("Left out: {rules}", rules=each) for each in facts["left_out"]),
    ]
    sheets: dict[str, Iterable[Sequence[Any]]] = {
        _("Ranking"): _ranking(facts),
        _("Cross table"): _cross_table(facts),
        _("Games"): _games(league, games),
        _("Method"): ([note] for note in notes),
    }
    return spreadsheet(sheets, columns=15 + len(facts["ranking"]))


def spreadsheet(sheets: Mapping[str, Iterable[Sequence[Any]]], columns: int) -> bytes:
    from xlsxwriter.exceptions import FileCreateError

    try:
        return _written(sheets, columns)
    except (OSError, FileCreateError) as error:  # The rows go through the temporary folder.
        raise MachineFault(str(error)) from error


def _written(sheets: Mapping[str, Iterable[Sequence[Any]]], columns: int) -> bytes:
    import xlsxwriter

    with xlsxwriter.Workbook(written := BytesIO(), {"constant_memory": True}) as book:
        bold, share = book.add_format({"bold": True}), book.add_format({"num_format": "0.0%"})
        for name, lines in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, columns, 20)
            for number, line in enumerate(lines):
                for column, value in enumerate(line):
                    if isinstance(value, int | float):
                        sheet.write_number(number, column, value, share if isinstance(value, float) else None)
                    elif value:  # as text, even if it looks like a formula
                        sheet.write_string(number, column, value, None if number else bold)
    return written.getvalue()
