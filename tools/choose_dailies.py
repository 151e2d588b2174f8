"""How the daily puzzles were chosen. It prints the lines of `tutor/dailies.jsonl`, and their figures.

A candidate is kept if the obvious move fails, and the kept ones are dealt to the weekdays by their effort.
The lines that are in that file stay as they are, whatever this prints after a change to a game.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, islice, product
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from bitdeck import catalog
from bitdeck.carte_binarie.cards import DECK, Card
from bitdeck.circuits.solving import fewest
from bitdeck.circuits.table import Table, column_of
from bitdeck.core.face_down import put
from bitdeck.core.moves import Move
from bitdeck.games.binary.tutor.positions import spread
from bitdeck.games.binary.tutor.puzzles import takes_from, ways
from bitdeck.games.digitalo.pyramid import FITTING
from bitdeck.games.digitalo.tutor import positions as pyramids
from bitdeck.games.digitalo.tutor.puzzles import finishing
from bitdeck.packing import unpacked
from bitdeck.plugin.teaching import Goal, Setup
from bitdeck.tutor.daily import FIRST_CHOSEN
from bitdeck.tutor.links import LONGEST, AtBench, Linked, link_to
from bitdeck.tutor.tasks import kind_named, work_on
from bitdeck.tutor.work import TableWork

EACH = 11  # puzzles of a subject for each weekday
SMALL, LARGE = 2 * EACH, 5 * EACH
LUCKIEST = 1 / 8  # the greatest chance that obvious moves solve a puzzle without a slip
BASIC = ("AND", "OR", "NOT")
GATE_SETS = BASIC, (*BASIC, "XOR"), (*BASIC, "NAND", "NOR"), (*BASIC, "XOR", "NAND", "NOR")


class Candidate(NamedTuple):
    effort: float
    link: str


class Obvious(NamedTuple):
    luck: float  # the chance that the first try is right
    slips: float  # on average, before one is
    moves: list[str]  # the right ones that may be found first


def _appeal(work: TableWork, move: Move) -> Any:
    """How good a move looks to `greedy`. Binary's puzzle counts no points, so all tricks look alike."""
    worth = catalog.game(work.game).greedy(work.view, move)
    return worth > 0 if work.puzzle == "sweep" else worth


def obvious(work: TableWork) -> Obvious:
    """The moves are tried in the order of their appeal, and ties at random."""
    goal = work.task.what
    assert isinstance(goal, Goal)
    appeal, right = {move: _appeal(work, move) for move in work.view.legal()}, goal.right(work.view)
    best = max(appeal[move] for move in right)
    found = [str(move) for move in right if appeal[move] == best]
    tied, better = sum(each == best for each in appeal.values()), sum(each > best for each in appeal.values())
    return Obvious(0 if better else len(found) / tied, better + (tied - len(found)) / (len(found) + 1), found)


def to_the_end(work: TableWork, known: dict[str, tuple[float, float]]) -> tuple[float, float]:
    """The chance that obvious moves solve it without a slip, and how many tries they take on average."""
    position = str(work.view.facts())
    if not work.done and position not in known:
        luck, slips, moves = obvious(work)
        lucks, tries = zip(*(to_the_end(work.tried(move)[0], known) for move in moves), strict=True)
        known[position] = luck * mean(lucks), slips + 1 + mean(tries)
    return known.get(position, (1, 0))


def measured(kind: str, setups: Iterator[Setup]) -> Iterator[Candidate]:
    seen = set()
    for view, _move in setups:
        work = work_on(link := link_to(Linked(view, kind)))
        assert isinstance(work, TableWork)
        # No hand card may be left over.
        if link not in seen and obvious(work).luck < 1 / 2 and len(work.solved()[0].made) >= len(view.hand):
            seen.add(link)
            luck, effort = to_the_end(work, {})
            if luck <= LUCKIEST:
                yield Candidate(effort, link)


def from_the_tutor(game: str, kind: str, rng: Random, large: bool) -> Iterator[Candidate]:
    setups: Iterator[Any] = kind_named(game, kind).positions(rng, 2 + large)
    return measured(kind, setups)


def _unbuilt(rng: Random, cards: int) -> Iterator[Setup]:
    """A whole pyramid, of which some cards go to the hand. Half the time, a stray card lies there too."""
    while True:
        bits = "".join(rng.choices("01", k=4))
        empty = pyramid = pyramids.at(bits, "OR1").board.pyramids[0]
        deck = set(pyramids.at(bits, "OR1").board.deck())
        for slot in pyramid.slots:
            pyramid = pyramid.with_card(rng.choice(sorted(FITTING[pyramid.supported[slot]] & deck)), slot)
        staying = rng.sample([1, 2, 3], len(pyramid.cards) - cards)
        lying = {slot: pyramid.card(slot) for slot in staying}
        if rng.random() < 0.5:
            slot = rng.choice([slot for slot in (1, 2, 3) if slot not in staying])
            lying[slot] = rng.choice(sorted(FITTING[empty.supported[slot]] & deck))
        hand = sorted(str(pyramid.card(slot)) for slot in pyramid.slots if slot not in staying)
        mine = " ".join(str(lying.get(slot, ".")) for slot in (1, 2, 3))
        view = pyramids.at(bits, " ".join(hand), mine, level="medium")
        if finishing(view):
            yield Setup(view)


def pyramids_to_finish(rng: Random, large: bool) -> Iterator[Candidate]:
    return measured("finish", _unbuilt(rng, 4 + large))


def _tangled(rng: Random, size: int) -> Iterator[Setup]:
    """Cards are exchanged for as long as that adds tricks and leaves one way only. Chance alone gives few."""

    def tricks(cards: list[Card]) -> int:
        return sum(takes_from(card, on) for card in cards[:size] for on in cards[size:])

    def is_sound(cards: list[Card]) -> bool:
        # NOT cards fit too easily.
        is_varied = len(set(cards)) == 2 * size and sum(card.suit == "NOT" for card in cards) <= 3
        return is_varied and ways(cards[:size], cards[size:]) == 1

    while True:
        if is_sound(cards := rng.sample(DECK, 2 * size)):
            for _exchange in range(150 * size):
                other = list(put(tuple(cards), rng.randrange(2 * size), rng.choice(DECK)))
                cards = other if is_sound(other) and tricks(other) >= tricks(cards) else cards
            yield Setup(spread(sorted(cards[:size]), cards[size:]))


def tables_to_take(rng: Random, large: bool) -> Iterator[Candidate]:
    return measured("sweep", _tangled(rng, 4 + large))


def gates_read_off(table: Table) -> int:
    """The obvious circuit: the smallest OR of ANDs that covers the rows in which the lamp is on."""
    lit = {row for row in table.rows if table.lit(row)[0]}
    terms = {
        term: rows
        for term in product((0, 1, None), repeat=3)
        if (
            rows := {row for row in table.rows if all(t in (None, b) for t, b in zip(term, row, strict=True))}
        )
        <= lit
    }
    return min(
        sum(3 - term.count(None) for term in cover) - 1 + sum(0 in bits for bits in zip(*cover, strict=True))
        for size in range(1, 5)
        for cover in combinations(terms, size)
        if set().union(*(terms[term] for term in cover)) == lit
    )


def circuits(rng: Random, large: bool) -> Iterator[Candidate]:
    """The effort is the fewest gates and, after that, how many are saved."""
    # Every switch makes a difference in these.
    columns = [
        column_of(bits)
        for bits in product((0, 1), repeat=8)
        if all(any(bits[row] != bits[row ^ switch] for row in range(8)) for switch in (1, 2, 4))
    ]
    for column in rng.sample(columns, len(columns)):
        table, gates = Table(tuple("ABC"), ("Y",), (column,)), rng.choice(GATE_SETS)
        found = fewest(table, gates, budget=500_000)
        count = found.count or 0
        if count in ((4, 5) if large else (3,)) and (saved := gates_read_off(table) - count) > 0:
            words = f"{found.circuit} / {' '.join(gates)} / fewest"
            yield Candidate(count + saved / 20, link_to(AtBench("digitalo", "wire", words)))


SUBJECTS: dict[str, Callable[[Random, bool], Iterator[Candidate]]] = {
    "Flip-Flop": partial(from_the_tutor, "flipflop", "clear"),
    "Digitalo": pyramids_to_finish,
    "fewest gates": circuits,
    "Binary": tables_to_take,
    "Digit": partial(from_the_tutor, "digit", "chain"),
}


def by_weekday(name: str) -> list[list[Candidate]]:
    rng, subject = Random(name), SUBJECTS[name]
    kept = sorted({*islice(subject(rng, False), SMALL), *islice(subject(rng, True), LARGE)})
    assert len(kept) == 7 * EACH, name
    days = [rng.sample(kept[first : first + EACH], EACH) for first in range(0, len(kept), EACH)]
    print(name, *(f"{mean(each.effort for each in day):.1f}" for day in days), sep=" | ", file=sys.stderr)
    return days


if __name__ == "__main__":
    subjects = list(map(by_weekday, SUBJECTS))
    for ahead in range(len(subjects) * 7 * EACH):
        chosen = subjects[ahead % len(subjects)][(FIRST_CHOSEN.weekday() + ahead) % 7].pop()
        version, facts = unpacked(chosen.link, LONGEST)
        print(json.dumps([version, *facts], separators=(",", ":")))
