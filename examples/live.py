"""Seat your bot at a live table. With Bitdeck installed, it gets the same view as in the arena."""

import argparse
import json
import re
import runpy
import secrets
import sys
import time
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TRIES, PAUSE = 5, 0.5


class Refused(Exception):
    def __init__(self, message, code=None):
        super().__init__(message)
        self.code = code


class PlainView:
    """A view that needs nothing but Python. Moves and cards are their text, and it cannot `imagine`."""

    def __init__(self, seen):
        for name in ("game", "seat", "turn", "over", "scores", "winners"):
            setattr(self, name, seen[name])
        facts = seen["view"]
        self.hand, self.hands, self.hand_sizes = facts["hand"], facts["hands"], facts["hand_sizes"]
        self.seats, self.pile_size = len(seen["players"]), facts["pile"]
        self.legal, self.facts = lambda: seen["legal"], lambda: facts


def arena_view(table, seat):
    import bitdeck

    # The server makes up the cards that this seat has not seen, and a view leaves those out again.
    return bitdeck.read_record(json.dumps(table.ask("/imagined"))).replay().view(seat)


class Table:
    def __init__(self, pasted, server):
        """From the table's link, or from its code and the server's address."""
        link = re.fullmatch(r"(.+)/t/([^/?#]+)/?([?#].*)?", pasted.strip())
        server, code = (link[1], link[2].replace("%20", "")) if link else (server, pasted)
        code = re.sub(r"[\s-]", "", code)
        if not re.fullmatch("[A-Za-z0-9]+", code):
            raise Refused(f"{pasted} is neither a table's link nor its code.")
        self.server = (server if re.match("https?://", server, re.I) else f"http://{server}").rstrip("/")
        self.address, self.token = f"{self.server}/api/tables/{code}", None

    def ask(self, path, body=None):
        """GET, or POST a body. The server takes no request twice, so one that fails is sent again."""
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        for tried in range(TRIES):
            time.sleep(PAUSE * tried)
            try:
                request = Request(self.address + path, body and json.dumps(body).encode(), headers)
                with urlopen(request, timeout=40) as answer:
                    return json.load(answer)
            except HTTPError as error:
                problem = self._refusal(error)
                if error.code < 500 and error.code != 429:
                    raise problem from None
            except (OSError, HTTPException) as error:
                problem = Refused(f"{self.server} does not answer: {getattr(error, 'reason', error)}")
            except ValueError:
                raise Refused(f"There is no Bitdeck at {self.server}.") from None
        raise problem

    def _refusal(self, error):
        try:
            body = json.load(error)
            return Refused(body["message"], body["code"])
        except (ValueError, KeyError, TypeError):
            return Refused(f"There is no Bitdeck at {self.server}: it answers {error.code}.")


def load(named):
    path, _colon, name = named.rpartition(":")
    if not Path(path).is_file():
        raise Refused(f"{named}: name your bot by its file and its class, as in examples/taker.py:Taker.")
    sys.path.insert(0, str(Path(path).resolve().parent))
    found = runpy.run_path(path).get(name)
    if not hasattr(found, "choose"):
        raise Refused(f"{path} has no class or object {name} with a method choose(self, view).")
    return found() if isinstance(found, type) else found


def sit_down(table, bot, name, return_code):
    # Looked at first, so that a bot which cannot play here does not take a seat from someone who can.
    seen = table.ask("?picture=false")
    if getattr(bot, "game", seen["game"]) != seen["game"]:
        raise Refused(f"This bot plays {bot.game}, but the table is for {seen['game']}.")
    if seen["work_it_out"]:
        raise Refused("This table asks its players to work moves out. Open one that does not.")
    if return_code:
        seated = table.ask("/return", {"return_code": return_code})
    else:
        seated = table.ask("/seats", {"name": name[:24], "attempt": secrets.token_hex(16)})
    # Coming back leads to the latest rematch.
    table.address, table.token = f"{table.server}/api/tables/{seated['code']}", seated["token"]
    print(f"Seat {seated['seat']}. To come back to it, add: --back '{seated['return_code']}'", flush=True)


def play(table, bot, pause=0, plain=False):
    seen = table.ask("?picture=false")
    while not seen["over"]:
        if not seen["legal"]:
            seen = table.ask(f"?picture=false&after={seen['version']}")
            continue
        view = PlainView(seen) if plain else arena_view(table, seen["seat"])
        time.sleep(pause)
        move = str(bot.choose(view))
        try:
            seen = table.ask("/moves?picture=false", {"version": seen["version"], "move": move})
            print(move, flush=True)
        except Refused as refusal:
            if refusal.code != "stale_version":
                raise Refused(f"The bot chose {move}. {refusal}") from None
            seen = table.ask("?picture=false")
    outcome = (
        "lost" if seen["seat"] not in seen["winners"] else "won" if len(seen["winners"]) == 1 else "drew"
    )
    print(f"The bot {outcome}. Scores by seat: {seen['scores']}")


def seconds(typed):
    if not 0 <= (number := float(typed.replace(",", "."))) <= 60:
        raise argparse.ArgumentTypeError("give 0 to 60 seconds")
    return number


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", help="as in the arena: path/to/file.py:Name")
    parser.add_argument("table", nargs="+", help="its link or its code")
    parser.add_argument("--server", default="localhost:8000", help="for a code (default: %(default)s)")
    parser.add_argument("--name", help="shown at the table (default: the bot's)")
    parser.add_argument("--back", metavar="CODE", help="return to the seat of an earlier run")
    parser.add_argument("--pause", type=seconds, default=0, help="seconds before each move, for watching")
    parser.add_argument("--plain", action="store_true", help="moves and cards as text, and no imagine")
    asked = parser.parse_args()
    if not (asked.plain or find_spec("bitdeck")):
        print("Bitdeck is not installed here, so the view is that of --plain.", file=sys.stderr)
        asked.plain = True
    try:
        bot, table = load(asked.bot), Table(" ".join(asked.table), asked.server)
        sit_down(table, bot, asked.name or asked.bot.rpartition(":")[2], asked.back)
        play(table, bot, asked.pause, asked.plain)
    except Refused as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit(130)
