"""The root of the search: all moves are tried on the same deals, in batches, and bad ones are dropped."""

from collections.abc import Collection
from ctypes import c_int64
from math import sqrt
from random import Random
from typing import Any

from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.search.kernel import Array, Kernel
from bitdeck.search.rating import Rating
from bitdeck.search.tree import PAIR, TRIAL, WIN, Tree, simulator
from bitdeck.search.worlds import Unseen, unseen_in

BATCHES = 16
# In simulations. Comparing the moves after a batch takes time, but only then can one be dropped.
SMALLEST_BATCH, LARGEST_BATCH = 250, 20_000
# A move is dropped if, even so many standard errors luckier, it would gain less than this share of a win.
DROP_ERRORS, NEGLIGIBLE_GAIN = 3.5, 0.001
# Standard errors in a 95% interval. The usual 1.96 gives only 90% here, since luck also picks the leader.
NOISE_ERRORS = 2.6


def root_of(view: View[Any], kernel: Kernel, rng: Random) -> tuple[Array, Unseen]:
    """Three records, the first with the board, and the cards that are still to be put into it."""
    states = (kernel.STATE * 3)()
    root = states[0]
    kernel.load(root, view)
    root.turn, root.deal_rng, root.choice_rng = view.turn, rng.getrandbits(62) | 1, rng.getrandbits(62) | 1
    for seat, hand in enumerate(view.hands):
        for card in hand or ():
            kernel.give(root, seat, kernel.CARDS[card])
    return states, unseen_in(view, kernel, rng)


def race(
    view: View[Any], kernel: Kernel, simulations: int, rng: Random, required: Collection[Move] = ()
) -> list[Rating]:
    """Every legal move, the best first. The `required` ones are never dropped."""
    legal = view.legal()
    rng.shuffle(legal)
    numbers = {move: kernel.number(view, move) for move in legal}
    moves = list(dict.fromkeys(numbers.values()))
    rows = {move: moves.index(number) for move, number in numbers.items()}
    (states, unseen), tree = root_of(view, kernel, rng), Tree.with_room_for(simulations)
    pairs, running, spent = (PAIR * len(moves) * len(moves))(), list(range(len(moves))), 0
    halvings, required_rows = (len(moves) - 1).bit_length(), {rows[move] for move in required}
    # Even the only move gets some simulations, because its rating states its chance of winning.
    while spent < (simulations if len(running) > 1 else simulations / BATCHES):
        batch = min(max(simulations // BATCHES, SMALLEST_BATCH), LARGEST_BATCH, max(spent, 32 * len(running)))
        deals = max(min(batch, simulations - spent) // len(running), 1)
        trials = (TRIAL * len(running))(*(TRIAL(row, moves[row]) for row in running))
        simulator(kernel)(states, unseen, tree, trials, pairs, (c_int64 * 1)(deals))
        spent += deals * len(running)
        running.sort(key=lambda row: -pairs[row][row].value)
        # However close they are, the moves are halved at even steps, down to two.
        room = max(2, len(moves) >> halvings * spent // simulations)
        running = [
            row
            for rank, row in enumerate(running)
            if rank == 0 or row in required_rows or (rank < room and _may_overtake(pairs, running[0], row))
        ]
    ratings = [_rating(move, pairs, running[0], row) for move, row in rows.items()]
    return sorted(ratings, key=lambda rating: (rows[rating.move] != running[0], rating.behind))


def _behind(pairs: Array, leader: int, row: int) -> tuple[float, float]:
    """How far a move is behind the leader, in wins, and the standard error of that."""
    own = pairs[row][leader]
    gap = (pairs[leader][row].value - own.value) / own.deals
    variance = max(float(own.squared_gaps) / own.deals - gap * gap, 0)
    # As if one more deal had been won by one and lost by the other: a few equal results prove little.
    return gap / WIN, sqrt((variance + WIN * WIN / own.deals) / own.deals) / WIN


def _may_overtake(pairs: Array, leader: int, row: int) -> bool:
    gap, error = _behind(pairs, leader, row)
    return DROP_ERRORS * error - gap > NEGLIGIBLE_GAIN


def _rating(move: Move, pairs: Array, best: int, row: int) -> Rating:
    gap, error = _behind(pairs, best, row) if row != best else (0.0, 0.0)
    own, rival, overall = pairs[row][best], pairs[best][row], pairs[best][best]
    # Measured from the best move, which has been tried in the most deals.
    chance = (overall.share / overall.deals - (rival.share - own.share) / own.deals) / WIN
    lead = (overall.lead / overall.deals - (rival.lead - own.lead) / own.deals) / WIN
    return Rating(move, min(max(chance, 0.0), 1.0), lead, max(gap, 0.0), NOISE_ERRORS * error, own.deals)
