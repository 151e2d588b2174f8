"""A study's result for one set of rules, in plain words."""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.core.options import Options
from bitdeck.lab.counts import Counts
from bitdeck.lab.study import Study
from bitdeck.text import _

# Warnings are given only where the whole interval is past these.
LOPSIDED, STUCK, DRAWISH = 0.1, 0.05, 0.25
LUCKY = 0.1  # how much of the way from a fair share to all wins the stronger player gets
QUICK_GAMES, QUICK_SECONDS = 4000, 1.0


class Remark(NamedTuple):
    text: str
    warning: bool = False


def percent(share: float) -> str:
    return _("{number}%", number=round(100 * share))


def quick_look(game: str, rules: Options) -> dict[str, Any]:
    """As many games as fit into a moment."""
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


def remarks(game: str, result: Mapping[str, Any]) -> list[Remark]:
    seats, found = len(result["wins"]), []
    unfinished, draws, skill = result["unfinished"], result["draws"], result["skill"]
    if unfinished["interval"][0] > STUCK:
        found.append(
            Remark(
                _(
                    "It drags on! {share} of the games are only ended by a limit.",
                    share=percent(unfinished["mean"]),
                ),
                True,
            )
        )
    if seats > 1:
        found.append(_fairness(game, result))
        many = draws["interval"][0] > DRAWISH
        share = percent(draws["mean"])
        found.append(
            Remark(
                _("Many draws: {share} of the games.", share=share)
                if many
                else _("Draws: {share}.", share=share),
                many,
            )
        )
    else:
        found.append(
            Remark(_("A game ends with a score of about {points}.", points=round(result["points"]["mean"])))
        )
    fair, share = 1 / max(seats, 2), percent(skill["mean"])
    if skill["interval"][1] < fair + LUCKY * (1 - fair):
        found.append(
            Remark(
                _(
                    "Skill hardly shows! The stronger bot scores only {share}. "
                    "Thinking further ahead may do better.",
                    share=share,
                ),
                True,
            )
        )
    else:
        found.append(Remark(_("The stronger bot scores {share}.", share=share)))
    return [*found, Remark(_("A game takes about {moves} moves.", moves=round(result["moves"]["mean"])))]
