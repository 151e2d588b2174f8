"""Mistakes that a user can make. Each has a stable code, and a sentence in the current language."""

from bitdeck.core.moves import Move, Refusal
from bitdeck.text import _, quoted


class BitdeckError(ValueError):
    code = "error"


class UnknownName(BitdeckError):
    """No game or bot has this name."""

    code = "unknown_name"


class BadOption(BitdeckError):
    code = "bad_option"


class Mismatch(BadOption):
    """Each option is allowed, but they do not go together."""


class MalformedMove(BitdeckError):
    """The text is no move of this game, in any position."""

    code = "malformed_move"

    def __init__(self, text: str, examples: str) -> None:
        super().__init__(text, examples)
        self.text, self.examples = text, examples

    def __str__(self) -> str:
        return _(
            "{text} is not a move of this game. Moves look like this: {examples}.",
            text=quoted(self.text),
            examples=self.examples,
        )


class IllegalMove(BitdeckError):
    """A move of this game that the rules refuse here."""

    def __init__(self, move: Move, refusal: Refusal) -> None:
        super().__init__(move, refusal)
        self.move, self.refusal, self.code = move, refusal, refusal.code

    def __str__(self) -> str:
        return str(self.refusal)


class CannotResign(BitdeckError):
    code = "cannot_resign"
