"""One seat of a game as a Gymnasium environment. Importing this registers them all."""

from typing import Any

import numpy as np

from bitdeck import bots, catalog
from bitdeck.core.board import Board
from bitdeck.core.errors import BadOption, IllegalMove
from bitdeck.core.state import State, View
from bitdeck.envs.episode import RENDER_MODES, Episode, checked_mode, rendered
from bitdeck.envs.extra import needs_rl
from bitdeck.envs.layout import Layout, Mask, Observation, layout
from bitdeck.records import Record
from bitdeck.text import _

with needs_rl():
    import gymnasium

# Gymnasium's agents need not know of masks, so an illegal action costs a point instead of raising an error.
REFUSED = -1.0
MOST_REFUSALS = 100  # in a row: an agent that insists would never end its episode
MINUS_POINT = 0.01  # of a card laid: the 99 misses that can come before a card cost less than it earns


class _SeatEnv(gymnasium.Env[Observation, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012
    seat = 0

    def __init__(self, chosen: Layout, render_mode: str | None) -> None:
        self.layout, self.render_mode = chosen, checked_mode(render_mode)
        self.action_space = gymnasium.spaces.Discrete(len(self.layout.moves))
        self.observation_space = gymnasium.spaces.Box(0, 1, (self.layout.size,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._episode = Episode(self.layout, int(self.np_random.integers(2**63)) if seed is None else seed)
        self._refusals = 0
        self._begin()
        return self._look()

    def _begin(self) -> None:
        """Whatever comes before the agent's first move."""

    def _play(self, action: Any) -> float:
        return self._episode.play(action)[self.seat]

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        refusal = ""
        try:
            reward, self._refusals = self._play(action), 0
        except IllegalMove as error:
            reward, refusal, self._refusals = REFUSED, str(error), self._refusals + 1
        observation, info = self._look(refusal)
        return observation, reward, self._episode.state.over, self._refusals >= MOST_REFUSALS, info

    def _look(self, refusal: str = "") -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        view = self.view()
        info = {"action_mask": self.layout.mask(view), "score": view.scores[self.seat], "refusal": refusal}
        return self.layout.observation(view), info

    def action_masks(self) -> Mask:
        """The mask, under the name that maskable learners ask for."""
        return self.layout.mask(self.view())

    def view(self) -> View[Any]:
        """What the player may know, as a bot takes it."""
        return self._episode.state.view(self.seat)

    def record(self) -> Record:
        """The game so far."""
        return self._episode.record()

    def render(self) -> Any:
        return rendered(self.view(), self.render_mode)


def _can_be_given_up(start: State[Any]) -> bool:
    """Only a limit on misses lets an agent end its game early."""
    return type(start.board).cut_off is not Board.cut_off


class SolitaireEnv(_SeatEnv):
    """Where minus points alone would make it pay to give up, each card that is laid is rewarded."""

    def __init__(self, game: str, render_mode: str | None = None, **options: object) -> None:
        super().__init__(layout(game, {**(catalog.game(game).solitaire or {}), **options}), render_mode)
        if self.layout.start.seats != 1:
            raise BadOption(_("This environment is for one player. Use VersusEnv or PettingZoo."))

    def _play(self, action: Any) -> float:
        if not _can_be_given_up(self.layout.start):
            return super()._play(action)
        before = self._laid()
        return MINUS_POINT * super()._play(action) + self._laid() - before

    def _laid(self) -> int:
        return len(list(self._episode.state.board.face_up()))


class VersusEnv(_SeatEnv):
    """A built-in bot plays every other seat. Without a `seat`, each episode draws one."""

    def __init__(
        self,
        game: str,
        opponent: str = "greedy",
        seat: int | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        super().__init__(layout(game, options), render_mode)
        if self.layout.start.seats == 1:
            raise BadOption(_("This game has no opponent. Use SolitaireEnv."))
        if seat is not None and seat not in range(self.layout.start.seats):
            raise BadOption(_("There is no seat {seat}.", seat=seat))
        self._wanted_seat, self._level = seat, bots.bot_for(self.layout.start.game, opponent)

    def _begin(self) -> None:
        seat, seed = map(int, self.np_random.integers([self.layout.start.seats, 2**62]))
        self.seat = seat if self._wanted_seat is None else int(self._wanted_seat)
        self._opponent = bots.bot(self._level, seed)
        self._let_others_move()

    def _play(self, action: Any) -> float:
        return super()._play(action) + self._let_others_move()

    def _let_others_move(self) -> float:
        reward = 0.0
        while (state := self._episode.state).turn not in (None, self.seat):
            reward += super()._play(self.layout.action(self._opponent.choose(state.view(state.turn))))
        return reward


def _register(game: str, ending: str, kind: type[_SeatEnv]) -> None:
    gymnasium.register(
        f"bitdeck/{game.title()}{ending}", f"{__name__}:{kind.__name__}", kwargs={"game": game}
    )


for _game in catalog.games():
    _start = catalog.start(_game.name)
    if _start.seats > 1:
        _register(_game.name, "-v0", VersusEnv)
    if _game.solitaire is not None:
        _register(_game.name, "Solitaire-v1" if _can_be_given_up(_start) else "Solitaire-v0", SolitaireEnv)
