"""Flip-Flop, one idea a step."""

from bitdeck.core.gates import Gate
from bitdeck.games.flipflop.tutor.positions import at
from bitdeck.games.flipflop.tutor.puzzles import clear
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Chapter, Goal, Note, Task, once
from bitdeck.text import _, later


def _find(cards: str, gate: Gate, text: str, praise: str) -> Task:
    view = at(*cards.split())
    note = Note(text, truths([gate]))
    return Task(view, Goal(note, once(view, view.legal()), lambda _view, _move: note), praise)


def _first_game() -> list[Task]:
    return [
        _find(
            "OR1100 OR0100 OR0011 OR1000",
            Gate.OR,
            _("Two of these cards give 1111 with OR. Tap one, then the other."),
            _("A pair! Each card fills the other's gaps."),
        ),
        _find(
            "AND1101 AND1010 AND0111 AND0101",
            Gate.AND,
            _("0000 makes a pair too. Which two give 0000 with AND?"),
            _("Right: their ones never meet."),
        ),
        _find(
            "OR0100 XOR0110 OR1010 OR0110",
            Gate.XOR,
            _("Either card's suit may be the operator. Find the partner of the XOR card."),
            _("With XOR, equal numbers give 0000, and opposite ones 1111."),
        ),
        _find(
            "NOT0011 OR0001 NOT0100 OR0101",
            Gate.AND,
            _("NOT is no operator. But two NOT cards may use OR, AND or XOR. Find the pair."),
            _("Yes. With any other card, a NOT card has to use that card's suit."),
        ),
        Task(
            at("OR0011 AND1000", "AND0110", "OR1100", "AND1001 AND0010"),
            clear(_("Only the last card of a column is free. Clear the table, and leave no card alone.")),
            _("Cleared! Look first at the cards that have few partners."),
        ),
        Task(
            at("AND0100 OR1001", "OR0111 AND0011", "OR1010 OR0110", "AND1000 AND0101", level="hard"),
            clear(_("On Hard, the jokers take turns: first 1111, then 0000. Clear the table.")),
            _("Flip, flop! A real game has four loose cards too, and can always be cleared."),
        ),
    ]


CHAPTERS = (Chapter("first", later("First game"), _first_game),)
