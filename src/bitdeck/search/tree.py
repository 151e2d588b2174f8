"""The compiled part of the search: simulations through a tree of information sets.

A node is what the seat to act sees, so no seat's choice can depend on a card that is hidden from it.
Until a node has been met a few times, the kernel's rule of thumb chooses there.
"""

from collections.abc import Callable
from functools import cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from bitdeck.search.compiling import compiled
from bitdeck.search.kernel import CHANCE, OVER, Flat, Kernel, any_below, jitable, mixed, top_card
from bitdeck.search.worlds import Array, Unseen, stir

WIN = 100_000  # results are whole numbers, so that their sums do not depend on the order of adding
HASTE = 20  # what a decision costs: of two equal ways, the shorter
DEPTH = 6
VISITS_TO_GROW = 12
CURIOSITY = 1.0
MOST_NODES, MOST_EDGES = 1 << 18, 1 << 19

NODE = np.dtype([("key", "i8"), ("total", "i8"), ("visits", "i4"), ("first", "i4"), ("size", "i4")], align=True)
EDGE = np.dtype([("total", "i8"), ("prior", "f8"), ("visits", "i4"), ("move", "i4")], align=True)
STEP = np.dtype([("node", "i8"), ("edge", "i8"), ("seat", "i8")])


class Tree(NamedTuple):
    nodes: Array  # a hash table. A node that has not grown gives way to a newcomer.
    edges: Array  # a node's lie side by side; the first entry's `visits` counts those in use
    path: Array

    @classmethod
    def with_room_for(cls, simulations: int) -> "Tree":
        nodes = min(1 << simulations.bit_length(), MOST_NODES)
        return cls(np.zeros(nodes, NODE), np.zeros(min(2 * nodes, MOST_EDGES), EDGE), np.zeros(DEPTH, STEP))


@jitable
def best_rated(s: Flat, listed: int) -> int:
    start = any_below(s, 256)
    best = -1 << 62
    for index in range(listed):
        best = max(best, s.rates[index] << 24 | ((start + index * 157) & 255) << 16 | s.moves[index])
    return best & 0xFFFF


@jitable
def grow(node: Flat, edges: Array, s: Flat, listed: int) -> None:
    first = edges[0].visits + 1
    if first + listed > len(edges):
        return
    edges[0].visits += listed
    node.first, node.size, node.visits = first, listed, 0
    top, total = s.rates[0], 0.0
    for index in range(listed):
        top = max(top, s.rates[index])
    for index in range(listed):
        gap = 1 + (top - s.rates[index]) / 40
        edges[first + index].move, edges[first + index].prior = s.moves[index], 1 / (gap * gap)
        total += 1 / (gap * gap)
    for index in range(listed):
        edges[first + index].prior /= total


@jitable
def most_promising(node: Flat, edges: Array) -> int:
    """By the PUCT formula. An edge starts out as good as its node."""
    usual, urge = node.total / max(node.visits, 1), CURIOSITY * WIN * sqrt(node.visits + 1)
    best, chosen = -1e30, 0
    for index in range(node.first, node.first + node.size):
        edge = edges[index]
        promise = (edge.total + usual + urge * edge.prior) / (edge.visits + 1)
        if promise > best:
            best, chosen = promise, index
    return chosen


@jitable
def grown_node(nodes: Array, key: int) -> int:
    """The place of the node with this key, once it has been met often enough; otherwise -1."""
    place = key & (len(nodes) - 1)
    node = nodes[place]
    if node.size:
        return place if node.key == key else -1
    node.visits = node.visits + 1 if node.key == key else 1
    node.key = key
    return place if node.visits >= VISITS_TO_GROW else -1


@jitable
def merit(s: Flat, share: float, lead: float, decisions: int) -> int:
    return int(WIN * (share + lead * s.point / 1000)) - HASTE * decisions


@cache
def simulator(kernel: Kernel) -> Callable[[Array, Unseen, Tree, Array, Array], None]:
    give, draw, play, rate = kernel.give, kernel.draw, kernel.play, kernel.rate
    sight, outcome = kernel.sight, kernel.outcome

    def simulate(states: Array, unseen: Unseen, tree: Tree, moves: Array, results: Array) -> None:
        """Try every move in each of many deals, with the same draws to come, so that luck cancels.

        `states[0]` is the root. `results` gets the merit, share and lead for each move and deal.
        """
        root, world, s = states[0], states[1], states[2]
        nodes, edges, path = tree
        for deal in range(results.shape[2]):
            stir(unseen, root)
            root.luck = mixed(root.luck, 1) | 1
            states[1] = root
            for place in range(len(unseen.owners)):
                give(world, unseen.owners[place], unseen.cards[place])
            world.pile_size = len(unseen.cards) - len(unseen.owners)
            for place in range(world.pile_size):
                world.pile[place] = unseen.cards[len(unseen.owners) + place]
            for tried in range(len(moves)):
                states[2] = world
                move, decisions, steps = moves[tried], 0, 0
                while True:
                    play(s, move)
                    decisions += 1
                    while s.turn == CHANCE and s.ahead < s.horizon:
                        draw(s, top_card(s))
                    if s.turn == OVER or s.ahead >= s.horizon:
                        break
                    place = grown_node(nodes, mixed(sight(s), decisions)) if decisions <= DEPTH else -1
                    if place < 0 or not nodes[place].size:
                        listed = rate(s)
                        move = best_rated(s, listed)
                        if place >= 0:
                            grow(nodes[place], edges, s, listed)
                    else:
                        step = path[steps]
                        step.node, step.edge, step.seat = place, most_promising(nodes[place], edges), s.turn
                        move, steps = edges[step.edge].move, steps + 1
                for index in range(-1, steps):
                    share, lead = outcome(s, path[index].seat if index >= 0 else root.turn)
                    earned = merit(s, share, lead, decisions)
                    if index < 0:
                        results[0, tried, deal] = earned
                        results[1, tried, deal], results[2, tried, deal] = int(WIN * share), int(WIN * lead)
                        continue
                    node, edge = nodes[path[index].node], edges[path[index].edge]
                    node.visits, node.total = node.visits + 1, node.total + earned
                    edge.visits, edge.total = edge.visits + 1, edge.total + earned

    return compiled(simulate, kernel)
