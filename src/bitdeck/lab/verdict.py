"""A study's result for one set of rules, in plain words."""

import time
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.core.options import Options
from bitdeck.lab.counts import Counts
from bitdeck.lab.study import Study
from bitdeck.text import _
from bitdeck.text.percent import percent

# A warning is given only if the whole 95% interval lies past its limit.
LOPSIDED, UNFINISHED, DRAWISH = 0.1, 0.05, 0.25
LEAST_SKILL = 0.1  # from 0, where the stronger bot wins its fair share, to 1, where it wins all
QUICK_GAMES, QUICK_SECONDS = 4000, 1.0


class Remark(NamedTuple):
    text: str
    warning: bool = False


def quick_look(game: str, rules: Options) -> dict[str, Any]:
    """Play for QUICK_SECONDS, counted from the end of the first piece, which may compile the kernel."""
    study, counts, deadline = Study(game, (rules,), QUICK_GAMES, seed=0), Counts(), None
    for piece in range(study.deals):
        counts.merge(study.play_deal(piece)[1])
        deadline = deadline or time.monotonic() + QUICK_SECONDS
        if time.monotonic() > deadline:
            break
    return counts.facts(rules.seats)


def _fairness(game: str, result: Mapping[str, Any]) -> Remark:
    wins, role = result["wins"], catalog.game(game).words.role
    shares = "; ".join(f"{role(seat)}: {percent(each['mean'])}" for seat, each in enumerate(wins))
    if max(each["interval"][0] for each in wins) - min(each["interval"][1] for each in wins) > LOPSIDED:
        return Remark(_("Lopsided! Equal players win this often. {shares}.", shares=shares), warning=True)
    return Remark(_("Equal players win this often. {shares}.", shares=shares))


def _skill(skill: Mapping[str, Any], seats: int) -> Remark:
    fair, share = 1 / max(seats, 2), percent(skill["mean"])
    if skill["interval"][1] >= fair + LEAST_SKILL * (1 - fair):
        return Remark(_("The stronger bot scores {share}.", share=share))
    words = _(
        "Skill hardly shows! The stronger bot scores only {share}. Thinking further ahead may do better.",
        share=share,
    )
    return Remark(words, warning=True)


def remarks(game: str, result: Mapping[str, Any]) -> Iterator[Remark]:
    seats, unfinished, draws = len(result["wins"]), result["unfinished"], result["draws"]
    if unfinished["interval"][0] > UNFINISHED:
        share = percent(unfinished["mean"])
        yield Remark(_("It drags on! {share} of the games are only ended by a limit.", share=share), True)
    if seats == 1:
        yield Remark(_("A game ends with a score of about {points}.", points=round(result["points"]["mean"])))
    else:
        yield _fairness(game, result)
        if draws["interval"][0] > DRAWISH:
            yield Remark(_("Many draws: {share} of the games.", share=percent(draws["mean"])), True)
        else:
            yield Remark(_("Draws: {share}.", share=percent(draws["mean"])))
    yield _skill(result["skill"], seats)
    yield Remark(_("A game takes about {moves} moves.", moves=round(result["moves"]["mean"])))
