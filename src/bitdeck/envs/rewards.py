"""What a game is worth to each seat, the same in every environment."""

from typing import Any

from bitdeck.core.state import State


def earned(state: State[Any]) -> list[float]:
    """The sum of each seat's rewards so far."""
    seats = state.seats
    if seats == 1:
        return [float(-state.scores[0] if state.board.fewest_wins else state.scores[0])]
    if not (winners := state.winners):
        return [0.0] * seats
    # A seat's share of the win, scaled so that a win alone is 1 and all seats add up to 0.
    return [((seat in winners) * seats / len(winners) - 1) / (seats - 1) for seat in range(seats)]
