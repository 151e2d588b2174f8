"""From a deal that a link names to a table, and from a finished table to a game that a link can hold."""

from collections.abc import Iterable

from bitdeck import catalog, codes
from bitdeck.deals.deal import Deal
from bitdeck.deals.played import Played
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.outcome import unaided
from bitdeck.tables.table import NAMED_DEAL, STAND_IN, Seat, Table, TableSettings

PACE = 1


def table_for(deal: Deal, host_hash: str) -> Table:
    seats = [Seat(place, None if place == deal.seat else deal.bot) for place in range(deal.options.seats)]
    settings = TableSettings(PACE, shuffle=NAMED_DEAL + deal.seed)
    return Table.new(catalog.game(deal.game).start(deal.options), seats, host_hash, settings, by_lot=False)


def played_at(table: Table, seat: int, record: Iterable[str]) -> Played:
    """For any table at which one person has played without help, against one kind of bot or alone."""
    if not table.state.over:
        raise TableProblem.NOT_OVER()
    bot, *other_bots = {each.bot for each in table.seats if each.bot} or {STAND_IN}
    if other_bots or not unaided(table, seat):
        raise TableProblem.NOT_UNAIDED()
    deal = Deal(table.state.game, table.state.board.options, table.dealer_seed, seat, bot)
    return Played.of_record(deal, record, table.seats[seat].name, codes.hashed(table.code)[:6])
