"""The environments' libraries are optional."""

from collections.abc import Iterator
from contextlib import contextmanager

from bitdeck.text import _


@contextmanager
def needs_rl() -> Iterator[None]:
    """Around their imports: say what to install if one is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = _(
            "This environment needs {module}. In Bitdeck's folder, run: {command}",
            module=error.name,
            command='pip install ".[rl]"',
        )
        raise ModuleNotFoundError(advice, name=error.name) from None
