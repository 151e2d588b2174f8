"""What a table refuses, beside illegal moves."""

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _, later

SENTENCES = {
    "no_such_table": later(
        "There is no table with this code. Check it, or ask for a new one: idle tables are cleared away."
    ),
    "bad_token": later("This device has no seat at this table. The seat may have moved to another device."),
    "bad_return_code": later("This return code does not fit any seat at this table."),
    "bad_seats": later('The number of seats must be {seats}, each "human" or a bot such as "bot:greedy".'),
    "bad_name": later("A name has at most {length} characters."),
    "table_full": later("All seats are taken. You can still watch."),
    "not_started": later("The game begins when all seats are taken."),
    "stale_version": later("The table has changed in the meantime."),
    "not_your_turn": later("It is not your turn."),
    "game_over": later("The game is over."),
    "not_over": later("Finish the game first."),
    "record_hidden": later("The record shows every hand, so you get it when the game is over."),
    "no_take_back": later("Moves can be taken back only when you are the one person at the table."),
    "nothing_to_take_back": later("You have no move to take back."),
    "host_only": later("Only the host can do this."),
    "not_away": later("Only an empty seat, or the seat of someone who is away, can go to a bot."),
    "answer_due": later("Answer the question first."),
    "no_question": later("There is no question to answer."),
    "no_hints": later("Hints are switched off at this table."),
    "nothing_to_hint": later("There is no hint here."),
    "no_position": later("No player is to move there."),
    "bad_daily": later("The daily deal is for a game with one player."),
    "no_such_learner": later(
        "There is no progress under this code. Check it: unused progress is erased after half a year."
    ),
    "too_many_learners": later("This server cannot keep any more progress. You can still play."),
    "no_par": later("Only a game for one has a par."),
    "search_down": later("The server cannot think ahead just now. Try again in a moment."),
    "too_many_tables": later("This server has as many tables as it can hold. Try again later."),
    "storage_down": later(
        "The server cannot store anything just now: its disk may be full, or its database gone. "
        "Try again in a moment."
    ),
}


class TableError(BitdeckError):
    def __init__(self, code: str, **facts: object) -> None:
        super().__init__(code)
        self.code, self.facts = code, facts

    def __str__(self) -> str:
        return _(SENTENCES[self.code], **self.facts)


class CannotOpenDatabase(BitdeckError):
    code = "cannot_open_database"
