"""Writing the file that a command's `--out` names."""

import os
from contextlib import suppress
from pathlib import Path

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _


def write_whole(out: Path, data: bytes) -> None:
    """An older file stays as it is until the new one is complete."""
    target = out.resolve()
    unfinished = target.parent / f".bitdeck-{os.getpid()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise BitdeckError(
                _("{file} is a folder, a device or write-protected. Choose another name.", file=out)
            )
        unfinished.write_bytes(data)
        unfinished.replace(target)
    except FileNotFoundError as error:
        raise BitdeckError(_("Cannot write {file}: its folder does not exist.", file=out)) from error
    except OSError as error:
        raise BitdeckError(_("Cannot write {file}: {cause}", file=out, cause=error.strerror)) from error
    finally:
        with suppress(OSError):
            unfinished.unlink()
