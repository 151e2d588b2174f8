"""Digitalo's puzzles, on the pyramids that the worksheets use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from random import Random

from bitdeck.core.face_down import without
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.digitalo.cards import NOT, Card, GateCard
from bitdeck.games.digitalo.notation import Lay, Not
from bitdeck.games.digitalo.options import USUAL_GATES
from bitdeck.games.digitalo.paper.exercises import options_at, states
from bitdeck.games.digitalo.rules import DigitaloBoard
from bitdeck.games.digitalo.tutor import advice, positions, questions
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Goal, Note, PuzzleKind, Setup, Task, once, require
from bitdeck.text import _, later

MOST_CARDS = 5  # the solver tries every order of them


def _parts(rng: Random, level: int, gates: Gates) -> Iterator[tuple[DigitaloBoard, list[str]]]:
    boards = (state.board for state in states(rng, level, gates) if state.turn == 0)
    return ((board, positions.write(board)[:3]) for board in boards)


def _any_cards(rng: Random, level: int, gates: Gates, count: int) -> str:
    deck = [GateCard(gate, output) for gate in options_at(level, gates).gates for output in (0, 1)]
    copies = 1 if count < len(deck) else 2  # or every hand would be the whole deck
    return " ".join(map(str, rng.sample(deck * copies, count)))


@lru_cache(4096)
def _finishing(board: DigitaloBoard, hand: tuple[Card, ...]) -> dict[Move, int]:
    """The lays from which this hand can finish the pyramid, each with the fewest moves that it takes."""
    if board.finished or board.options.slots - board.scores[0] > len(hand):
        return {}
    found: dict[Move, int] = {}
    for move in board.legal(hand):
        if isinstance(move, Lay):
            after = replace(positions.go_on(board, board.played(move)), last=None, discards=())
            if (onward := _finishing(after, without(hand, move.card))) or after.finished:
                found[move] = 1 + min(onward.values(), default=0)
    return found


def finishing(view: View[DigitaloBoard]) -> list[Move]:
    lengths = _finishing(view.board, view.hand)
    return sorted(lengths, key=lengths.__getitem__)


def dead_end(view: View[DigitaloBoard], move: Move) -> Note:
    if not isinstance(move, Lay):
        return Note(_("Nothing is drawn here. Lay the cards that you have."))
    board = view.board
    assert isinstance(move.card, GateCard)
    if move.slot == board.options.slots and not board.tops_off(move.card, 0):
        return Note(_("It fits, but the tip must output your target, {value}.", value=board.target(0)))
    return Note(_("It fits, but then your other cards cannot finish the pyramid. Think one card ahead."))


def _finish_setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    """Two, three, then four gates are missing. Some card that fits leads nowhere, if one can."""
    for board, (bits, mine, _theirs) in _parts(rng, level, gates):
        if board.options.slots - board.scores[0] == level + 1:
            for _hand in range(4):
                hand = _any_cards(rng, level, gates, min(level + 2, 4))
                view = positions.at(bits, hand, mine, level="medium" if level == 3 else "easy")
                lays = [move for move in view.legal() if isinstance(move, Lay)]
                if 0 < len(finishing(view)) < len(lays) + (level == 1):
                    yield Setup(view)
                    break


def _finish(setup: Setup) -> Task:
    view = setup.view
    require(
        view.seat == 0 and len(view.hand) <= MOST_CARDS and view.board.options.bits <= 4 and finishing(view)
    )
    ask = _("Finish the pyramid with these cards.")
    if view.board.options.has_target:
        ask += " " + _(
            "The tip must output your target, {value}. You may replace gates.", value=view.board.target(0)
        )
    return Task(view, Goal(Note(ask), finishing, dead_end))


def _gains(view: View[DigitaloBoard]) -> dict[int, int]:
    losses = {bit: advice.losses(view.board, 0, bit) for bit in range(1, view.board.options.bits + 1)}
    return {bit: theirs - mine for bit, (mine, theirs) in losses.items()}


def best_flip(view: View[DigitaloBoard], text: str) -> Goal:
    gains = _gains(view)
    best = [Not(bit) for bit, gain in gains.items() if gain == max(gains.values())]

    def weaker(_view: View[DigitaloBoard], move: Move) -> Note:
        if not isinstance(move, Not):
            return Note(_("Play the NOT on a bit card."))
        return Note(advice.flip_told(view.board, 0, move.bit) + " " + _("Another bit does better."))

    return Goal(Note(text), once(view, best), weaker)


def _flip_setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    """One bit is best. From the second level on, another takes gates from the opponent too."""
    for board, (bits, mine, theirs) in _parts(rng, level, gates):
        if min(board.scores) >= level:
            view = positions.at(bits, NOT, mine, theirs, level="hard")
            second, best = sorted(_gains(view).values())[-2:]
            tempting = [bit for bit in _gains(view) if advice.losses(board, 0, bit)[1]]
            if best > max(second, 0) and len(tempting) >= level:
                yield Setup(view)


def _flip(setup: Setup) -> Task:
    view = setup.view
    require(view.seat == 0 and view.hand == (NOT,) and not view.board.aimed)
    ask = _(
        "Which bit is the best to turn? Your opponent should lose more gates than you, by as many as "
        "possible."
    )
    return Task(view, best_flip(view, ask))


def _referee_setups(rng: Random, level: int, gates: Gates = ()) -> Iterator[Setup]:
    for _board, (bits, mine, _theirs) in _parts(rng, level, gates):
        for _card in range(3):
            view = positions.at(bits, _any_cards(rng, level, gates, 1), mine)
            yield Setup(view, rng.choice(questions.thinkable(view)))


def _referee(setup: Setup) -> Task:
    require(setup.move in questions.thinkable(setup.view))
    assert setup.move
    return Task(setup.view, questions.question(setup.view, setup.move))


def _fit_rule() -> Note:
    text = _(
        "A card shows a gate and its output. It fits a slot if the gate gives that output for the two values "
        "that lead into the slot."
    )
    return Note(text, truths(USUAL_GATES))


def _flip_rule() -> Note:
    text = _(
        "A NOT turns a bit over, for both players. A gate falls if its output no longer fits its inputs."
    )
    return Note(text, truths(USUAL_GATES))


PUZZLES = (
    PuzzleKind("referee", later("Does it fit?"), _referee_setups, _referee),
    PuzzleKind("finish", later("Finish the pyramid"), _finish_setups, _finish, _fit_rule),
    PuzzleKind("flip", later("The best bit to turn"), _flip_setups, _flip, _flip_rule),
)
