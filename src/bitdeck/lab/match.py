"""A match between bots, and how one of its deals is played."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Protocol

from bitdeck import bots, catalog
from bitdeck.core.dealer import deal
from bitdeck.core.errors import IllegalMove, MalformedMove
from bitdeck.core.moves import Chance, Move
from bitdeck.core.options import Options
from bitdeck.core.state import State, View
from bitdeck.lab.faults import Fault, illegal, raised
from bitdeck.records import Record

Player = Callable[[View[Any]], Move | str | Fault]
Watch = Callable[[Move], object]


class Entrant(Protocol):
    """A bot in a match. It is pickled for every batch of deals, so it must be small."""

    @property
    def name(self) -> str: ...

    def player(self, seed: str, rotation: int) -> Player:
        """The bot, ready for one game. It must not know what it has seen in another rotation."""


@dataclass(frozen=True)
class BuiltIn:
    name: str

    def player(self, seed: str, rotation: int) -> Player:
        bot = bots.bot(self.name, seed)

        def choose(view: View[Any]) -> Move | Fault:
            try:
                return bot.choose(view)
            except (OSError, MemoryError):
                raise  # The computer has failed, not the bot.
            except Exception as error:
                return raised(error)

        return choose


@dataclass(frozen=True)
class Forfeit:
    game: int
    bot: int
    fault: Fault
    view: View[Any]


@dataclass(frozen=True)
class Outcome:
    """How one game ended. `winners`, `scores` and `leads` go by a bot's place in the match, not by seat."""

    game: int  # its number, from 1
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    forfeit: Forfeit | None = None
    record: str | None = None
    leads: tuple[int, ...] = ()
    moves: int = 0  # without chance's
    cut_off: bool = False
    later_forfeit: Forfeit | None = None  # by the other bot, where a match `plays_on`


@dataclass(frozen=True)
class Match:
    game: str
    options: Options
    entrants: tuple[Entrant, ...]
    deals: int
    seed: int
    keeps_records: bool = False
    # Between two: after a forfeit `random` takes the seat, and the other wins only if it plays to the end.
    plays_on: bool = False

    @property
    def seats(self) -> int:
        return self.options.seats

    @property
    def games(self) -> int:
        return self.deals * self.seats

    def start(self) -> State[Any]:
        return catalog.game(self.game).start(self.options)

    def play_deal(self, number: int) -> list[Outcome]:
        """The same cards, once for each rotation of the seats."""
        return [self.play_game(number, rotation) for rotation in range(self.seats)]

    def play_game(self, deal_number: int, rotation: int, watch: Watch = lambda move: None) -> Outcome:
        """`watch` gets each move as it is made, for a caller that may never see the game end."""
        number, seats = deal_number * self.seats + rotation + 1, range(self.seats)
        seated = [(seat + rotation) % self.seats for seat in seats]
        players = [self.entrants[bot].player(self._seed("bot", number, bot), rotation) for bot in seated]
        seed = self._seed("deal", deal_number)
        moves, state, fault = _play(self.start(), players, seed, watch)
        winners, forfeit, later, resigned = state.winners, None, None, None
        if fault and (loser := state.turn) is not None:
            winners = [seat for seat in seats if seat != loser]
            forfeit = Forfeit(number, seated[loser], fault, state.view(loser))
            # Among three or four nobody resigns, so there the record just stops.
            resigned = loser if self.seats <= 2 else None
            if self.plays_on and winners and not isinstance(self.entrants[seated[winners[0]]], BuiltIn):
                players[loser] = BuiltIn("random").player(self._seed("stand-in", number), rotation)
                _moves, end, fault = _play(state, players, seed, watch)
                if fault:
                    later = Forfeit(number, seated[winners.pop()], fault, end.view(end.turn))
        return Outcome(
            number,
            tuple(seated[seat] for seat in winners),
            tuple(state.scores[seated.index(bot)] for bot in seats),
            forfeit,
            self._record(moves, resigned, seated) if self.keeps_records else None,
            tuple(state.board.leads()[seated.index(bot)] for bot in seats),
            sum(not isinstance(move, Chance) for move in moves),
            state.over and state.board.cut_off,
            later,
        )

    def _seed(self, *purpose: object) -> str:
        """Hashed, so that a bot's seed does not give the dealer's away."""
        return sha256(repr((self.seed, *purpose)).encode()).hexdigest()

    def _record(self, moves: Sequence[Move], resigned: int | None, seated: Sequence[int]) -> str:
        record = json.loads(Record(self.game, self.options.changed(), moves, resigned).to_json())
        return json.dumps(record | {"bots": [self.entrants[bot].name for bot in seated]}) + "\n"


def _play(
    state: State[Any], players: Sequence[Player], seed: str, watch: Watch
) -> tuple[list[Move], State[Any], Fault | None]:
    """The moves and the last state, up to the game's end or a fault of the seat to move."""
    moves: list[Move] = []
    while True:
        for chance, after in deal(state, seed):
            moves.append(chance)
            watch(chance)
            state = after
        if state.turn is None:
            return moves, state, None
        answer = players[state.turn](state.view(state.turn))
        if isinstance(answer, Fault):
            return moves, state, answer
        try:
            move = state.parse(answer)
            state = state.play(move)
        except (IllegalMove, MalformedMove) as error:
            return moves, state, illegal(answer, error)
        moves.append(move)
        watch(move)
