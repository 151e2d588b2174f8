"""The names in a table of results: told apart, and compared with the class's list."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from unicodedata import combining, normalize

from bitdeck.text import _, one_line

_SPELLINGS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "\u0131": "i", "ł": "l", "ø": "o", "đ": "d"})
# A list that is pasted from a spreadsheet begins with its columns' heads.
_HEADS = {"name", "surname", "vorname", "nachname", "familienname", "nome", "cognome"}


def _bare(name: str) -> str:
    return "".join(letter for letter in normalize("NFKD", name.casefold()) if not combining(letter))


def plainly(name: str) -> str:
    """As on a keyboard with no accents."""
    return _bare(normalize("NFC", name.casefold()).translate(_SPELLINGS))


def _words(name: str) -> frozenset[str]:
    """In any order, case and spelling of accents, so that `Müller, Zoë` is `zoe mueller`.

    A shortened word ends in a dot, which an initial gets even if it was typed without one.
    """
    dotted = re.sub(r"\b(\w)\b\.?", r"\1.", normalize("NFC", name))
    return frozenset(re.findall(r"\w+\.?", plainly(dotted)))


def _is_short_for(short: frozenset[str], full: frozenset[str]) -> bool:
    """As `Jonas` and `Jonas M.` are for `Jonas Müller`."""
    return all(
        word.endswith(".") and any(other.startswith(word[:-1]) for other in full - short)
        for word in short - full
    )


def alphabetical(name: str) -> tuple[bool, str]:
    return not name, _bare(name)


def numbered(names: Iterable[str]) -> list[str]:
    """The second pupil of a name is `Anna (2)`."""
    seen, shown = Counter[str](), []
    for name in names:
        seen[key := name.casefold()] += 1
        shown.append((name or _("No name")) + f" ({seen[key]})" * (seen[key] > 1))
    return shown


def missing(typed_list: str, handed_in: Sequence[str]) -> list[str]:
    """Each hand-in stands for one name on the list. A short name does so only if no doubt is left."""
    lines = typed_list.strip().splitlines()
    entries = lines if len(lines) > 1 else re.split("[,;]", typed_list)
    absent = [(name, _words(name)) for each in entries if _words(name := one_line(each).strip(',;" '))]
    if absent and absent[0][1] & _HEADS:
        del absent[0]
    partial = Counter[frozenset[str]]()
    for words in filter(None, map(_words, handed_in)):
        if same := [each for each in absent if each[1] == words]:
            absent.remove(same[0])
        else:
            partial[words] += 1
    for words in sorted(partial, key=len, reverse=True):
        fitting = [each for each in absent if _is_short_for(words, each[1]) or _is_short_for(each[1], words)]
        if len(fitting) <= partial[words] or len({each[1] for each in fitting}) == 1:
            for each in fitting[: partial[words]]:
                absent.remove(each)
    return [name for name, _its_words in absent]
