"""Reading terms as teachers write them: `Alarm = (Tür ODER Fenster) UND NICHT Schlüssel`, or `A'B + AB'`."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from bitdeck.circuits.gates import NOT, spelled
from bitdeck.circuits.terms import Gated, Term, Terms
from bitdeck.circuits.words import (
    GATE_WORDS,
    LETTER_GATES,
    BadCircuit,
    free_name,
    name_fault,
    names_fault,
    tidied,
)
from bitdeck.text import _, quoted

LONGEST_TEXT, MOST_GATES, DEEPEST = 2000, 120, 16

_PRIMES = "'’‘\N{PRIME}\N{ACUTE ACCENT}`"
_SIGNS = re.escape("()[]=" + _PRIMES + "".join(word for word in GATE_WORDS if not word.isalpha()))
_TOKEN = re.compile(rf"&&|\|\||[{_SIGNS}]|[^\s{_SIGNS}]+")
_ALGEBRA = re.compile(f"[+·⋅∙•{_PRIMES}]")  # where these are written, `AB` is a product
_CLOSING = {"(": ")", "[": "]"}
# Other books' NOT. A bar would pass for a part of the name, and it does not show how far it reaches.
_OTHER_NOT = re.compile(r"^[~/\-\N{MINUS SIGN}]|^.\N{COMBINING MACRON}\d*$|\N{COMBINING OVERLINE}")

NAME, PRIME, END = "name", "prime", "end"


class BadTerm(BadCircuit):
    """The mistake is at `line[start:end]`. Where something is missing at the end, that is empty."""

    code = "bad_term"

    def __init__(self, message: str, line: str, start: int, end: int) -> None:
        super().__init__(message, line, start, end)
        self.message, self.line, self.start, self.end = message, line, start, end

    def __str__(self) -> str:
        return self.message

    @property
    def pointed(self) -> str:
        """The line with a row of carets under the mistake, for type of fixed width."""
        shown = "".join(each if each.isprintable() else " " for each in self.line)
        return f"{shown}\n{' ' * self.start}{'^' * max(1, self.end - self.start)}"


class _Token(NamedTuple):
    kind: str  # a gate, a bracket, `=`, NAME, PRIME or END
    text: str
    start: int


def _tokens(line: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(line):
        text = found[0]
        kind = text if text in ("(", ")", "[", "]", "=") else PRIME if text in _PRIMES else NAME
        yield _Token(GATE_WORDS.get(text.upper(), kind), text, found.start())
    yield _Token(END, "", len(line))


def _by_precedence(operands: Sequence[Term], gates: Sequence[str]) -> Term:
    """AND binds before OR, and a chain of one gate is worked out from the left."""
    groups = [operands[0]]
    for gate, operand in zip(gates, operands[1:], strict=True):
        groups.append(operand if gate == "OR" else Gated(gate, (groups.pop(), operand)))
    return reduce(lambda left, right: Gated("OR", (left, right)), groups)


class _Line:
    """One line, `NAME = TERM` or a term alone, read by recursive descent."""

    def __init__(
        self, text: str, switches: list[str], lamps: Sequence[str], is_fixed: bool, in_algebra: bool
    ) -> None:
        """New names are added to `switches`, unless that list `is_fixed`. The `lamps` stand above it."""
        self.lamps = [each.casefold() for each in lamps]
        self.text, self.switches, self.is_fixed, self.gate_count = text, switches, is_fixed, 0
        tokens = list(_tokens(text))
        self.lamp = tokens[0] if tokens[1].kind == "=" else None
        tokens = tokens[2:] if self.lamp else tokens
        if stray := next((each for each in tokens if each.kind == "="), None):
            raise self.mistake(_("A line has one name, then “=”, then its term."), stray)
        # Below `S = A'B + AB'`, the line `C = AB` is a product too, though it has no sign to show it.
        has_gates = any(each.kind in GATE_WORDS for each in tokens)
        self.has_products = bool(_ALGEBRA.search(text)) or (in_algebra and not has_gates)
        self.tokens = [part for each in tokens for part in self._factors(each)]
        self.place = 0
        self.term = self._chain(0)
        if self.next.kind != END:
            raise self.mistake(_("This bracket was never opened."), self.next)

    @property
    def next(self) -> _Token:
        return self.tokens[self.place]

    def _take(self) -> _Token:
        self.place += 1
        return self.tokens[self.place - 1]

    def mistake(self, message: str, token: _Token) -> BadTerm:
        return BadTerm(message, self.text, token.start, token.start + len(token.text))

    def _known(self, name: str) -> str | None:
        return next((each for each in self.switches if each.casefold() == name.casefold()), None)

    def _factors(self, token: _Token) -> list[_Token]:
        is_run = self.has_products and token.kind == NAME and all(map(str.isupper, token.text))
        if not is_run or (self.is_fixed and self._known(token.text)):
            return [token]
        return [_Token(NAME, letter, token.start + place) for place, letter in enumerate(token.text)]

    def _count_gate(self, token: _Token) -> None:
        self.gate_count += 1
        if self.gate_count > MOST_GATES:
            raise self.mistake(_("This term is too long. It may have {most} gates.", most=MOST_GATES), token)

    def _chain(self, depth: int) -> Term:
        operands, gates = [self._operand(depth)], []
        while self.next.kind not in (END, *_CLOSING.values()):
            gates.append(self._gate())
            self._count_gate(gates[-1])
            operands.append(self._operand(depth))
        for place, (first, second) in enumerate(pairwise(gates)):
            both = {first.kind, second.kind}
            if not (both <= {"AND", "OR"} or both == {"XOR"}):
                a, b, c = map(str, operands[place : place + 3])
                message = _(
                    "Brackets are needed here. Do you mean {one} or {other}?",
                    one=spelled(second.kind, spelled(first.kind, a, b), c),
                    other=spelled(first.kind, a, spelled(second.kind, b, c)),
                )
                raise self.mistake(message, second)
        return _by_precedence(operands, [each.kind for each in gates])

    def _gate(self) -> _Token:
        """The gate that is due after an operand. In a product it is an AND that is not written."""
        before, token, after = self.tokens[self.place - 1 : self.place + 2]
        if token.kind in GATE_WORDS and token.kind != NOT:
            return self._take()
        in_product = self.has_products and all(len(each.text) == 1 for each in (before, token))
        touches = (before.start + 1 == token.start and before.kind in (NAME, PRIME)) or (
            token.start + 1 == after.start and after.kind in (NAME, PRIME)
        )
        if token.text.upper() in LETTER_GATES and not (
            in_product and (touches or not _begins_operand(after))
        ):
            return self._take()._replace(kind=LETTER_GATES[token.text.upper()])
        is_sign = token.kind == NAME and name_fault(token.text)
        if in_product and not is_sign:
            return token._replace(kind="AND")
        if is_sign or (token.kind == NAME and _begins_operand(after)):
            message = _(
                "{text} is not read as a gate. Write AND, OR, NOT, XOR, NAND or NOR, or one of ∧ ∨ ¬ ⊕.",
                text=quoted(token.text),
            )
            raise self.mistake(message, token)
        message = _("A gate is missing before {text}.", text=quoted(token.text))
        if before.kind == token.kind == NAME:
            message += " " + _("If it is one name, write {name}.", name=quoted(f"{before.text}_{token.text}"))
        raise self.mistake(message, token)

    def _operand(self, depth: int) -> Term:
        token = self._take()
        if depth > DEEPEST:
            raise self.mistake(_("This term is nested too deeply. The limit is {most}.", most=DEEPEST), token)
        if token.kind == NOT:
            self._count_gate(token)
            return Gated(NOT, (self._operand(depth + 1),))
        if token.kind in _CLOSING:
            term = self._chain(depth + 1)
            if self._take().kind != _CLOSING[token.kind]:
                raise self.mistake(_("This bracket is never closed."), token)
        else:
            term = self._switch(token)
        while self.next.kind == PRIME:
            self._count_gate(self._take())
            term = Gated(NOT, (term,))
        return term

    def _switch(self, token: _Token) -> str:
        if token.kind == END:
            raise self.mistake(_("The term ends too early. A name is missing."), token)
        if token.kind != NAME:
            raise self.mistake(_("A name is missing before {text}.", text=quoted(token.text)), token)
        if token.text in ("0", "1"):
            raise self.mistake(_("A term is made of switches and gates. It has no fixed 0 or 1."), token)
        if known := self._known(token.text):
            return known
        if _OTHER_NOT.search(normalize("NFD", token.text)):
            raise self.mistake(_("If this means “not”, write NOT or ¬ before the name."), token)
        if token.text.casefold() in self.lamps:
            message = _("{name} is a lamp. Write its term here, in brackets.", name=quoted(token.text))
            raise self.mistake(message, token)
        if self.is_fixed:
            facts = {"name": quoted(token.text), "names": ", ".join(self.switches)}
            raise self.mistake(_("There is no switch {name}. Choose from: {names}.", **facts), token)
        self.switches.append(token.text)
        if fault := name_fault(token.text) or names_fault(self.switches, [free_name(self.switches)]):
            raise self.mistake(fault, token)
        return token.text

    def refuse_small_products(self) -> None:
        """In `a'b + ab'`, nobody means a third switch called `ab`."""
        for token in self.tokens if self.has_products else ():
            word = token.text
            is_word = token.kind == NAME and len(word) > 1 and word.isalpha() and word.islower()
            if is_word and 2 * sum(bool(self._known(letter)) for letter in word) >= len(word):
                message = _("For a product, write {one} or {other}.", one="·".join(word), other=word.upper())
                raise self.mistake(message, token)


def _begins_operand(token: _Token) -> bool:
    return token.kind in (NAME, NOT, *_CLOSING)


def read_terms(typed: str, switches: Sequence[str] = ()) -> Terms:
    """A line for each lamp; a semicolon ends a line too. Raises BadTerm where it can point at the mistake.

    If `switches` are given, the terms may use only those. Otherwise the switches stand as they first appear.
    """
    if len(typed) > LONGEST_TEXT:
        raise BadCircuit(_("This text is too long. It may have {most} characters.", most=LONGEST_TEXT))
    written = tidied(typed).replace(":=", "=").replace(";", "\n").splitlines()
    texts = [text for each in written if (text := each.strip().rstrip(".,"))]
    if not texts:
        raise BadCircuit(_("Write a term, such as {term}.", term="Y = (A AND B) OR NOT C"))
    found, in_algebra = list(switches), any(map(_ALGEBRA.search, texts))
    lines: list[_Line] = []
    for text in texts:
        named = [line.lamp.text for line in lines if line.lamp]
        lines.append(_Line(text, found, named, bool(switches), in_algebra))
    lamps: list[str] = []
    for line in lines:
        line.refuse_small_products()
        lamps.append(line.lamp.text if line.lamp else free_name(found))
        if fault := names_fault(found, lamps):
            raise line.mistake(fault, line.lamp or _Token(NAME, line.text, 0))
    return Terms(tuple(found), tuple(lamps), tuple(line.term for line in lines))
