"""A bench whose controls each take one of a few values: switches, slots, cells and answers."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from bitdeck.circuits.gates import EMPTY
from bitdeck.plugin.bench import CHECK, Bench, Hints, Setting, does_nothing, one_of

BITS = ("0", "1")
BLANK = EMPTY  # a control that is not set yet
ANSWER = "answer"  # the control of a panel that offers answers; setting it is a try


class Panel(Bench):
    """Its moves are `flip CONTROL`, `set VALUE CONTROL`, `answer VALUE` and `check`."""

    controls: Mapping[str, Sequence[str]]  # the values that each can be given
    movable_when_solved: Sequence[str] = ()  # the controls that still work then

    @abstractmethod
    def solution(self) -> Sequence[tuple[str, str]]:
        """Controls and the values to give them, in this order, from any setting."""

    @abstractmethod
    def hints(self) -> Hints:
        """They hold for any setting, and the last gives the solution."""

    def changed(self, setting: Setting, control: str, value: str) -> Setting:
        return {**setting, control: value}

    @property
    def has_check(self) -> bool:
        return self.checked and ANSWER not in self.controls

    def read(self, changes: Setting) -> Setting:
        named = {one_of(list(self.controls), typed): value for typed, value in changes.items()}
        return {**self.start, **{name: one_of(self.controls[name], value) for name, value in named.items()}}

    def moved(self, setting: Setting, typed: str, solved: bool) -> tuple[Setting, bool]:
        movable = list(self.movable_when_solved if solved else self.controls)
        match typed.lower().split():
            case ["flip", name] if self.controls[control := one_of(movable, name)] == BITS:
                value = BITS[setting[control] != "1"]
            case ["set", word, name]:
                control = one_of(movable, name)
                value = one_of(self.controls[control], word)
            case ["answer", word]:
                control = one_of(movable, ANSWER)
                value = one_of(self.controls[control], word)
            case _:
                raise does_nothing(typed)
        after = self.changed(setting, control, value)
        return after, not solved and (control == ANSWER or (not self.checked and self.is_right(after)))

    def is_ready(self, setting: Setting) -> bool:
        return BLANK not in setting.values()

    def moves_from(self, setting: Setting) -> list[str]:
        moves = [
            f"answer {value}" if name == ANSWER else f"set {value} {name}" for name, value in self.solution()
        ]
        return [*moves, CHECK] if self.has_check else moves

    def hints_at(self, setting: Setting) -> Hints:
        return self.hints()
