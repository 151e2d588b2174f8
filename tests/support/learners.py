"""Simulated learners. They think with their own little rules, and know nothing of the tutor's."""

from random import Random

from bitdeck import catalog
from bitdeck.games.digit.figures import FIGURES, TURNS, turned
from bitdeck.games.digit.rules import stick_moves
from bitdeck.tutor.progress import Progress
from bitdeck.tutor.tasks import work_on

MISCONCEPTIONS = [
    (game.name, name) for game in catalog.games() for name in game.teaching.questions.MISCONCEPTIONS
]


def gate(name, a, b, flaw):
    negated = name in ("NAND", "NOR")
    name = name.removeprefix("N")
    name = {"or_as_xor": {"OR": "XOR"}, "xor_as_or": {"XOR": "OR"}, "and_or": {"AND": "OR", "OR": "AND"}}.get(
        flaw, {}
    ).get(name, name)
    return {"AND": a & b, "OR": a | b, "XOR": a ^ b}[name] ^ (negated and flaw != "negation")


def fits(view, move, flaw):
    _lay, card, slot = str(move).split()
    pyramid = view.board.pyramids[view.board.mover]
    a, b = (
        bit ^ (flaw == "other_side" and int(slot) < len(pyramid.bits)) for bit in pyramid.supported[int(slot)]
    )
    return gate(card[:-1], a, b, flaw) == int(card[-1])


def bits(_view, move, flaw):
    _play, *cards = str(move).split()
    a, b = (int(card[-4:], 2) ^ 15 * (flaw == "not_inverts" and "NOT" in card) for card in cards[:2])
    operator = next(word for word in (card.rstrip("01") for card in cards) if word != "NOT")
    return f"{(a + b) % 16 if flaw == 'addition' else gate(operator, a, b, flaw):04b}"


def card(view, move, flaw):
    tried = [
        turn
        for turn in TURNS
        if not (flaw == "mirror" and turn.mirrored) and not (flaw == "turning" and turn.quarters)
    ]
    figure = stick_moves(view.board.figure)[move]
    return next(
        (str(held) for held in view.hand for turn in tried if turned(FIGURES[held], turn) == figure), "none"
    )


THINK = {"digitalo": lambda *seen: "pass" if fits(*seen) else "call", "binary": bits, "digit": card}


def labels(source, game, flaw, slips, seed, answers=20):
    """All that the tutor calls this learner, over a run of its questions."""
    rng, progress, kind, found = Random(seed), Progress(), catalog.teaching(game).puzzles[0], set()
    for _answer in range(answers):
        work = work_on(source.next(kind, progress.level(game, kind.name), progress.mind(game)))
        answer = THINK[game](work.view, work.asked_about, flaw)
        if rng.random() < slips:
            answer = rng.choice(sorted(work.task.what.choice.answers - {answer}))
        after, outcome = work.tried(answer)
        progress.saw(outcome.evidence)
        progress.worked(after, outcome.right)
        found |= {progress.mind(game).diagnosis} - {None}
        if flaw in found:
            break
    return found
