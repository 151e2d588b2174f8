"""Tables at which a move has to be worked out before it counts."""

from random import Random

from bitdeck import catalog
from bitdeck.core.moves import Move
from bitdeck.plugin.teaching import Question
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.table import Offer, Table
from bitdeck.tutor.work import understood

BLUFFS = 0.25  # how often a bot first offers a wrong move to a person


def question_at(table: Table) -> Question | None:
    """About the move on offer, or the one that was just sent back. Made from the asked seat's view."""
    if not table.offer:
        return None
    state = table.state
    return catalog.teaching(state.game).questions.question(
        state.view(table.offer.asked), state.parse(table.offer.move)
    )


def offered(table: Table, seat: int, move: Move | str) -> Table:
    """The table after a seat has tried a move: played, or waiting for an answer."""
    table.check_turn(seat)
    if table.asking:
        raise TableProblem.ANSWER_DUE()
    if not table.settings.work_it_out:
        return table.played(seat, move)
    state, questions = table.state, catalog.teaching(table.state.game).questions
    move, view = state.parse(move), state.view(seat)
    asked = (seat + questions.REFEREED) % state.seats
    # A bot's answer would always be right, and so is the rules' own.
    if table.seats[asked].bot or (state.refusal(move) and move not in questions.bluffs(view)):
        return table.played(seat, move)
    return (
        table.with_offer(Offer(str(move), asked))
        if questions.question(view, move)
        else table.played(seat, move)
    )


def answered(table: Table, seat: int, typed: str) -> Table:
    """A mover has to get it right. A referee's word ends the question, but the rules decide the move."""
    table.check_turn(seat)
    question, offer, mover = question_at(table), table.offer, table.state.turn
    if not (table.asking and question and offer and mover is not None):
        raise TableProblem.NO_QUESTION()
    answer = understood(question, typed)
    if seat == mover and answer not in question.choice.right:
        return table
    if table.state.refusal(offer.move):
        return table.with_offer(offer._replace(answer=answer))
    return table.played(mover, offer.move)


def answered_by_bot(table: Table, seat: int) -> Table:
    question = question_at(table)
    assert question
    return answered(table, seat, min(question.choice.right))


def offered_by_bot(table: Table, seat: int, move: Move) -> Table:
    rng, state = Random(f"{table.bot_seed}/{table.version}"), table.state
    watched = table.settings.work_it_out and not table.offer and not table.seats[(seat + 1) % state.seats].bot
    bluffs = catalog.teaching(state.game).questions.bluffs(state.view(seat)) if watched else ()
    return offered(table, seat, rng.choice(bluffs) if bluffs and rng.random() < BLUFFS else move)
