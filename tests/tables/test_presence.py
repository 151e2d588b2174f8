"""Who is called away."""

import asyncio
from contextlib import closing

import bitdeck
from bitdeck.storage.tables import SqlTables
from bitdeck.tables import presence
from bitdeck.tables.table import Table, TableSettings, seats_from
from tests.support.stores import Store


def test_whoever_has_just_sat_down_is_not_away_however_long_the_seat_was(tmp_path, monkeypatch):
    monkeypatch.setattr(presence, "AWAY_SECONDS", -1)
    start, store = bitdeck.start("binary"), Store(f"sqlite:///{tmp_path}/tables.db")
    empty = Table.new(start, seats_from(["human"] * 2, start), "", TableSettings(), by_lot=False)
    table, watch = empty.joined("Ada", "ada", "key", host=False), presence.Presence(SqlTables(store.database))
    with closing(store.database):
        store.create(table)
        asyncio.run(watch.exchange(table.code))
    assert watch.away(table.joined("Ben", "ben", "other key", host=False)) == [0]
    assert watch.away(table.freed(0).joined("Cem", "cem", "other key", host=False)) == []
    assert watch.away(table.returned("key", "ada's new phone")) == []
