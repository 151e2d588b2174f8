"""One game at a time with a dealer, as PettingZoo and Gymnasium play it."""

from typing import Any

from bitdeck import catalog
from bitdeck.bots.search import winnable_seed
from bitdeck.core.dealer import deal
from bitdeck.core.errors import BitdeckError
from bitdeck.core.moves import Move
from bitdeck.core.state import State, View
from bitdeck.envs.layout import Layout
from bitdeck.envs.rewards import earned
from bitdeck.records import Record
from bitdeck.text import _, quoted

RENDER_MODES = ["human", "ansi"]


class Episode:
    def __init__(self, layout: Layout, seed: int) -> None:
        start = layout.start
        self._layout, self._seed = layout, winnable_seed(start.game, start.board.options, seed)
        self._moves: list[Move] = []
        self._deal(start)

    def _deal(self, state: State[Any]) -> None:
        self.state = state
        for move, after in deal(state, self._seed):
            self._moves.append(move)
            self.state = after

    def play(self, action: Any) -> list[float]:
        """Each seat's reward for this action. One that is refused changes nothing."""
        move, before = self._layout.move(action), earned(self.state)
        state = self.state.play(move)
        self._moves.append(move)
        self._deal(state)
        return [now - then for now, then in zip(earned(self.state), before, strict=True)]

    def record(self) -> Record:
        return Record(self.state.game, self.state.board.options.changed(), list(map(str, self._moves)))


def checked_mode(render_mode: str | None) -> str | None:
    if render_mode is None or render_mode in RENDER_MODES:
        return render_mode
    known = ", ".join(RENDER_MODES)
    raise BitdeckError(
        _("There is no render mode {name}. Choose from: {known}.", name=quoted(render_mode), known=known)
    )


def rendered(view: View[Any], render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(as_text(view), end="\n\n")
    return as_text(view) if render_mode == "ansi" else None


def as_text(view: View[Any]) -> str:
    ending = [catalog.game(view.game).words.ending(view)] if view.over else []
    return "\n".join([catalog.sketch(view), *ending])
