"""What a game's `encoding` module offers the environments."""

from typing import Protocol


class Encoding(Protocol):
    pass
