"""What the site keeps in the browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import bitdeck
from bitdeck.learner.reading import BadProgress
from bitdeck.problems import Problem
from bitdeck.site.stores import MOST_TABLES, BrowserLearner, BrowserTables
from bitdeck.tables.table import Table, TableSettings, seats_from
from tests.support.games import SAMPLES


class Storage(dict):
    async def read(self, key):
        await asyncio.sleep(0)  # so that two tabs can cross
        return json.dumps(self.get(key))

    async def swap(self, key, old, new):
        if unchanged := json.dumps(self.get(key)) == old:
            self[key] = json.loads(new)
        return unchanged


def run(*jobs):
    """In a loop of its own, since Playwright may have one running."""

    async def together():
        return await asyncio.gather(*jobs)

    with ThreadPoolExecutor(1) as thread:
        results = thread.submit(asyncio.run, together()).result()
    return results if jobs[1:] else results[0]


def seated(store, **settings):
    start = bitdeck.start("binary")
    empty = Table.new(
        start, seats_from(["human", "bot:greedy"], start), "host", TableSettings(**settings), by_lot=False
    )
    table = empty.joined("Jürgen 🦊", "token", "key", host=True)
    assert run(store.create(empty))
    assert run(store.save(empty, table))
    return table


def moved(table, which=0):
    return table.played(table.state.turn, table.state.legal()[which])


def test_a_table_loads_as_it_was_saved_after_a_take_back_too():
    table = seated(store := BrowserTables(Storage()))
    for change in (moved, moved, lambda now: now.taken_back(0, run(store.record(now.code))), moved):
        old, table = table, change(table)
        assert run(store.save(old, table))
        loaded = run(store.load(table.code))
        assert (loaded.state, loaded.seats, loaded.length) == (table.state, table.seats, table.length)


def test_of_two_tabs_one_moves_and_both_count_progress():
    table = seated(store := BrowserTables(storage := Storage()))
    assert run(store.save(table, moved(table, 0)), store.save(table, moved(table, 1))) == [True, False]
    learner = BrowserLearner(storage)
    run(*(learner.change("", lambda progress, name=name: progress.done.update({name: {1}})) for name in "ab"))
    assert run(learner.change("", lambda progress: progress.steps)) == {"a": 1, "b": 1}


def test_only_the_latest_tables_are_kept_and_the_deal_of_the_day():
    daily = seated(store := BrowserTables(Storage()), shuffle="daily/2027-01-01")
    first, second, *_rest = (seated(store) for _table in range(MOST_TABLES + 1))
    assert run(store.load(first.code)) is None
    assert run(store.load(second.code))
    assert run(store.load(daily.code))


@pytest.mark.parametrize(
    "junk", [7, "x", [], {"format": 1}, {"format": 1, "codes": 3, "progress": 4, "seed": 5}]
)
def test_junk_is_no_table_and_no_progress(junk):
    storage = Storage.fromkeys(["site:tables", "site:table:C2C2C2", "site:progress"], junk)
    assert run(BrowserTables(storage).load("C2C2C2")) is None
    assert seated(BrowserTables(storage))
    with pytest.raises(BadProgress):
        run(BrowserLearner(storage).change("", id))
    assert storage["site:progress"] == junk, "what cannot be read is never replaced"


def test_a_key_that_is_not_known_stays_with_the_progress():
    storage = Storage({"site:progress": {"format": 1, "progress": {"steps": {"binary.bits": 3}, "owl": 1}}})
    for _visit in range(2):
        assert run(BrowserLearner(storage).change("", lambda progress: progress.steps)) == {"binary.bits": 3}
    assert storage["site:progress"]["progress"]["owl"] == 1


def test_what_a_later_version_has_stored_is_left_alone():
    storage = Storage({"site:progress": {"format": 2}})
    with pytest.raises(Problem, match="later Bitdeck"):
        run(BrowserLearner(storage).change("", id))
    assert storage == {"site:progress": {"format": 2}}


def test_the_sample_of_format_1_opens():
    storage = Storage(json.loads((SAMPLES / "site-storage-1.json").read_bytes()))
    (code,) = storage["site:tables"]["codes"]
    table = run(BrowserTables(storage).load(code))
    assert (table.version, table.length, table.seats[0].name) == (2, 9, "Jürgen 🦊")
    assert run(BrowserLearner(storage).change("", lambda progress: progress.steps)) == {"binary.bits": 3}
