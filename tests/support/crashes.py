"""Kill a server under play, again and again, and count what was lost."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx

import bitdeck
from tests.support.server import eventually

TABLES = [
    ("digitalo", ("human", "bot:greedy"), {"level": "hard"}),
    ("digitalo", ("human", "human"), {"level": "medium"}),
    ("binary", ("bot:random", "human"), {"play_to": 100}),
    ("binary", ("human", "human"), {}),
    ("digit", ("bot:greedy", "human", "bot:random"), {"variant": "plus", "players": 3}),
    ("digit", ("human", "human"), {}),
]


class Player:
    """Plays the human seats of one table after another, and notes every move that was acknowledged."""

    def __init__(self, server, game, seats, options):
        self.open = lambda: server.open_table(game, seats, pace=0.02, **options)
        self.rng, self.table = Random(0), self.open()
        self.noted, self.acknowledged, self.lost = {}, 0, 0

    def play(self, enough):
        while not enough.is_set():
            try:
                self.step()
            except httpx.TransportError:
                time.sleep(0.3)

    def step(self):
        seen = self.table.await_human()
        if seen["over"]:
            self.check()
            self.table = self.open()
            return
        move = self.rng.choice(seen["legal"])
        answer = (
            self.table.post("moves", seen["seat"], version=seen["version"], move=move)
            .raise_for_status()
            .json()
        )
        self.noted[self.moves_so_far(answer)] = move
        self.acknowledged += 1

    def moves_so_far(self, answer):
        """Every seat that is taken and every player's move raises the version by one."""
        return answer["version"] - len(self.table.tokens)

    def check(self):
        record = bitdeck.read_record(self.table.record().content)
        played = [
            move for state, move in zip(record.states(), record.moves, strict=False) if state.turn is not None
        ]
        self.lost += sum(played[number - 1 : number] != [move] for number, move in self.noted.items())
        self.noted = {}

    def finish(self):
        """A game has a record once it is over, and resigning is the quickest way there."""
        self.step()
        self.table.post("resign", min(self.table.tokens))
        self.table.tokens.clear()
        self.table.await_human()  # With three players, bots play to the end.
        self.check()


def play_through_crashes(server, kills):
    """How many moves were acknowledged, and how many of those the finished games' records lack."""
    players, enough, rng = [Player(server, *table) for table in TABLES], threading.Event(), Random(0)
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(player.play, enough) for player in players]
        try:
            for _kill in range(kills):
                for player, before in [(player, player.acknowledged) for player in players]:
                    eventually(lambda: player.acknowledged > before + 1, 60)  # noqa: B023
                time.sleep(rng.random() / 5)
                server.kill()
                server.start()
        finally:
            enough.set()
        for each in playing:
            each.result()
        list(pool.map(Player.finish, players))
    return sum(player.acknowledged for player in players), sum(player.lost for player in players)
