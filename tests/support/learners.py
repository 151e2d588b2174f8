"""Simulated learners. They think with their own little rules, and know nothing of the tutor's."""

from random import Random

from bitdeck import catalog
from bitdeck.games.digit.figures import FIGURES, TURNS, turned
from bitdeck.games.digit.rules import stick_moves
from bitdeck.learner.counting import Try, count
from bitdeck.learner.progress import Progress
from bitdeck.tutor.tasks import work_on

MISCONCEPTIONS = [
    (game.name, name) for game in catalog.games() for name in game.teaching.questions.MISCONCEPTIONS
]
MISREAD = {"or_as_xor": {"OR": "XOR"}, "xor_as_or": {"XOR": "OR"}, "and_or": {"AND": "OR", "OR": "AND"}}


def gate(name, a, b, flaws):
    negated = name in ("NAND", "NOR")
    name = name.removeprefix("N")
    name = next((MISREAD[flaw][name] for flaw in flaws if name in MISREAD.get(flaw, ())), name)
    return {"AND": a & b, "OR": a | b, "XOR": a ^ b}[name] ^ (negated and "negation" not in flaws)


def fits(view, move, *flaws):
    _lay, card, slot = str(move).split()
    pyramid = view.board.pyramids[view.board.mover]
    a, b = (
        bit ^ ("other_side" in flaws and int(slot) < len(pyramid.bits))
        for bit in pyramid.supported[int(slot)]
    )
    return gate(card[:-1], a, b, flaws) == int(card[-1])


def bits(_view, move, *flaws):
    _play, *cards = str(move).split()
    a, b = (int(card[-4:], 2) ^ 15 * ("not_inverts" in flaws and "NOT" in card) for card in cards[:2])
    operator = next(word for word in (card.rstrip("01") for card in cards) if word != "NOT")
    return f"{(a + b) % 16 if 'addition' in flaws else gate(operator, a, b, flaws):04b}"


def card(view, move, *flaws):
    tried = [
        turn
        for turn in TURNS
        if not ("mirror" in flaws and turn.mirrored) and not ("turning" in flaws and turn.quarters)
    ]
    figure = stick_moves(view.board.figure)[move]
    return next(
        (str(held) for held in view.hand for turn in tried if turned(FIGURES[held], turn) == figure), "none"
    )


THINK = {"digitalo": lambda *seen: "pass" if fits(*seen) else "call", "binary": bits, "digit": card}


def diagnoses(source, game, flaws, slips, seed, answers=20):
    """What the tutor calls this learner after each answer, if anything."""
    rng, progress, kind = Random(seed), Progress(), catalog.teaching(game).puzzles[0]
    for _answer in range(answers):
        work = work_on(source.next(kind, progress.level(game, kind.name), progress.beliefs_in(game)))
        answer = THINK[game](work.view, work.asked_about, *flaws)
        if rng.random() < slips:
            answer = rng.choice(sorted(work.task.what.choice.answers - {answer}))
        after, outcome = work.tried(answer)
        count(progress, Try(outcome.right, outcome.evidence, after))
        yield progress.beliefs_in(game).diagnosis


def labels(source, game, flaw, slips, seed):
    """All that the tutor calls this learner, up to the first time that it is right."""
    found = set()
    for label in filter(None, diagnoses(source, game, [flaw], slips, seed)):
        found.add(label)
        if label == flaw:
            break
    return found
