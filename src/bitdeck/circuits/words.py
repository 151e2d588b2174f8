"""The words for gates, and the names that switches and lamps may have."""

from collections.abc import Sequence
from unicodedata import category, normalize

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _, quoted

MOST_SWITCHES, MOST_LAMPS, LONGEST_NAME = 4, 3, 20

_SPELLINGS = {
    "NOT": "NOT NICHT NON ¬ !",
    "AND": "AND UND ∧ ⋀ · ⋅ ∙ • * & &&",
    "OR": "OR ODER ∨ \N{N-ARY LOGICAL OR} + | ||",
    "XOR": "XOR ⊕ ⊻",
    "NAND": "NAND",
    "NOR": "NOR",
    "XNOR": "XNOR",
}
GATE_WORDS = {word: gate for gate, words in _SPELLINGS.items() for word in words.split()}
# Italian's gates are names too, wherever no gate is due.
LETTER_GATES = {"E": "AND", "O": "OR"}
_INDEXES = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


class BadCircuit(BitdeckError):
    """A circuit, a term or a table cannot be read, or is past a limit."""

    code = "bad_circuit"


def tidied(typed: str) -> str:
    """With accents joined to their letters, `x₁` as `x1`, and no invisible marks such as a file's BOM."""
    return "".join(each for each in normalize("NFC", typed) if category(each) != "Cf").translate(_INDEXES)


def name_fault(name: str) -> str | None:
    if len(name) > LONGEST_NAME:
        return _(
            "{name} is too long. A name has at most {most} letters.", name=quoted(name), most=LONGEST_NAME
        )
    if name.upper() in GATE_WORDS:
        return _("{name} is a gate, so it cannot be a name.", name=quoted(name))
    if not name.isidentifier() or "·" in name:
        return _("{name} is no name. A name is one word, and begins with a letter.", name=quoted(name))
    return None


def free_name(taken: Sequence[str]) -> str:
    """For a lamp that has none."""
    return next((name for name in "YZQRSTU" if name not in map(str.upper, taken)), "Y")


def names_fault(switches: Sequence[str], lamps: Sequence[str]) -> str | None:
    if not 1 <= len(switches) <= MOST_SWITCHES:
        listed = quoted(", ".join(switches), 100)
        return _(
            "There can be 1 to {most} switches. These were found: {names}.", most=MOST_SWITCHES, names=listed
        )
    if not 1 <= len(lamps) <= MOST_LAMPS:
        listed = quoted(", ".join(lamps), 100)
        return _("There can be 1 to {most} lamps. These were found: {names}.", most=MOST_LAMPS, names=listed)
    taken = set()
    for name in (*switches, *lamps):
        if fault := name_fault(name):
            return fault
        if name.casefold() in taken:
            return _("{name} is used twice. Each switch and each lamp needs its own name.", name=quoted(name))
        taken.add(name.casefold())
    return None
