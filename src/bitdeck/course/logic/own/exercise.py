"""A teacher's own exercise. Its facts are listed in docs/reference/formats.md."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from bitdeck.circuits.circuit import Circuit
from bitdeck.circuits.gates import GATES
from bitdeck.circuits.reach import why_impossible
from bitdeck.circuits.table import Table
from bitdeck.circuits.terms import Terms
from bitdeck.circuits.words import GATE_WORDS, LETTER_GATES, BadCircuit
from bitdeck.core.errors import BitdeckError
from bitdeck.core.options import spelled
from bitdeck.course.logic.own.source import Source, as_text, read_source, table_of
from bitdeck.plugin.sheet import TITLE_LENGTH
from bitdeck.text import _, later, one_line, quoted

LONGEST_TEXT = 500
TABLE, TERM, CIRCUIT, TEXT = "table", "term", "circuit", "text"
ASKS = {TABLE: later("Fill in the table"), CIRCUIT: later("Build the circuit"), TERM: later("Give the term")}
GIVENS = {
    TABLE: later("The truth table"),
    TERM: later("The term"),
    CIRCUIT: later("The circuit"),
    TEXT: later("Only my sentences"),
}
KEYS = ("title", "text", "terms", "table", "ask", "given", "gates")


class BadExercise(BitdeckError):
    code = "bad_exercise"


def _words(facts: Mapping[str, Any], key: str) -> str:
    if not isinstance(words := facts.get(key, ""), str):
        raise BadExercise(_("{key} must be a text in quotation marks.", key=key))
    return words


def _line(typed: str, most: int, too_long: str) -> str:
    if len(words := one_line(typed)) > most or len(typed) > 4 * LONGEST_TEXT:
        raise BadExercise(_(too_long, length=most))
    return words


def _choice(facts: Mapping[str, Any], key: str, known: list[str]) -> str:
    """The first, if none is made."""
    word = _words(facts, key).strip().lower() or known[0]
    if word not in known:
        message = later("{key} cannot be {value}. Choose from: {known}.")
        raise BadExercise(_(message, key=key, value=quoted(word), known=", ".join(known)))
    return word


def _gates(given: object) -> tuple[str, ...]:
    words, spellings = spelled(given).upper().replace(",", " ").split(), GATE_WORDS | LETTER_GATES
    if not words:
        raise BadExercise(_("Choose at least one gate."))
    for word in words:
        if spellings.get(word) not in GATES:
            message = later("There is no gate {name} here. Choose from: {known}.")
            raise BadExercise(_(message, name=quoted(word), known=", ".join(GATES)))
    return tuple(gate for gate in GATES if gate in map(spellings.get, words))


def givens_for(source: Source, ask: str) -> list[str]:
    """What pupils can be given to work from. The first is the usual one."""
    possible = {TABLE: (TERM, CIRCUIT, TEXT), CIRCUIT: (TABLE, TERM, TEXT), TERM: (TABLE, CIRCUIT, TEXT)}[ask]
    return [each for each in possible if isinstance(source, Terms) or each in (TABLE, TEXT)]


@dataclass(frozen=True)
class OwnExercise:
    title: str
    text: str
    source: Source
    ask: str
    given: str
    gates: tuple[str, ...]

    @classmethod
    def read(cls, facts: Mapping[str, Any]) -> Self:
        for key in sorted(facts.keys() - set(KEYS)):
            message = later("An exercise has no {key}. Choose from: {known}.")
            raise BadExercise(_(message, key=quoted(key), known=", ".join(KEYS)))
        if "terms" in facts and "table" in facts:
            raise BadExercise(_("An exercise has either terms or a table, not both."))
        title = _line(_words(facts, "title"), TITLE_LENGTH, later("A title has at most {length} characters."))
        text = _line(
            _words(facts, "text"), LONGEST_TEXT, later("The sentences have at most {length} characters.")
        )
        source = read_source(_words(facts, "terms") or _words(facts, "table"))
        ask = _choice(facts, "ask", [CIRCUIT, TABLE, TERM])
        given = _choice(facts, "given", givens_for(source, ask))
        gates = GATES if ask == TABLE else _gates(facts.get("gates", list(GATES)))
        exercise = cls(title, text, source, ask, given, gates)
        if given == TEXT and not text:
            raise BadExercise(_("Pupils have nothing to work from yet. Write a few sentences for them."))
        if given == CIRCUIT and isinstance(source, Terms):
            source.circuit()  # raises if it has too many gates to be drawn
        if reason := why_impossible(exercise.table, gates):
            raise BadCircuit(reason)
        return exercise

    def facts(self) -> dict[str, Any]:
        """Pupils' work is kept under a hash of these, so their form must not change."""
        source = {"terms" if self.terms else "table": as_text(self.source)}
        gates = [] if self.gates == GATES else list(self.gates)
        asked = {"ask": self.ask, "given": self.given, "gates": gates}
        facts = {"title": self.title, "text": self.text, **source, **asked}
        return {key: value for key, value in facts.items() if value}

    @property
    def heading(self) -> str:
        return self.title or ", ".join(self.table.lamps) + ": " + _(ASKS[self.ask])

    @cached_property
    def table(self) -> Table:
        return table_of(self.source)

    @property
    def terms(self) -> Terms | None:
        return self.source if isinstance(self.source, Terms) else None

    @cached_property
    def circuit(self) -> Circuit | None:
        """That of the teacher's terms, if a bench has room for it. It may have gates that are not allowed."""
        with suppress(BadCircuit):
            return self.terms.circuit() if self.terms else None
        return None

    @property
    def allowed_circuit(self) -> Circuit | None:
        """That circuit, if pupils may build it."""
        return self.circuit if self.circuit and set(self.circuit.gates) <= set(self.gates) else None

    @property
    def request(self) -> str:
        """What the pupil is to do, on the screen and on paper."""
        if self.ask == TABLE:
            return _("Fill in the truth table.")
        if self.ask == TERM:
            of_circuit, of_table = (
                _("Write a term for this circuit."),
                _("Write a term that has this truth table."),
            )
            return {CIRCUIT: of_circuit, TABLE: of_table}.get(self.given, _("Write this as a term."))
        if self.given == TERM:
            return _("Build this circuit:") + " " + str(self.terms).replace("\n", "; ")
        if self.given == TABLE:
            return _("Build a circuit that has this truth table.")
        return _("Build a circuit that does this.")
