"""Two tables that differ only in cards hidden from a caller send that caller the same bytes."""

from dataclasses import replace
from random import Random

import pytest

import bitdeck
from bitdeck import codes
from bitdeck.core.moves import Draw
from bitdeck.storage.database import sqlite_in
from bitdeck.tables.table import Seat, Table, TableSettings
from tests.support.games import SET_UPS, playthrough, some_states
from tests.support.server import TableClient
from tests.support.stores import Store

HIDDEN_HANDS = [
    "digitalo easy",
    "digitalo hard",
    "binary",
    "binary match",
    "digit",
    "digit for four",
    "digit plus",
]


def twins(set_up, seat, rng):
    """Two unfinished records, which differ in a card that another seat drew and still holds."""
    while True:
        moves, states = playthrough(set_up, rng.randrange(3))
        length = rng.choice(
            [number for number, state in enumerate(states) if state.turn is not None and state.cards.pile]
        )
        record, state = bitdeck.Record(*SET_UPS[set_up], moves[:length]), states[length]
        draws = [
            n
            for n in range(length)
            if isinstance(moves[n], Draw) and states[n].board.due[0] not in (None, seat)
        ]
        changed = list(record.moves)
        changed[rng.choice(draws[-4:])] = Draw(rng.choice(state.view(seat).unseen()))
        try:
            other = replace(record, moves=changed).replay()
        except bitdeck.BadRecord:
            continue
        # Judged from the cards themselves, not by the view under test.
        alike = other.board == state.board and (
            seat is None or other.cards.hands[seat] == state.cards.hands[seat]
        )
        if alike and other.cards.hands != state.cards.hands:
            return record, replace(record, moves=changed)


def stored(server, store, record):
    start = bitdeck.start(record.game, **record.options)
    seats = tuple(Seat(seat, token_hash=codes.hashed(f"token-{seat}")) for seat in range(start.seats))
    moves = tuple(map(str, record.moves))
    table = Table(
        codes.new_code(6), codes.new_token(), "", TableSettings(), None, seats, start, version=1, added=moves
    )
    assert store.create(table.replayed((move, 1) for move in moves))
    client = TableClient(server.http, table.code, None)
    client.tokens = {seat: f"token-{seat}" for seat in range(start.seats)}
    return client


def all_sent(table, seat, attempts):
    answers = [
        table.get(seat, after=0, lang=lang, facing=facing) for facing, lang in enumerate(("de", "it", "en"))
    ]
    answers += [table.post("moves", seat, version=1, move=move) for move in attempts]
    answers += [table.record(), table.post("takeback", seat), table.http.get(f"/t/{table.code}")]
    with table.live(seat, after=0) as news:
        pushed = news()
    return pushed, [
        (answer.status_code, answer.text.replace(table.code, "").replace(codes.in_groups(table.code), ""))
        for answer in answers
    ]


@pytest.mark.parametrize("set_up", HIDDEN_HANDS)
def test_no_leak(server, set_up):
    store, rng = Store(sqlite_in(server.folder)), Random(0)
    moves = sorted({str(move) for state in some_states(set_up) for move in state.legal()})
    for seat in (None, 0, 1, 0, 1):
        records = twins(set_up, seat, rng)
        # The moves that either hidden hand allows are the likeliest to get different answers.
        tempting = {str(move) for record in records for move in record.replay().legal()[:8]}
        own = {str(move) for move in records[0].replay().view(seat).legal()}
        draws = {
            str(move)
            for pair in zip(*(r.moves for r in records), strict=True)
            if pair[0] != pair[1]
            for move in pair
        }
        attempts = sorted({*rng.sample(moves, 10), *tempting, *draws} - own)
        first, second = (stored(server, store, record) for record in records)
        assert all_sent(first, seat, attempts) == all_sent(second, seat, attempts)
        assert any(first.see(other)["view"] != second.see(other)["view"] for other in first.tokens)
