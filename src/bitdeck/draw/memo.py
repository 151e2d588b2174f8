import sys
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from bitdeck.draw import symbols
from bitdeck.text import language

P = ParamSpec("P")
T = TypeVar("T")
# A browser draws for one device, and has little memory.
_FEWER = 8 if sys.platform == "emscripten" else 1


def remembered(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A cache for drawings and sentences, which also depend on the language and the gate symbols."""

    def decorate(draw: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(max(most // _FEWER, min(most, 32)))
        def cached(_language: str, _style: str, *arguments: Any, **named: Any) -> T:
            return draw(*arguments, **named)

        @wraps(draw)
        def recall(*arguments: Any, **named: Any) -> T:
            return cached(language(), symbols.style(), *arguments, **named)

        return recall

    return decorate
