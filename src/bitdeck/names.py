"""The names that people type: visible, within their line, and told apart from each other.

The list of look-alike characters is large, so it is loaded only when two names need it to be told apart.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from unicodedata import category, combining, normalize

_MOST_READ = 1000  # far more than any name; sorting a heap of marks takes quadratic time
_MOST_MARKS = 4  # on one letter, as in UTS #39; Burmese needs them all
_MOST_STACKED = 2  # on one side of a letter, as in Vietnamese
_LONGEST_EMOJI = 10  # code points, of a couple with skin tones

# Unicode calls these symbols, but fonts draw nothing: empty Braille, the null note head, an object's place.
_BLANK = re.compile("[\\s\u2800\U0001d159\ufffc]")
# Invisible, but they shape the letter before them: joiners, variation selectors and the tags of flags.
_SHAPING = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
# Unicode's default ignorables that are no format characters: fillers, selectors and room kept for more.
_IGNORABLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff]"
)
# What merges into the emoji before it: a joined one, and a skin tone.
_IN_EMOJI = re.compile("\u200d[\u2190-\u2bff\U0001f300-\U0001faff]|[\U0001f3fb-\U0001f3ff]")
# A capital I among small letters, as in "PauI", is there to be read as an l.
_FALSE_L = re.compile(r"(?<=[a-z])I+|(?<=[A-Z])I+(?=[a-z])")
# Persian and Arabic keyboards give the same two letters different codes.
_PERSIAN = str.maketrans("\u06cc\u06a9", "\u064a\u0643")
_RARE_LATIN = "\u0180"  # from here on come the phonetic letters, some of them mere shapes of a or g


def tidy(typed: str) -> str:
    """The name as it is kept and shown. One that nobody could see comes out empty."""
    words = (_tidy_word(word) for word in _BLANK.split(normalize("NFD", typed[:_MOST_READ])))
    return normalize("NFC", " ".join(filter(None, words)))


def length(name: str) -> int:
    """In characters that take up room on the line. A joined chain too long for any font counts as several."""
    return max(sum(map(_takes_room, _IN_EMOJI.sub("", name))), ceil(len(name) / _LONGEST_EMOJI))


def is_taken(name: str, others: Iterable[str]) -> bool:
    """Whether it is one of the others, in capitals or not, or one of them in disguise."""
    return any(name == other.upper() or other == name.upper() or _look_alike(name, other) for other in others)


def _look_alike(name: str, other: str) -> bool:
    return any(
        len(mine) == len(theirs) and all(map(_passes_for, mine, theirs))
        for theirs in _readings(other)
        for mine in _readings(name)
    )


@lru_cache(4096)
def _readings(name: str) -> set[str]:
    seen = "".join(c for c in normalize("NFKD", name) if not _invisible(c)).translate(_PERSIAN)
    # Folding the case would make one name of Weiß and Weiss.
    return {seen.lower(), _FALSE_L.sub(lambda found: "l" * len(found[0]), seen).lower()}


@lru_cache(4096)
def _passes_for(one: str, other: str) -> bool:
    """Two letters of one alphabet never do, however alike: Ian is not Lan."""
    if one == other or ((one + other).isascii() and one.isalpha() == other.isalpha()):
        return one == other
    from confusable_homoglyphs.categories import alias

    script = alias(one)
    borrowed = script != alias(other) or (script == "LATIN" and max(one, other) >= _RARE_LATIN)
    return (borrowed or script in ("COMMON", "INHERITED")) and bool(_looks(one) & _looks(other))


def _looks(letter: str) -> set[str]:
    """The letter, its capital, and what Unicode finds confusable with either."""
    from confusable_homoglyphs.confusables import is_confusable

    found = is_confusable(letter + letter.upper(), greedy=True) or []
    # Arabic and Hebrew letters come between direction marks.
    alike = {glyph["c"].strip("\u200e") for each in found for glyph in each["homoglyphs"]}
    return {letter, letter.upper(), *alike}


def _takes_room(c: str) -> bool:
    return not _invisible(c) and category(c) not in ("Mn", "Me")


def _tidy_word(word: str) -> str:
    letters: list[str] = []  # each with all that is attached to it
    for c in word:
        if _takes_room(c):
            letters.append(c)
        elif letters and _attaches(c, letters[-1]):
            letters[-1] += c
    return "".join(letters)


def _attaches(c: str, letter: str) -> bool:
    if _invisible(c):
        has_shapes = not letter[0].isascii() or (letter in "0123456789#*" and c == "\ufe0f")
        return has_shapes and bool(_SHAPING.match(c)) and c != letter[-1] and len(letter) < _LONGEST_EMOJI
    marks = [mark for mark in letter[1:] if not _invisible(mark)]
    stacked = [mark for mark in marks if combining(mark) == combining(c) != 0]
    return c not in marks and len(marks) < _MOST_MARKS and len(stacked) < _MOST_STACKED


def _invisible(c: str) -> bool:
    # What this Python finds unassigned stays: it may be a letter or an emoji that the pupil's phone knows.
    never_assigned = "\ufdd0" <= c <= "\ufdef" or ord(c) & 0xFFFF >= 0xFFFE
    return never_assigned or category(c) in ("Cc", "Cf", "Co", "Cs") or bool(_IGNORABLE.match(c))
