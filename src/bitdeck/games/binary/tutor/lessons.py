"""Binary, one idea a step."""

from dataclasses import replace

from bitdeck.carte_binarie.cards import CARDS
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.games.binary import greedy
from bitdeck.games.binary.notation import Play
from bitdeck.games.binary.rules import BinaryBoard
from bitdeck.games.binary.tutor import questions
from bitdeck.games.binary.tutor.positions import at
from bitdeck.games.binary.tutor.puzzles import take, told
from bitdeck.plugin.gate_choice import Gates
from bitdeck.plugin.gate_mix_ups import truths
from bitdeck.plugin.teaching import Chapter, Choice, Goal, Note, Question, Task, once
from bitdeck.text import _, later

PLACE_VALUES = later("Place values")


def _lamps(width: int, number: int, text: str, praise: str, dots: bool = True) -> Task:
    def explain(answer: str) -> Note:
        lit = int(answer, 2)
        if lit == number:
            return Note(f"{answer} = {number}")
        return Note(_("That makes {number}. You want {wanted}.", number=lit, wanted=number))

    answers = frozenset(f"{value:0{width}b}" for value in range(2**width))
    choice = Choice(answers, frozenset([f"{number:0{width}b}"]), {}, PLACE_VALUES)
    view = at("OR0001 OR0010 OR0011", "AND0001 AND0010")
    facts = {"width": width, "dots": dots, "wanted": number}
    return Task(
        view,
        Question(
            Note(text),
            choice,
            explain,
            view.board,
            [Note(_("Start with the biggest bit that is not too much."))],
            "lamps.html",
            facts,
        ),
        praise,
    )


def _which_card(hand: str, number: int, text: str, praise: str) -> Task:
    view = at(hand, "XOR0001 XOR0010")

    def explain(answer: str) -> Note:
        value = CARDS[answer.upper()].value
        parts = " + ".join(str(place) for place in (8, 4, 2, 1) if value & place)
        if value == number:
            return Note(f"{value:04b} = {parts} = {number}")
        return Note(_("That card shows {parts}. You want {wanted}.", parts=parts, wanted=number))

    right = frozenset(str(card).lower() for card in view.hand if card.value == number)
    choice = Choice(frozenset(hand.lower().split()), right, {}, PLACE_VALUES)
    return Task(
        view,
        Question(
            Note(text),
            choice,
            explain,
            view.board,
            [Note(_("From the left, the bits are worth 8, 4, 2 and 1."))],
            "numbers.html",
        ),
        praise,
    )


def _bits() -> list[Task]:
    return [
        _lamps(
            1, 1, _("This is a bit. It is off: 0. Tap it to switch it on."), _("On is 1. One dot shines.")
        ),
        _lamps(
            2,
            2,
            _("The next bit has twice as many dots. Make 2 dots shine."),
            _("One on, one off: 10 means two."),
        ),
        _lamps(2, 3, _("Now make 3 dots shine."), _("2 + 1 = 3. In bits that is 11.")),
        _lamps(3, 5, _("Twice as many again. Make 5."), _("4 + 1 = 5. In bits that is 101.")),
        _lamps(4, 10, _("With four bits, make 10."), _("8 + 2 = 10. In bits that is 1010.")),
        _lamps(4, 15, _("What is the most that four bits can show? Switch it on."), _("1111 is 15.")),
        _lamps(
            4,
            6,
            _("Now without dots: the bits are worth 8, 4, 2 and 1. Make 6."),
            _("4 + 2 = 6. In bits that is 0110."),
            dots=False,
        ),
        _which_card(
            "AND0101 OR1001 OR0011",
            9,
            _("Every card of the game has four bits. Which one shows 9?"),
            _("8 + 1 = 9. You can read binary numbers!"),
        ),
    ]


def _work(card: str, on: str, text: str, praise: str) -> Task:
    view, play = at(f"{card} NOT0001 NOT0010", on), Play(CARDS[card], CARDS[on])
    figure = truths([view.board.trick(play, view.hand).operator])
    return Task(view, replace(questions.question(view, play), note=Note(text, figure)), praise)


def _best(view: View[BinaryBoard], text: str, praise: str) -> Task:
    most = max(greedy.worth(view, move) for move in view.legal())
    best = [move for move in view.legal() if greedy.worth(view, move) == most]

    def weaker(_view: View[BinaryBoard], move: Move) -> Note:
        note = told(view, move)
        return note._replace(text=note.text + " " + _("You can do better."))

    return Task(view, Goal(Note(text), once(view, best), weaker), praise)


def _first_game(gates: Gates = ()) -> list[Task]:
    def takes(view: View[BinaryBoard], text: str, praise: str) -> Task:
        return Task(view, take(view, text), praise)

    steps = [
        _work(
            "OR0101",
            "AND0011",
            _(
                "Two cards are combined column by column. OR gives 1 if there is a 1 in the column. Set the"
                " result."
            ),
            _("Right. Two ones give 1 too: nothing is added."),
        ),
        takes(
            at("OR0100 OR1010 OR1001", "AND0101"),
            _("You want 1111. Tap the card that fills the gaps, then tap the table card."),
            _("1111! You take both cards: a point for each."),
        ),
        _work(
            "AND1101",
            "OR0101",
            _("The suit of your card is the operator. AND gives 1 only for two ones."),
            _("Yes. AND never makes a new 1."),
        ),
        takes(
            at("AND0110 AND1001 AND0011", "OR0110", digit=0),
            _("One player wants 1111, the other 0000. This time you want 0000."),
            _("0000! AND suits this side, as OR suits the other."),
        ),
        takes(
            at("XOR0111 XOR0011 XOR1011", "OR1100"),
            _("XOR gives 1 where the two bits differ. Make 1111 again."),
            _("Every column differs, so every column gives 1."),
        ),
        takes(
            at("NOT0110 NOT1001 AND0110", "OR1001"),
            _("A NOT card turns nothing round. It borrows the table card's operator. Make 1111."),
            _("And a NOT card is worth 2 points."),
        ),
        _best(
            at("AND0100 NOT1000 OR0001", "OR0011"),
            _("Now no card makes 1111, so your opponent scores. Give away as little as you can."),
            _("Good. The NOT card costs more, and your opponent's own number counts double."),
        ),
        _best(
            at("OR1100 AND0110", ""),
            _(
                "After 12 rounds you combine your last two cards. Every 1 is a point for you. Choose the "
                "operator."
            ),
            _("Then the points are counted. You are ready for a real game."),
        ),
    ]
    suits = {*gates, "NOT"}
    return [step for step in steps if not gates or all(card.suit in suits for card in step.view.hand)]


CHAPTERS = (
    Chapter("bits", later("What bits are worth"), _bits, then=None, drill="convert"),
    # One deal is enough to try the rules out, and against Bit the side hardly matters.
    Chapter("first", later("First game"), _first_game, then={"play_to": "0", "bot": "random"}),
)
