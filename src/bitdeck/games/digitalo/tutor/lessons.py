"""Digitalo, one idea a step."""

from collections.abc import Sequence
from dataclasses import replace

from bitdeck.core.gates import Gate
from bitdeck.core.moves import Move
from bitdeck.core.state import View, view_of
from bitdeck.games.digitalo.cards import CARDS, NOT, GateCard
from bitdeck.games.digitalo.notation import Counter, Discard, Lay, Not
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.games.digitalo.tutor.advice import flip_told
from bitdeck.games.digitalo.tutor.positions import at
from bitdeck.games.digitalo.tutor.puzzles import best_flip, dead_end, finishing
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Chapter, Goal, Mark, Note, Task, once
from bitdeck.text import _, later

Table = View[DigitaloBoard]


def _do(view: Table, moves: Sequence[Move], note: Note, praise: str) -> Task:
    def other(_view: Table, move: Move) -> Note:
        told = flip_told(view.board, 0, move.bit) if isinstance(move, Not) else _("That is allowed too.")
        return Note(told + " " + _("But this time, try what is marked."), marks=note.marks)

    return Task(
        view, Goal(note, once(view, moves), other if note.marks else lambda _view, _move: note), praise
    )


def _lay(view: Table, text: str, praise: str, gate: Gate | None = None, marks: Sequence[Mark] = ()) -> Task:
    lays = [move for move in view.legal() if isinstance(move, Lay)]
    return _do(view, lays, Note(text, truths([gate]) if gate else None, marks), praise)


def _finish(view: Table, text: str, praise: str) -> Task:
    return Task(view, Goal(Note(text), finishing, dead_end), praise)


def _in_order(view: Table, plan: Sequence[Lay], text: str, praise: str) -> Task:
    """Where a detour would finish too, but miss the point."""

    def right(now: Table) -> Sequence[Move]:
        return plan[len(view.hand) - len(now.hand) :][:1]

    def wrong(now: Table, move: Move) -> Note:
        if isinstance(move, Lay) and move.slot < now.board.options.slots and move in finishing(now):
            return Note(_("It fits, but there is a quicker way."))
        return dead_end(now, move)

    return Task(view, Goal(Note(text), right, wrong), praise)


def _within(gates: Gates, *steps: Task | list[Task]) -> list[Task]:
    """Of each step, the first version that shows no other gates than these, if it has one."""

    def suits(task: Task) -> bool:
        shown = [*task.view.hand, *(card for pyramid in task.view.board.pyramids for card in pyramid.cards)]
        return not gates or all(card.gate in gates for card in shown if isinstance(card, GateCard))

    versions = (step if isinstance(step, list) else [step] for step in steps)
    return [task for each in versions if (task := next(filter(suits, each), None))]


def _first_game(gates: Gates = ()) -> list[Task]:
    return _within(
        gates,
        _lay(
            at("11", "AND1"),
            _("Two bits lead to the empty slot. Tap your card, then tap the slot."),
            _("That is a gate. AND gives 1 when both its inputs are 1."),
            marks=[("pick", "AND1"), ("put", "lay {} 1")],
        ),
        _lay(
            at("10", "AND1 AND0"),
            _("A card fits only if its number is what the gate gives. What does AND give for 1 and 0?"),
            _("Right. One 0 is enough, and AND gives 0."),
            Gate.AND,
        ),
        _lay(
            at("01", "OR0 OR1"),
            _("OR gives 1 if at least one input is 1. Lay the card that fits."),
            _("Yes. OR gives 0 only for two zeros."),
            Gate.OR,
        ),
        _lay(
            at("11", "XOR0 XOR1"),
            _("XOR gives 1 only if the inputs differ. Which card fits?"),
            _("Exactly. For two ones, XOR gives 0 and OR gives 1."),
            Gate.XOR,
        ),
        _lay(
            at("11", "NAND1 NAND0"),
            _("The N stands for NOT: NAND gives the opposite of AND."),
            _("Good. And NOR gives the opposite of OR."),
            Gate.NAND,
        ),
        _lay(
            at("100", "NOR1"),
            _("Three bits make two slots. Where does your NOR give 1?"),
            _("Yes: NOR gives 1 only for two zeros."),
            Gate.NOR,
        ),
        [
            _lay(
                at("110", hand, "AND1 AND0"),
                _("The outputs of two gates are the inputs of the next. Lay the tip."),
                _("A finished pyramid! Whoever finishes first wins. Both in the same round is a draw."),
            )
            for hand in ("OR0 XOR1", "OR0 OR1")
        ],
        [
            _do(
                stuck,
                [move for move in stuck.legal() if isinstance(move, Discard)],
                Note(_("Neither card fits. Put one on the discards."), marks=[("put", "discard {}")]),
                _("In a game you draw a new card after every move."),
            )
            for stuck in (at("110", "AND1 XOR0", "OR1"), at("110", "AND1 OR0", "OR1"))
        ],
        [
            _finish(
                at("101", hand, theirs="OR1"),
                _(
                    "Your opponent builds on the far ends of the bits. Yours are the near ones. Lay all "
                    "three cards!"
                ),
                _("You are ready for a real game."),
            )
            for hand in ("XOR1 NAND0 OR1", "OR1 AND0 OR1")
        ],
    )


def _target(gates: Gates = ()) -> list[Task]:
    changes_inputs = _("Replacing costs a turn, but it changes the inputs of the next row.")
    return _within(
        gates,
        _in_order(
            at("110", "OR1 AND0", "AND1 AND0", level="medium"),
            [Lay(CARDS["AND0"], 3)],
            _(
                "From level Medium on, the tip must output your target: the ringed bit. Both cards fit. "
                "Which wins?"
            ),
            _("The tip and the target agree, so the pyramid is finished."),
        ),
        [
            _finish(
                at("011", hand, mine, level="medium"),
                _("This tip misses the target. You may replace a gate: lay a card that fits on top of it."),
                _("The old gate goes to the discards."),
            )
            for hand, mine in (("NAND1 AND1", "AND0 OR1 NOR0"), ("OR1 AND1", "AND0 OR1 AND0"))
        ],
        [
            _in_order(
                at("110", "NAND0 XOR1", "OR1 AND0", level="medium"),
                [Lay(CARDS["XOR1"], 2), Lay(CARDS["NAND0"], 3)],
                _(
                    "Here NAND with output 0 is to be the tip, so it needs two ones. First replace a gate in "
                    "the row before it."
                ),
                changes_inputs,
            ),
            _finish(
                at("101", "OR1 OR1", "AND0 AND0", level="medium"),
                _("As the tip, your OR needs a 1. First replace a gate in the row before it."),
                changes_inputs,
            ),
        ],
        [
            _do(
                at("1011", "AND0", mine, level="medium"),
                [Lay(CARDS["AND0"], 1)],
                Note(
                    _(
                        "Take care when you replace. Lay AND with output 0 on the marked gate, and watch the "
                        "gate built on it."
                    ),
                    marks=[("put", "lay {} 1")],
                ),
                _("Its input changed, so it was wrong, and it fell."),
            )
            for mine in ("OR1 XOR1 XOR0 AND1", "OR1 OR1 AND1 AND1")
        ],
    )


def _nots(gates: Gates = ()) -> list[Task]:
    """The rulebook's example: one position, and each of its four bits."""

    def example(theirs: str = "OR1 XOR1 NAND1 NAND0 OR1") -> Table:
        return at("0010", NOT, "AND0 XOR1 . NAND1", theirs, level="hard")

    def flip(bit: int, text: str, praise: str, view: Table | None = None) -> Task:
        return _do(view or example(), [Not(bit)], Note(text, marks=[("put", f"not {bit}")]), praise)

    def threatened(mine: str) -> Table:
        board = at("1101", NOT, mine, "AND0", level="hard").board
        return view_of(replace(board, aimed=3, turns=3), 0, [[NOT], 0])

    plain, again = (
        at("110", NOT, "OR1 AND0", "AND0 AND0", level="hard"),
        _("The same position again. Now try bit 2."),
    )
    return _within(
        gates,
        [
            flip(
                1,
                _("At level Hard, a NOT turns a bit over, for both players. Play yours on bit 1."),
                _("Nothing falls: both gates on this bit are still right."),
                view,
            )
            for view in (example(), plain)
        ],
        [
            flip(
                2,
                again,
                _(
                    "Both XOR gates are wrong now, and fall. The pale gates stay, but rest until the gap is "
                    "filled."
                ),
            ),
            flip(2, again, _("One of your opponent's gates is wrong now, and falls. Yours stay."), plain),
        ],
        flip(
            3,
            _("Now turn bit 3."),
            _("Your opponent loses XOR and NAND, and the OR that has no input left. You lose one gate."),
        ),
        flip(
            4,
            _("Here your opponent has a NOR on the last bit. Turn bit 4."),
            _("Only the NOR falls. But no tip can be laid until that gap is filled."),
            example("OR1 XOR1 NOR0 OR1 XOR1"),
        ),
        [
            _do(
                threatened(mine),
                [Counter()],
                Note(
                    _(
                        "Now your opponent aims at bit 3. That would cost you three gates. Counter with your "
                        "NOT!"
                    ),
                    marks=[("move", "counter")],
                ),
                _("Two NOTs cancel out, and the bit stays."),
            )
            for mine in ("OR1 XOR1 NAND1 NAND0 OR1", "OR1 AND0 AND0 OR1 OR0")
        ],
        [
            Task(
                view,
                best_flip(
                    view, _("Your turn to choose: find the bit that hurts your opponent, and not you.")
                ),
                _("You know the whole game now."),
            )
            for view in (
                at("110", NOT, "OR1 AND0", theirs, level="hard") for theirs in ("NOR1 OR1", "OR0 OR1")
            )
        ],
    )


CHAPTERS = (
    Chapter("first", later("First game"), _first_game),
    Chapter("target", later("The target, and replacing"), _target, {"bot": "greedy"}),
    Chapter("not", later("NOT cards"), _nots, {"level": "hard"}),
)
