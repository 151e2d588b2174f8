"""How gates are written for people: AND, UND or ∧. Records, links and moves always say AND."""

import re
from contextvars import ContextVar

WORDS = {"AND": "UND", "OR": "ODER", "NOT": "NICHT"}
SIGNS = {"AND": "∧", "OR": "∨", "XOR": "⊕", "NOT": "¬"}
# "german", "signs", or empty for English.
chosen = ContextVar("gate_names", default="")

_ABOUT_GATES = {"gate", "gates", "card", "cards", "sum", "term"}
_WORD = re.compile(rf"\b(?:{'|'.join(WORDS)})(?=[01]?\b)")
_OPERAND = r"(?:[01]+|[A-D])\b"
_NEGATION = re.compile(rf"\bNOT (?={_OPERAND}|\()")
_BETWEEN = re.compile(rf"(\b{_OPERAND}|\)) (AND|OR|XOR) (?={_OPERAND}|[(¬])")


def gate_name(gate: str) -> str:
    """On a card, over a table's column, or in a term."""
    return {"german": WORDS, "signs": SIGNS}.get(chosen.get(), {}).get(gate, str(gate))


def respelled(text: str, language: str = "en") -> str:
    """A sign stands only in a term. Elsewhere in a sentence, German says UND."""
    names = chosen.get()
    if names == "signs":
        text = _BETWEEN.sub(lambda found: f"{found[1]} {SIGNS[found[2]]} ", _NEGATION.sub("¬", text))
    if names == "german" or (names and language == "de"):
        text = _WORD.sub(lambda found: WORDS[found[0]], text)
    return text


def names_in(typed: str) -> str:
    """Which of the `chosen` spellings someone has typed."""
    if re.search(rf"\b({'|'.join(WORDS.values())})\b", typed, re.IGNORECASE):
        return "german"
    return "signs" if set(typed) & set(SIGNS.values()) else ""


def english_name(typed: str) -> str:
    """Of a gate in any of its spellings."""
    word = typed.strip().upper()
    return next((name for name, spelling in [*WORDS.items(), *SIGNS.items()] if spelling == word), word)


def filled(sentence: str, facts: dict[str, object], language: str) -> str:
    """The sentence with its facts. Those that may hold a user's own words are left as they are."""
    if chosen.get():
        sentence = respelled(sentence, language)
        facts = facts | {name: respelled(str(facts[name]), language) for name in facts.keys() & _ABOUT_GATES}
    return sentence.format(**facts)
