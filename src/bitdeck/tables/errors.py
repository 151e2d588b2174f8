"""What a table refuses, beside illegal moves."""

from bitdeck.problems import Problems
from bitdeck.text import later


class TableProblem(Problems):
    NO_SUCH_TABLE = (
        404,
        later(
            "There is no table with this code. Check it, or ask for a new one: idle tables are cleared away."
        ),
    )
    BAD_TOKEN = (
        401,
        later("This device has no seat at this table. The seat may have moved to another device."),
    )
    BAD_RETURN_CODE = 403, later("This return code does not fit any seat at this table.")
    BAD_SEATS = 422, later('The number of seats must be {seats}, each "human" or a bot such as "bot:greedy".')
    BAD_NAME = 422, later("A name has at most {length} characters.")
    TABLE_FULL = 409, later("All seats are taken. You can still watch.")
    NOT_STARTED = 409, later("The game begins when all seats are taken.")
    STALE_VERSION = 409, later("The table has changed in the meantime.")
    NOT_YOUR_TURN = 422, later("It is not your turn.")
    GAME_OVER = 422, later("The game is over.")
    NOT_OVER = 409, later("Finish the game first.")
    REMATCH_DECLINED = 409, later("Another player has declined a rematch.")
    RECORD_HIDDEN = 403, later("The record shows every hand, so you get it when the game is over.")
    NO_TAKE_BACK = 403, later("Moves can be taken back only when you are the one person at the table.")
    DAILY_IS_FINAL = 403, later("In the daily deal, no move can be taken back.")
    DEAL_IS_FINAL = 403, later("Others play the same cards, so no move can be taken back.")
    NOT_UNAIDED = 403, later("Only a game that one person has played without help can be passed on.")
    NOTHING_TO_TAKE_BACK = 409, later("You have no move to take back.")
    HOST_ONLY = 403, later("Only the host can do this.")
    NOT_AWAY = 409, later("Only an empty seat, or the seat of someone who is away, can go to a bot.")
    SEAT_IN_USE = 409, later("This seat cannot be freed now.")
    HOST_STAYS = 409, later("The host cannot leave the table.")
    ALREADY_STARTED = 409, later("The game has begun. You can resign.")
    ANSWER_DUE = 409, later("Answer the question first.")
    NO_QUESTION = 409, later("There is no question to answer.")
    NO_HINTS = 403, later("Hints are switched off at this table.")
    NOTHING_TO_HINT = 422, later("There is no hint here.")
    NO_POSITION = 422, later("No player is to move there.")
    BAD_DAILY = 422, later("The daily deal is for a game with one player.")
    NO_SUCH_DEAL = 422, later("There is no daily deal for this date. Check the link, or try again tomorrow.")
    NO_SUCH_LEARNER = (
        404,
        later("There is no progress under this code. Check it: unused progress is erased after half a year."),
    )
    TOO_MANY_LEARNERS = 503, later("This server cannot keep any more progress. You can still play.")
    NO_PAR = 422, later("Only a game for one has a par.")
    SEARCH_DOWN = 503, later("The server cannot think ahead just now. Try again in a moment.")
    TOO_MANY_TABLES = 503, later("This server has as many tables as it can hold. Try again later.")
    SERVER_BUSY = 503, later("A great many people are playing just now. Try again shortly.")
    STORAGE_DOWN = (
        503,
        later(
            "The server cannot store anything just now: its disk may be full, or its database gone. "
            "Try again in a moment."
        ),
    )
    SEAT_HAS_BOT = 422, later("A bot is playing for you. Take your seat back first.")
    TOO_MANY_CONNECTIONS = 429, later("Too many connections are open. Close other tabs, or try again later.")
    CLASS_TABLE = 403, later("At a class's table, the teacher decides that.")
    TEACHER_ONLY = 403, later("Only the teacher's link opens this.")
