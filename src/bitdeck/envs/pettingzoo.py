"""Every game as a PettingZoo environment with turns. See docs/reference/environments.md."""

from random import Random
from typing import Any

import numpy as np

from bitdeck.core.state import View
from bitdeck.envs.episode import RENDER_MODES, Episode, checked_mode, rendered
from bitdeck.envs.extra import needs_rl
from bitdeck.envs.layout import layout
from bitdeck.records import Record

with needs_rl():
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper


def env(game: str, render_mode: str | None = None, **options: object) -> Any:
    """The game with these options. The agents are `player_0`, `player_1` and so on, by seat."""
    return OrderEnforcingWrapper(TableEnv(game, render_mode, **options))


class TableEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, game: str, render_mode: str | None = None, **options: object) -> None:
        super().__init__()
        self.layout, self.render_mode = layout(game, options), checked_mode(render_mode)
        start, actions = self.layout.start, len(self.layout.moves)
        name = f"bitdeck_{start.game}_v0"
        self.metadata = {"name": name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [f"player_{seat}" for seat in range(start.seats)]
        self.action_spaces: dict[str, Any] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (self.layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seeds = Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options` is ignored: the game's own decide the spaces, so they are given once, to `env`."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self._episode = Episode(self.layout, self._seeds.getrandbits(63) if seed is None else seed)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._pass_the_turn()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.rewards = dict(zip(self.possible_agents, self._episode.play(action), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self._pass_the_turn()

    def _pass_the_turn(self) -> None:
        state = self._episode.state
        self.agent_selection: str = self.possible_agents[state.turn or 0]
        self.terminations = dict.fromkeys(self.agents, state.over)
        self.infos = {agent: {"scores": state.scores} for agent in self.agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.view(agent)
        return {"observation": self.layout.observation(view), "action_mask": self.layout.mask(view)}

    def view(self, agent: str) -> View[Any]:
        """What the agent may know, as a bot takes it."""
        return self._episode.state.view(self.possible_agents.index(agent))

    def record(self) -> Record:
        """The game so far, with every hand."""
        return self._episode.record()

    def render(self) -> str | None:
        return rendered(self.view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
