"""Flip-Flop's rules in words. The named texts also serve as help at the table."""

from collections.abc import Iterator

from bitdeck.games.flipflop.options import FlipFlopOptions
from bitdeck.plugin.rulebook import Passage, caption, ruling
from bitdeck.text import _, later

# One passage a line, as in a template, so that the file reads as prose.
# ruff: noqa: E501
# fmt: off
PAIR = later("Take two free cards away if they give 1111 or 0000, bit by bit. The suit of either card may be the operator. NOT is no operator and inverts nothing, but two NOT cards may use OR, AND or XOR.")
HARD = later("On Hard, the jokers take turns: the first pair must give 1111, the second 0000, and so on.")


def passages(options: FlipFlopOptions, printed: bool) -> Iterator[Passage]:
    yield Passage(_("The layout"), _("All 52 cards lie face up: six columns of eight, and four loose cards. The loose cards are free, and so is the last card of each column."), "layout")
    yield Passage("", _("The small table has 20 cards: four columns of four, and four loose cards. The other 32 stay out of the game."))
    if printed:
        yield Passage("", _("Put the jokers and the reference card aside, and shuffle. Overlap the cards so that their corners show. Hearts are OR, diamonds AND, clubs XOR and spades NOT; A is 1, J is 11, Q is 12 and K is 13."))
    yield Passage(_("A pair"), _(PAIR))
    yield caption("ones", _("NOT 1011 and OR 0101 have only OR. It gives 1111, so they are a pair."))
    yield caption("zeros", _("AND 0110 and XOR 0110 have two operators. AND gives nothing of use, but XOR gives 0000."))
    yield Passage(_("Easy and Hard"), _("On Easy, every pair may give either number.") + " " + _(HARD), "jokers")
    yield Passage(_("The end"), _("The game ends when no two free cards make a pair. You win if the table is cleared; otherwise, the fewer cards are left, the better. Nothing is hidden, so plan ahead: some cards have few partners."))
    if not printed:
        yield ruling(_("The rulebook of the Carte Binarie suggests a solitaire and gives no rules, so all of these are ours. Bitdeck deals only layouts that can be cleared."))
