"""A table as it stands at one version. Every change gives a new one."""

import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from random import SystemRandom
from typing import Any, NamedTuple, Self

from bitdeck import bots, catalog, codes
from bitdeck.bots.search import winnable_seed
from bitdeck.core.dealer import deal
from bitdeck.core.face_down import put
from bitdeck.core.moves import Move
from bitdeck.core.state import State
from bitdeck.deals.deal import bot_seed
from bitdeck.tables import daily
from bitdeck.tables.errors import TableProblem
from bitdeck.tables.naming import told_apart
from bitdeck.text import _

NAME_LENGTH = 24
REMEMBERED_STEPS = 40
STAND_IN = "greedy"
NAMED_DEAL = "deal/"  # begins the `shuffle` of a deal that a link names


@dataclass(frozen=True)
class Seat:
    place: int  # in the order in which seats are given to those who come
    bot: str | None = None  # with a token too, it stands in for that person
    name: str = ""
    token_hash: str | None = None
    return_hash: str | None = None
    host: bool = False
    wants_rematch: bool | None = None  # None until the person has said
    learner: str | None = None  # the key of the progress that the game's end counts for

    @property
    def free(self) -> bool:
        return not (self.bot or self.token_hash)

    @property
    def title(self) -> str:
        """What the others call it."""
        if self.bot and not self.token_hash:
            return bots.LEVELS[self.bot].title
        return self.name or _("Player {number}", number=self.place + 1)


@dataclass(frozen=True, eq=False)
class PlayedMove:
    """A player's move, and the state right after it."""

    version: int
    seat: int
    move: Move
    state: State[Any]


class Offer(NamedTuple):
    """A move that waits for a seat's answer or, with the answer, one that has been sent back."""

    move: str
    asked: int
    answer: str | None = None


class TableSettings(NamedTuple):
    """How a table is played, beside the game's own options."""

    pace: float = 0  # seconds that a bot waits before it moves
    hints: bool | None = None  # with None, only where one person plays
    work_it_out: bool = False
    shuffle: str | None = None  # the dealer's seed, if other tables get the same cards
    room: str | None = None  # the code of the class that it belongs to
    late: bool = False  # a daily deal that was begun after its day


@dataclass(frozen=True, eq=False)
class Table:
    code: str
    seed: str
    host_hash: str
    settings: TableSettings
    lots: tuple[str, ...] | None  # the cards that gave out the seats; None if they were chosen
    seats: tuple[Seat, ...]
    state: State[Any]
    version: int = 0
    takebacks: int = 0
    rematch: str | None = None
    offer: Offer | None = None
    hinted: bool = False  # certain only once the game is over
    length: int = 0  # of the record
    # Only the end of the record is kept at hand, so that a move costs the same however long the game.
    added: tuple[str, ...] = ()  # by this version
    steps: tuple[PlayedMove, ...] = ()

    @classmethod
    def new(
        cls,
        state: State[Any],
        seats: Sequence[Seat],
        host_hash: str,
        settings: TableSettings,
        by_lot: bool,
        opening: Sequence[str] = (),
    ) -> Self:
        """`opening` is the record so far, for a game that is taken up in its middle. That is a take-back."""
        lots = None
        if by_lot:
            drawn, lots = catalog.game(state.game).draw_lots(SystemRandom(), len(seats))
            seats = [seats[drawn.index(seat)] for seat in range(len(seats))]
        code = codes.new_code(codes.TABLE_CODE)
        table = cls(
            code, secrets.token_hex(16), host_hash, settings, lots, tuple(seats), state, added=tuple(opening)
        )
        table = replace(table, takebacks=int(bool(opening)))
        return table.replayed((move, 0) for move in opening)._dealt()

    @property
    def started(self) -> bool:
        return not any(seat.free for seat in self.seats)

    @property
    def bot_due(self) -> str | None:
        return None if self.turn is None or not self.started else self.seats[self.turn].bot

    @property
    def asking(self) -> bool:
        return bool(self.offer and self.offer.answer is None)

    @property
    def turn(self) -> int | None:
        """The seat that the table waits for: to move, or to answer."""
        return self.offer.asked if self.offer and self.asking else self.state.turn

    @property
    def gives_hints(self) -> bool:
        wanted = self.people == 1 if self.settings.hints is None else self.settings.hints
        return wanted and not self.compared and catalog.game(self.state.game).teaching is not None

    @property
    def day(self) -> str | None:
        """The date, if this is a daily deal."""
        return daily.day_of(self.settings.shuffle)

    @property
    def is_named_deal(self) -> bool:
        return (self.settings.shuffle or "").startswith(NAMED_DEAL)

    @property
    def compared(self) -> bool:
        """Others play the same cards, so there are no hints and no take-backs."""
        return bool(self.day) or self.is_named_deal

    @property
    def deal_seed(self) -> str:
        return (self.settings.shuffle or self.seed).removeprefix(NAMED_DEAL)

    @property
    def dealer_seed(self) -> str:
        """A deal that is hopeless is passed over, unless a link names it."""
        state, seed = self.state, self.deal_seed
        return seed if self.is_named_deal else str(winnable_seed(state.game, state.board.options, seed))

    @property
    def people(self) -> int:
        return sum(bool(seat.token_hash or not seat.bot) for seat in self.seats)

    @property
    def ticket(self) -> str:
        """Shows that a browser has been at this table before, and so is not guessing its code."""
        return codes.hashed(f"{self.seed}/ticket")[:20]

    @property
    def bot_seed(self) -> str:
        return bot_seed(self.deal_seed)

    @property
    def needs_search(self) -> bool:
        """For a bot's moves, or for the par of a game for one."""
        return len(self.seats) == 1 or any(seat.bot and bots.LEVELS[seat.bot].searches for seat in self.seats)

    def seat_of(self, key: str | None) -> int | None:
        """A key is the hash of a token."""
        keys = [seat.token_hash for seat in self.seats]
        return keys.index(key) if key and key in keys else None

    def is_host(self, key: str | None) -> bool:
        seat = self.seat_of(key)
        return key == self.host_hash if seat is None else self.seats[seat].host

    def may_hand_over(self, key: str | None, away: Collection[int]) -> bool:
        """The host may give seats to bots; so may any player once the host has left."""
        left = any(seat.host and (seat.bot or number in away) for number, seat in enumerate(self.seats))
        return self.is_host(key) or (left and self.seat_of(key) is not None)

    def may_take_back(self, seat: int | None) -> bool:
        return (
            self.people == 1
            and not (self.state.over or self.compared)
            and any(step.seat == seat and step.version for step in self.steps)
        )

    def replayed(self, moves: Iterable[tuple[str, int]]) -> Self:
        """With more of the stored record: each move, and the version that added it."""
        state, steps, length = self.state, list(self.steps), self.length
        for text, version in moves:
            seat, move = state.turn, state.parse(text)
            state, length = state.play(move), length + 1
            if seat is not None:
                steps = [*steps[1 - REMEMBERED_STEPS :], PlayedMove(version, seat, move, state)]
        return replace(self, state=state, steps=tuple(steps), length=length)

    def _next(self, **changes: Any) -> Self:
        return replace(self, **{"version": self.version + 1, "added": (), **changes})

    def _dealt(self) -> Self:
        state = self.state
        if not self.started or state.turn is not None or state.over:
            return self
        dealt = list(deal(state, self.dealer_seed))
        added = (*self.added, *(str(move) for move, _state in dealt))
        return replace(self, state=dealt[-1][1], added=added, length=self.length + len(dealt))

    def _with_seat(self, number: int, **changes: Any) -> Self:
        return self._next(seats=put(self.seats, number, replace(self.seats[number], **changes)))._dealt()

    def _in_play(self) -> None:
        if not self.started:
            raise TableProblem.NOT_STARTED()
        if self.state.over:
            raise TableProblem.GAME_OVER()

    def at_version(self, version: int | None) -> Self:
        if version not in (None, self.version):
            raise TableProblem.STALE_VERSION()
        return self

    def joined(self, name: str, token: str, return_key: str, host: bool, wish: int | None = None) -> Self:
        if self.seat_of(codes.hashed(token)) is not None:
            return self
        free = [(number != wish, seat.place, number) for number, seat in enumerate(self.seats) if seat.free]
        if not free:
            raise TableProblem.TABLE_FULL()
        hashes = {"token_hash": codes.hashed(token), "return_hash": codes.hashed(return_key)}
        seat = min(free)[-1]
        return self._with_seat(seat, name=self._name_for(seat, name), host=host, **hashes)

    def _name_for(self, seat: int, typed: str) -> str:
        others = (other.title for number, other in enumerate(self.seats) if number != seat)
        return told_apart(typed, others, NAME_LENGTH)

    def renamed(self, seat: int, typed: str) -> Self:
        name = self._name_for(seat, typed)
        return self if name == self.seats[seat].name else self._with_seat(seat, name=name)

    def counting_for(self, seat: int, learner: str | None) -> Self:
        """For a table that is about to change anyway, so it keeps its version."""
        if learner in (None, self.seats[seat].learner) or self.people > 1:
            return self
        return replace(self, seats=put(self.seats, seat, replace(self.seats[seat], learner=learner)))

    def seats_to_free(self, away: Collection[int]) -> list[int]:
        """Any but the host's before the deal. After it, only the seats of people who have gone."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if not (seat.free or seat.host or self.state.over)
            and (not self.length or number in away or (seat.bot and seat.token_hash))
        ]

    def freed(self, seat: int) -> Self:
        """The token and the return code end, and play waits for someone new."""
        return self._next(seats=put(self.seats, seat, Seat(self.seats[seat].place)))

    def left(self, seat: int) -> Self:
        if self.started:
            raise TableProblem.ALREADY_STARTED()
        if self.seats[seat].host:
            raise TableProblem.HOST_STAYS()
        return self.freed(seat)

    def returned(self, return_key: str, token: str) -> Self:
        """The seat moves to whoever has its return code, from another device or from a stand-in."""
        for number, seat in enumerate(self.seats):
            if seat.return_hash == codes.hashed(return_key):
                return self._with_seat(number, token_hash=codes.hashed(token), bot=None)
        raise TableProblem.BAD_RETURN_CODE()

    def reseated(self, seats: Sequence[Seat]) -> Self:
        """For a class, which decides who sits here."""
        return self if tuple(seats) == self.seats else self._next(seats=tuple(seats))

    def handed_to_bot(self, seat: int, bot: str = STAND_IN) -> Self:
        return self._with_seat(seat, bot=bots.bot(bot).name)

    def check_turn(self, seat: int) -> None:
        """Asked first: what the rules say of a move would tell about the hand of the seat to act."""
        self._in_play()
        if seat != self.turn:
            raise TableProblem.NOT_YOUR_TURN()

    def with_offer(self, offer: Offer) -> Self:
        return self._next(offer=offer)

    def played(self, seat: int, move: Move | str) -> Self:
        """For the seat to move. A move from outside comes through `offers.offered`."""
        move = self.state.parse(move)
        state = self.state.play(move)
        steps = (*self.steps[1 - REMEMBERED_STEPS :], PlayedMove(self.version + 1, seat, move, state))
        return self._next(
            state=state, steps=steps, added=(str(move),), length=self.length + 1, offer=None
        )._dealt()

    def resigned(self, seat: int) -> Self:
        self._in_play()
        if len(self.seats) > 2:
            return self.handed_to_bot(seat)
        return self._next(state=self.state.resign(seat), offer=None)

    def taken_back(self, seat: int, record: Sequence[tuple[str, int]]) -> Self:
        """Back to before the seat's last move. `record` is the stored one, as for `replayed`."""
        self._in_play()
        if self.people > 1:
            raise TableProblem.NO_TAKE_BACK()
        if self.compared:
            raise TableProblem.DAILY_IS_FINAL() if self.day else TableProblem.DEAL_IS_FINAL()
        if not self.may_take_back(seat):
            raise TableProblem.NOTHING_TO_TAKE_BACK()
        undone = max(step.version for step in self.steps if step.seat == seat)
        start = self._next(
            state=self.first_state(), steps=(), length=0, takebacks=self.takebacks + 1, offer=None
        )
        return start.replayed((move, version) for move, version in record if version < undone)

    def first_state(self) -> State[Any]:
        return State.first(catalog.game(self.state.game).first_board(self.state.board.options))

    def _with_wishes(self, wishes: Iterable[bool | None]) -> Self:
        if not self.state.over:
            raise TableProblem.NOT_OVER()
        seats = tuple(
            replace(seat, wants_rematch=wish) for seat, wish in zip(self.seats, wishes, strict=True)
        )
        return self if self.rematch or seats == self.seats else self._next(seats=seats)

    def rematch_wanted(self, seat: int) -> Self:
        return self._with_wishes(put(tuple(each.wants_rematch for each in self.seats), seat, True))

    def rematch_declined(self, seat: int) -> Self:
        """A no ends the others' offers. To one's own offer, it only withdraws that."""
        wishes = tuple(each.wants_rematch for each in self.seats)
        if wishes[seat]:
            return self._with_wishes(put(wishes, seat, None))
        return self._with_wishes(put(tuple(None if wish else wish for wish in wishes), seat, False))

    def with_all_agreed(self, seat: int) -> Self:
        """A seat says yes for itself, and for all who have not answered. Another's no stands."""
        table = self.rematch_wanted(seat)
        return table._with_wishes(
            each.wants_rematch is not False if each.token_hash else None for each in table.seats
        )

    @property
    def rematch_agreed(self) -> bool:
        """Nobody waits for someone whom a bot has replaced."""
        return all(seat.wants_rematch or seat.bot for seat in self.seats)

    def again(self) -> Self:
        """A new table with the same tokens, each moved on by one seat. Whoever agreed needs no stand-in."""
        seats = [
            replace(seat, bot=None if seat.wants_rematch else seat.bot, wants_rematch=None)
            for seat in self.seats
        ]
        return self.new(
            self.first_state(),
            seats[1:] + seats[:1],
            self.host_hash,
            self.settings._replace(shuffle=None, late=False),
            by_lot=False,
        )

    def followed_by(self, code: str) -> Self:
        return self if self.rematch else self._next(rematch=code)


def seats_from(wanted: Sequence[str], state: State[Any]) -> list[Seat]:
    """Seats from words like `human` and `bot:greedy`."""
    needed = state.seats
    kinds = [text.strip().lower().partition(":") for text in wanted]
    if len(kinds) != needed or any(
        (kind, colon) not in (("human", ""), ("bot", ":")) for kind, colon, _bot in kinds
    ):
        raise TableProblem.BAD_SEATS(seats=needed)
    return [
        Seat(place, bots.bot_for(state.game, bot) if colon else None)
        for place, (_kind, colon, bot) in enumerate(kinds)
    ]
