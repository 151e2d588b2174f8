"""Versioned JSON as one short word, which an address or a learning platform keeps unchanged."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from typing import Any, TypeVar

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _

T = TypeVar("T")

MOST_BYTES = 16_000  # that a word may unpack to
# What a word that someone has cut off or made up can raise as it is read.
DAMAGED = ValueError, LookupError, TypeError, AttributeError, RecursionError, zlib.error


class BadLink(BitdeckError):
    code = "bad_link"

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message or _("This link is damaged or cut off. Copy the whole of it again, or ask for a new one.")
        )


def packed(version: int, *facts: object) -> str:
    """It ends in a letter, since chat programs take a last dash or underscore for punctuation."""
    text = json.dumps([version, *facts], separators=(",", ":"), ensure_ascii=False)
    return _spelled(zlib.compress(text.encode(), 9))


def _spelled(compressed: bytes) -> str:
    return urlsafe_b64encode(compressed).decode().rstrip("=") + "x"


def _inflated(word: str) -> tuple[bytes, bytes]:
    """What a word unpacks to, and the bytes that follow its end."""
    unpacker = zlib.decompressobj()
    content = unpacker.decompress(urlsafe_b64decode(word + "=="), MOST_BYTES)
    if not unpacker.eof:  # only at the end is the checksum compared
        raise ValueError("cut off")
    return content, unpacker.unused_data


def first_word(letters: str) -> str:
    """The word that these letters begin with. Its own bytes tell where it ends. Raises one of DAMAGED."""
    letters += "A" * (-len(letters) % 4)
    return _spelled(urlsafe_b64decode(letters).removesuffix(_inflated(letters)[1]))


def unpacked(typed: str, longest: int) -> tuple[int, list[Any]]:
    """Spaces, line ends and a sentence's punctuation after it do no harm. Raises one of DAMAGED."""
    if len(typed) > longest:
        raise ValueError("too long")
    content, rest = _inflated("".join(typed.split()).rstrip(".,;:!?)>\"'/").removesuffix("x"))
    version, *facts = json.loads(content)
    if rest or type(version) is not int or version < 1:
        raise ValueError("not ours")
    return version, facts


def read_word(typed: str, longest: int, *readers: Callable[..., T]) -> T:
    """What the word in a link stands for. Each version has a reader, which is given the word's facts."""
    try:
        version, facts = unpacked(typed, longest)
        if version <= len(readers):
            return readers[version - 1](*facts)
    except BitdeckError as error:  # such as a lesson that this Bitdeck does not have
        raise BadLink(str(error)) from error
    except DAMAGED as error:
        raise BadLink from error
    raise BadLink(_("This link comes from a later Bitdeck. Update Bitdeck."))
