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


def _opponents(table: Table, seat: int) -> set[str]:
    return {each.bot for other, each in enumerate(table.seats) if each.bot and other != seat} or {STAND_IN}


def _can_be_passed_on(table: Table, seat: int) -> bool:
    return unaided(table, seat) and len(_opponents(table, seat)) == 1


def may_challenge(table: Table, seat: int | None) -> bool:
    """A class's deal may still be in play at other tables."""
    is_played_out = table.state.over and table.state.resigned is None
    return is_played_out and seat is not None and not table.settings.room and _can_be_passed_on(table, seat)


def played_at(table: Table, seat: int, record: Iterable[str]) -> Played:
    """For any table at which one person has played without help, against one kind of bot or alone."""
    if not table.state.over:
        raise TableProblem.NOT_OVER()
    if table.is_named_deal and table.seats[seat].bot:
        record = ()  # Among three or four, giving up leaves the seat to a bot, whose moves do not count.
    elif not _can_be_passed_on(table, seat):
        raise TableProblem.NOT_UNAIDED()
    bot = min(_opponents(table, seat))
    deal = Deal(table.state.game, table.state.board.options, table.dealer_seed, seat, bot)
    # The code alone is short enough to be found from its hash.
    who = codes.hashed(f"{table.host_hash}/{table.code}")[:6]
    return Played.of_record(deal, record, table.seats[seat].name, who)
