"""What a worksheet asks: which kinds of exercise, how hard, and about which gates."""

from collections.abc import Mapping
from dataclasses import make_dataclass
from functools import cache
from typing import Any, NamedTuple, Self

from bitdeck.core.errors import BadOption, UnknownName
from bitdeck.core.options import Options, option
from bitdeck.plugin.exercise import Generator
from bitdeck.plugin.game import Game
from bitdeck.plugin.gate_choice import Gates, narrowed, read_gates
from bitdeck.text import _, later

USUAL_KINDS = 3  # without a choice, a sheet has a game's first kinds
FEWEST_TASKS, TITLE_LENGTH = 6, 60
_DIFFICULTY = {"1": later("Easy"), "2": later("Medium"), "3": later("Hard")}


@cache
def sheet_options(game: Game[Any]) -> type[Options]:
    """For the form, and for reading what it sends."""
    kinds = {make.__name__: title for make, title in game.exercises.items()}
    fields = {
        "tasks": option(tuple(kinds)[:USUAL_KINDS], later("Tasks"), kinds, several=True),
        "difficulty": option(tuple(_DIFFICULTY), later("Difficulty"), _DIFFICULTY, several=True),
    }
    if game.gates:
        fields["gates"] = option(game.gates, later("Gates"), dict.fromkeys(game.gates, ""), several=True)
    declared = [(name, tuple, field) for name, field in fields.items()]
    return make_dataclass("SheetOptions", declared, bases=(Options,), frozen=True)


class Sheet(NamedTuple):
    tasks: tuple[str, ...] = ()
    difficulty: tuple[str, ...] = ()
    gates: Gates = ()

    @classmethod
    def read(cls, game: Game[Any], given: Mapping[str, str]) -> Self:
        """From texts, as a link has them."""
        if not game.exercises:
            raise UnknownName(_("There is nothing to print for {game}.", game=game.title))
        gates = read_gates(game.gates, given.get("gates", ""))
        if given.get("gates") == "":
            raise BadOption(_("Choose at least two gates."))
        chosen = sheet_options(game).from_link({name: given[name] for name in given if name != "gates"})
        return cls(vars(chosen)["tasks"], vars(chosen)["difficulty"], gates)

    def query(self) -> dict[str, str]:
        return {name: ",".join(values) for name, values in self._asdict().items() if values}

    def exercises(self, game: Game[Any]) -> list[tuple[int, Generator]]:
        """Each kind at each level, the easy ones first. Few kinds come again, to fill the sheet."""
        kinds = [narrowed(make, self.gates) for make in game.exercises if make.__name__ in self.tasks]
        rounds = max(1, FEWEST_TASKS // (len(kinds) * len(self.difficulty) or 1))
        return [(int(level), make) for level in self.difficulty for make in kinds * rounds]
