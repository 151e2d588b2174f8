"""How many minus points a solitaire game still has in store: a sum of learned weights.

`tools/learn_solitaire.py` makes `solitaire.json`.
"""

import json
from pathlib import Path

import numpy as np

from bitdeck.games.digit.figures import FIGURES
from bitdeck.games.digit.rules import one_move_from
from bitdeck.search.kernel import count, jitable, lowest

FILE = Path(__file__).with_name("solitaire.json")
UNIT = 1000  # weights are thousandths of a minus point

# Cards are numbered from 1, and a set of them is a set of bits.
SIZE = len(FIGURES) + 1
NEXT = np.array([0, *(sum(1 << other for other in one_move_from(card)) for card in FIGURES)])
_STEP = NEXT[:, None] >> np.arange(SIZE) & 1
_WITHIN = np.array([np.linalg.matrix_power(_STEP | np.eye(SIZE, dtype=int), n) > 0 for n in (1, 2, 3)])
MOVES_APART = 4 - _WITHIN.sum(axis=0)  # 1 from a card to itself, too

STAGE = np.searchsorted([2, 3, 4, 6, 9, 14, 22, 34], np.arange(SIZE))
STAGES = 9
_SIZES = (SIZE, 2 * 1024, SIZE * SIZE, SIZE * SIZE, STAGES * SIZE, STAGES * SIZE, STAGES * SIZE)
LEFT, LINKS, PAIR, FROM, HELD, FRIENDS, EXITS, FEATURES = np.cumsum([0, *_SIZES]).tolist()
WEIGHTS = np.array(json.loads(FILE.read_text()), np.int32)


@jitable
def features(figure: int, hand: int, pile: int) -> tuple[int, ...]:
    """Of the moment after a card was laid down, with four in hand."""
    a, hand = lowest(hand), hand & hand - 1
    b, hand = lowest(hand), hand & hand - 1
    c, d = lowest(hand), lowest(hand & hand - 1)
    links = 0  # which of the five are one move apart
    for x, y in (
        (figure, a),
        (figure, b),
        (figure, c),
        (figure, d),
        (a, b),
        (a, c),
        (a, d),
        (b, c),
        (b, d),
        (c, d),
    ):
        links = links << 1 | NEXT[x] >> y & 1
    stage, pair, start = STAGE[count(pile)] * SIZE, PAIR, FROM + figure * SIZE
    return (
        LEFT + count(pile),
        LINKS + links + 1024 * (count(pile) < 4),
        *(pair + a * SIZE + b, pair + a * SIZE + c, pair + a * SIZE + d),
        *(pair + b * SIZE + c, pair + b * SIZE + d, pair + c * SIZE + d),
        *(start + a, start + b, start + c, start + d),
        *(HELD + stage + a, HELD + stage + b, HELD + stage + c, HELD + stage + d),
        *(FRIENDS + stage + count(NEXT[a] & pile), FRIENDS + stage + count(NEXT[b] & pile)),
        *(FRIENDS + stage + count(NEXT[c] & pile), FRIENDS + stage + count(NEXT[d] & pile)),
        EXITS + stage + count(NEXT[figure] & pile),
    )


@jitable
def to_come(weights: np.ndarray, figure: int, hand: int, pile: int) -> float:
    total = 0
    if pile & pile - 1:  # Drawing the last card ends the game.
        for feature in features(figure, hand, pile):
            total += weights[feature]
    return total
