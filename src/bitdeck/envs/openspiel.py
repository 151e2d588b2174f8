"""Importing this registers every game in OpenSpiel as `bitdeck_NAME`. See docs/reference/environments.md."""

import json
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from bitdeck import catalog
from bitdeck.core.errors import BitdeckError
from bitdeck.core.state import View
from bitdeck.envs.extra import needs_rl
from bitdeck.envs.guess import guess
from bitdeck.envs.history import History
from bitdeck.envs.layout import Layout, layout
from bitdeck.envs.parameters import defaults, options_from, parameters, seat_counts
from bitdeck.envs.rewards import earned
from bitdeck.plugin.game import Game
from bitdeck.text import _

with needs_rl():
    import pyspiel

CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


def register(name: str) -> None:
    """Let OpenSpiel load a game of the catalog as `bitdeck_NAME`."""
    game = catalog.game(name)
    # OpenSpiel releases the loader after Python has shut down. That is safe for a class, not a closure.
    loader = type(SpielGame.__name__, (SpielGame,), {"game": game})
    pyspiel.register_game(_game_type(game, alone=seat_counts(game.options) == {1}), loader)


def _game_type(game: Game[Any], alone: bool) -> Any:
    kind, seats = pyspiel.GameType, seat_counts(game.options)
    return kind(
        short_name=f"bitdeck_{game.name}",
        long_name=f"Bitdeck {game.title}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        # Even with open hands, since OpenSpiel's algorithms for hidden cards refuse other games.
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if alone else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(seats),
        min_num_players=min(seats),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=defaults(game.options),
    )


def _game_info(layout: Layout) -> Any:
    seats, most = layout.start.seats, float(layout.longest)
    if seats > 1:
        worst, best = -1 / (seats - 1), 1.0
    else:
        worst, best = (-most, 0.0) if layout.start.board.fewest_wins else (0.0, most)
    return pyspiel.GameInfo(
        num_distinct_actions=len(layout.moves),
        max_chance_outcomes=len(layout.chances),
        num_players=seats,
        min_utility=worst,
        max_utility=best,
        utility_sum=0.0 if seats > 1 else None,
        max_game_length=layout.longest,
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    game: Game[Any]

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        self.layout = layout(self.game.name, options_from(self.game.options, params or {}))
        options = self.layout.start.board.options
        kind = _game_type(self.game, alone=options.seats == 1)
        super().__init__(kind, _game_info(self.layout), parameters(options))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Recall | Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise BitdeckError(_("An observer sees what one seat sees, and takes no parameters."))
        return Recall() if kind.perfect_recall else Observer(self.layout)


def _load(text: str) -> Any:
    """Unpickling this imports the module, and so registers the games in a new process."""
    return pyspiel.load_game(text)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._layout, self._history = game.layout, History(game.layout.start)
        self._player = CHANCE  # kept, since OpenSpiel asks several times a move

    def view(self, player: int) -> View[Any]:
        """What the player may know, as a bot takes it."""
        return self._history.state.view(player)

    def current_player(self) -> int:
        return self._player

    def is_terminal(self) -> bool:
        return self._player == TERMINAL

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(self._layout.action, self._history.state.legal()))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        state = self._history.state
        chances = Counter(map(self._layout.action, state.board.chances(state.cards.pile)))
        total = chances.total()
        return [(action, count / total) for action, count in sorted(chances.items())]

    def _apply_action(self, action: int) -> None:
        self._history = self._history.play(self._layout.move(action, chance=self._player == CHANCE))
        state = self._history.state
        turn = state.turn
        self._player = turn if turn is not None else TERMINAL if state.over else CHANCE

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._layout.move(action, chance=player == CHANCE))

    def returns(self) -> list[float]:
        state = self._history.state
        return earned(state) if state.over else [0.0] * state.seats

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one, made only of what the player has seen."""
        state: SpielState = self.get_game().new_initial_state()
        for move in guess(self._layout.start.cards.pile, self._history.seen_by(player), Random(sampler())):
            state.apply_action(self._layout.action(move))
        return state

    def __str__(self) -> str:
        return "; ".join(str(step.move) for step in self._history.steps)


class Observer:
    """The present, as one seat sees it."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.tensor = np.zeros(layout.size, np.float32)
        self.dict = layout.split(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = self._layout.observation(state.view(player))

    def string_from(self, state: SpielState, player: int) -> str:
        view = state.view(player)
        return json.dumps({"seat": player, "turn": view.turn, "scores": view.scores, **view.facts()})


class Recall:
    """All that one seat has seen. A game can run to thousands of moves, so there is no tensor of it."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        pass

    def string_from(self, state: SpielState, player: int) -> str:
        return state._history.told_to(player)


for _game in catalog.games():
    register(_game.name)
