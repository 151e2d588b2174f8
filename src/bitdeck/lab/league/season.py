"""Playing what the journal does not have yet."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from bitdeck.lab.faults import NO_BOT, Fault
from bitdeck.lab.league import legs
from bitdeck.lab.league.journal import Journal
from bitdeck.lab.league.legs import Absent, Conditions, Member
from bitdeck.lab.league.plan import League
from bitdeck.lab.league.submissions import Submission

K = TypeVar("K")
Job = Callable[[Conditions], Any]


class Season:
    def __init__(
        self,
        league: League,
        journal: Journal,
        conditions: Conditions,
        executor: Executor,
        stopped: Callable[[], object],
    ) -> None:
        self._league, self._journal, self._conditions = league, journal, conditions
        self._executor, self._stopped = executor, stopped

    def try_out(self) -> Iterator[Absent]:
        """Gives the bots that turn out unable to play."""
        league, done = self._league, self._journal.done
        jobs = (
            (bot, partial(legs.try_out, league.match, member))
            for bot, member in enumerate(league.members)
            # One that did not load is tried again: the package that it lacked may have been installed.
            if isinstance(member, Submission)
            and (league.trial_key(bot) not in done or self._did_not_load(bot))
        )
        for bot, result in self._finished(jobs):
            if done.get(league.trial_key(bot), result) != result:
                for leg in league.legs():
                    if bot in leg.bots and done.get(leg.key):
                        self._journal.add(leg.key, None)
            self._journal.add(league.trial_key(bot), result)
            if isinstance(member := self._member(bot), Absent):
                yield member

    def _did_not_load(self, bot: int) -> bool:
        return isinstance(member := self._member(bot), Absent) and member.fault.cause == NO_BOT

    def play(self) -> Iterator[int]:
        """Gives the number of games so far, again and again."""
        league, journal = self._league, self._journal
        left = [leg for leg in league.legs() if not journal.done.get(leg.key)]
        yield (played := league.games - sum(len(leg.deals) for leg in left))
        members = list(map(self._member, range(len(league.members))))
        play = partial(legs.play, league.match)
        jobs = (
            (leg, partial(play, [members[bot] for bot in leg.bots], leg.rotation, leg.deals)) for leg in left
        )
        for leg, games in self._finished(jobs):
            names = (str(league.record_path(leg, deal)) for deal in leg.deals)
            journal.folder.write({name: game[1].encode() for name, game in zip(names, games, strict=True)})
            journal.add(leg.key, [game for game, _record in games])
            yield (played := played + len(games))

    def _member(self, bot: int) -> Member:
        member, trial = self._league.members[bot], self._journal.done.get(self._league.trial_key(bot))
        return Absent(member.name, Fault(*trial)) if isinstance(trial, list) else member

    def _finished(self, jobs: Iterable[tuple[K, Job]]) -> Iterator[tuple[K, Any]]:
        return finished(jobs, self._conditions, self._executor, self._stopped)


def finished(
    jobs: Iterable[tuple[K, Job]], conditions: Conditions, executor: Executor, stopped: Callable[[], object]
) -> Iterator[tuple[K, Any]]:
    if stopped():
        return
    ready = SimpleQueue[Future[Any]]()
    under_way = {executor.submit(legs.fairly, job, conditions): key for key, job in jobs}
    for future in under_way:
        future.add_done_callback(ready.put)
    while under_way and not stopped():
        with suppress(Empty):
            future = ready.get(timeout=0.1)
            yield under_way.pop(future), future.result()
