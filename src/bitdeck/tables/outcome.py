"""What a finished game has earned the one person who played it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bitdeck import catalog
from bitdeck.learner.counting import FinishedGame, count_game
from bitdeck.learner.progress import Result
from bitdeck.learner.reading import BadProgress
from bitdeck.learner.store import LearnerStore
from bitdeck.problems import Problem
from bitdeck.tables.table import Table


@dataclass
class DailyResult:
    score: int
    won: bool
    text: str
    path: str = field(metadata={"description": "Of the page that invites others to beat this result."})
    on_time: bool = field(metadata={"description": "It was begun on its own day, and so counts for that."})


def unaided(table: Table, seat: int) -> bool:
    helped = table.takebacks or table.hinted or table.seats[seat].bot
    return table.state.over and table.people == 1 and not helped


def beaten(table: Table, seat: int | None) -> list[str]:
    """The bots that a seat has beaten outright."""
    if seat is None or not unaided(table, seat) or table.state.winners != [seat]:
        return []
    return list(dict.fromkeys(other.bot for other in table.seats if other.bot))


def daily_result(table: Table, seat: int | None) -> DailyResult | None:
    """For the day's deal, played to its end under the rules that everyone else had."""
    state, game = table.state, catalog.game(table.state.game)
    if seat is None or not (table.day and unaided(table, seat)) or state.resigned is not None:
        return None
    if game.solitaire is None or state.board.options != game.options.read(game.solitaire):
        return None
    score, text = state.scores[seat], game.words.score(state.view(seat), seat)
    path = f"beat/{game.name}/{table.day}/{score}"
    return DailyResult(score, bool(state.winners), text, path, not table.settings.late)


def _finished(table: Table, seat: int) -> FinishedGame:
    state, daily = table.state, daily_result(table, seat)
    return FinishedGame(
        state.game,
        beaten(table, seat),
        state.scores[seat] if state.seats == 1 and state.winners else None,
        (table.day, Result(daily.score, daily.won)) if table.day and daily and daily.on_time else None,
    )


async def count_ending(learners: LearnerStore, table: Table) -> None:
    """The game stands even if its learner has erased their progress meanwhile."""
    for number, seat in enumerate(table.seats):
        if seat.learner and unaided(table, number):
            with suppress(Problem, BadProgress):
                await learners.change(seat.learner, partial(count_game, finished=_finished(table, number)))
