"""Best play, by a depth-first search that looks at no position twice.

Cards are numbered stack by stack, and a set of cards is an integer with a bit for each.
"""

from bitdeck.core.moves import Move
from bitdeck.games.flipflop.notation import pair
from bitdeck.games.flipflop.pairs import ONES, ZEROS, giving
from bitdeck.games.flipflop.rules import FlipFlopBoard, allowed
from bitdeck.plugin.solver import Solution

# A card is urgent by the cards that it covers, and by this much divided by the partners that it has left.
SCARCITY = 20


def solve(board: FlipFlopBoard, positions: int) -> Solution:
    """The line that leaves the fewest cards."""
    cards = [card for stack in board.stacks for card in stack]
    stack_of = [number for number, stack in enumerate(board.stacks) for _card in stack]
    covers = [depth for stack in board.stacks for depth in range(len(stack))]
    places = range(len(cards))
    beneath = [1 << place - 1 if covers[place] else 0 for place in places]

    def partners_for(numbers: tuple[int, ...]) -> list[int]:
        # Two cards of one column are never free together.
        return [
            sum(1 << b for b in places if stack_of[a] != stack_of[b] and giving(cards[a], cards[b], numbers))
            for a in places
        ]

    turns = [allowed(board.options, len(board.taken) + ahead) for ahead in (0, 2)]
    partners = {numbers: partners_for(numbers) for numbers in {*turns, (ONES, ZEROS)}}
    ever, by_turn = partners[ONES, ZEROS], [partners[numbers] for numbers in turns]
    needs = [(1 << place, ever[place]) for place in places]
    seen: set[int] = set()
    best: list[tuple[int, int]] = []
    fewest = len(cards) + 1

    def search(lying: int, free: int, line: list[tuple[int, int]]) -> None:
        nonlocal best, fewest
        seen.add(lying)
        if lying.bit_count() < fewest:
            best, fewest = line, lying.bit_count()
        # A card with no partner left stays for good, and cards stay in twos.
        stranded = len([card for card, others in needs if not others & lying and card & lying])
        stranded += stranded % 2
        if stranded >= fewest:
            return
        now = by_turn[len(line) % 2]
        urgency = {
            a: covers[a] + SCARCITY // (ever[a] & lying).bit_count() for a in _members(free) if now[a] & free
        }
        pairs = [
            (-urgency[a] - urgency[b], a, b) for a in urgency for b in urgency if a < b and now[a] >> b & 1
        ]
        for _urgency, a, b in sorted(pairs):
            both = 1 << a | 1 << b
            if stranded < fewest and len(seen) < positions and lying ^ both not in seen:
                search(lying ^ both, free ^ both | beneath[a] | beneath[b], [*line, (a, b)])

    search((1 << len(cards)) - 1, sum(1 << cards.index(card) for card in board.free), [])
    moves: list[Move] = [pair(cards[a], cards[b]) for a, b in best]
    certain = not fewest or len(seen) < positions
    lost = bool(fewest) and (certain or not all(ever))
    return Solution(moves, won=not fewest, lost=lost, lead=-fewest, certain=certain)


def _members(cards: int) -> list[int]:
    found = []
    while cards:
        found.append(cards.bit_length() - 1)
        cards ^= 1 << found[-1]
    return found
