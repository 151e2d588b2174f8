from dataclasses import dataclass

from bitdeck.core.moves import Refusal
from bitdeck.games.digit.figures import Figure, Stick
from bitdeck.text import _


@dataclass(frozen=True)
class NoStickThere(Refusal):
    edge: Stick

    def __str__(self) -> str:
        return _("No stick lies at {edge}.", edge=self.edge)


@dataclass(frozen=True)
class EdgeTaken(Refusal):
    edge: Stick

    def __str__(self) -> str:
        return _("The stick must go to a free place, and {edge} is taken.", edge=self.edge)


@dataclass(frozen=True)
class FallsApart(Refusal):
    sticks: Figure

    def __str__(self) -> str:
        return _("The figure would fall apart. All five sticks must hang together, end to end.")


@dataclass(frozen=True)
class NoPassing(Refusal):
    def __str__(self) -> str:
        return _("You must move a stick. You may stop only in Plus, after laying down a card.")
