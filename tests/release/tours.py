"""Tours of all that release 170b611 offered. Each uses it, and notes what it found as short facts.

With that release first on PYTHONPATH, `python -m tests.release.tours` writes the sample.
"""

import inspect
import json
import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

import bitdeck
from tests.support.server import BITDECK, ENGLISH, Server, TableClient

SAMPLES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLES / "release-170b611.json"
GAMES = ["digitalo", "binary", "digit"]  # the release's, not today's
SHORT_GAME = {"bits": 2, "max_rounds": 3}

BOTH = "turn over scores winners game seats legal"
MEMBERS = {
    "State": f"{BOTH} play refusal resign view _repr_svg_",
    "View": f"{BOTH} seat hand hands hand_sizes pile_size facts unseen imagine",
    "Record": "game options moves resigned states replay to_json",
    "Rating": "move chance lead behind noise simulations",
    "Bot": "choose",
    "IllegalMove": "code move refusal",
    "Layout": "moves cards action size shapes split",
    "pettingzoo": "layout view record render",
    "gymnasium": "layout view record render action_masks",
}


def keys(value, depth=2):
    """Those of a JSON value, as in `players.name`. Keys that are data, such as numbers, are left out."""
    if isinstance(value, list):
        return {key for each in value for key in keys(each, depth)}
    if not (depth and isinstance(value, dict)):
        return set()
    named = {key for key in value if key.isidentifier()}
    return named | {f"{key}.{inner}" for key in named for inner in keys(value[key], depth - 1)}


def parameters(function):
    """Each with its place and its default."""
    found = inspect.signature(function).parameters.values()
    places = {
        f"{place if each.kind < each.VAR_POSITIONAL else '*'}:{each.name}" for place, each in enumerate(found)
    }
    return places | {f"{each.name}={each.default}" for each in found if each.default is not each.empty}


def members(kind, thing):
    found = {kind: {name for name in MEMBERS[kind].split() if hasattr(thing, name)}}
    methods = [name for name in found[kind] if inspect.ismethod(getattr(thing, name))]
    return found | {f"{kind}.{name}": parameters(getattr(thing, name)) for name in methods}


def error_of(function, *arguments, **named):
    try:
        function(*arguments, **named)
    except ValueError as error:
        return error
    raise AssertionError(f"{function} took {arguments}")


def python():
    facts = {"bitdeck": {name for name in bitdeck.__all__ if hasattr(bitdeck, name)}}
    for name in ("start", "dealt", "bot", "analyse", "read_record", "Record"):
        facts[name] = parameters(getattr(bitdeck, name))
    for game in GAMES:
        state = bitdeck.dealt(bitdeck.start(game), seed=1)
        view = state.view(state.turn)
        move = bitdeck.bot("greedy", seed=1).choose(view)
        assert isinstance(move, bitdeck.Move)
        assert isinstance(view, bitdeck.View)
        assert isinstance(view.imagine(Random(1)).play(str(move)), bitdeck.State)
        assert (state.refusal(move), state.resign(0).winners) == (None, [1])
        assert len(view.unseen()) >= view.pile_size
        facts[f"{game} with seed 1"] = {"hand " + " ".join(map(str, view.hand)), f"move {move}"}
        facts[f"{game} view"] = keys(view.facts(), 1)
    for name in ("random", "strong", "master"):
        assert bitdeck.bot(name, seed=1).choose(view) in state.legal()
    record = bitdeck.read_record((SAMPLES / "record-1.json").read_bytes())
    assert list(bitdeck.read_record(record.to_json()).states())[-1].scores == record.replay().scores
    errors = [
        illegal := error_of(state.play, "stop"),
        error_of(state.play, "hello"),
        error_of(bitdeck.start, "binary", speed=1),
        error_of(bitdeck.bot, "nobody"),
        error_of(bitdeck.read_record, "[]"),
        error_of(state.resign(0).resign, 1),
    ]
    for error in errors:
        bases = {kind.__name__ for kind in type(error).__mro__} & {*bitdeck.__all__, "ValueError"}
        facts[f"error {error.code}"] = bases
    things = {
        "State": state,
        "View": view,
        "Record": record,
        "Rating": bitdeck.analyse(view, simulations=50, seed=0)[0],
        "Bot": bitdeck.bot("random"),
        "IllegalMove": illegal,
    }
    for kind, thing in things.items():
        facts |= members(kind, thing)
    return facts


def environments():
    import gymnasium
    import pyspiel

    from bitdeck.envs import gymnasium as solitaire
    from bitdeck.envs import openspiel, pettingzoo

    offered = (pettingzoo.env, solitaire.SolitaireEnv, openspiel.register)
    facts = {function.__name__: parameters(function) for function in offered}
    for game in GAMES:
        table, spiel = pettingzoo.env(game, render_mode="ansi"), pyspiel.load_game(f"bitdeck_{game}")
        table.reset(seed=1)
        seen, *_rest, info = table.last()
        table.step(table.layout.action(table.view(table.agent_selection).legal()[0]))
        assert table.render()
        assert table.record().replay().game == game
        assert spiel.new_initial_state().chance_outcomes()
        facts[f"{game} environment"] = {*seen, *info, *table.layout.split(seen["observation"])}
        facts[f"{game} in OpenSpiel"] = {*spiel.get_parameters(), f"{len(spiel.layout.moves)} actions"}
    alone = gymnasium.make("bitdeck/DigitSolitaire-v1")
    alone.reset(seed=1)
    facts["solitaire info"] = set(alone.step(alone.unwrapped.action_masks().argmax())[-1])
    for kind, thing in {"pettingzoo": table, "gymnasium": alone.unwrapped, "Layout": table.layout}.items():
        facts |= members(kind, thing)
    return facts


PAPER = "--paper letter --lang de --symbols iec --ink grey --title 7b"
COMMANDS = {
    "replay": "--json --steps game.json",
    "review": "--json game.json",
    "arena": "binary greedy random --games 2 --seed 1 --option bonus=own --records games --json --workers 1"
    " --move-seconds 5",
    "play": "digitalo greedy random --option bits=2 --seed 1 --record played.json",
    "study": "digitalo --option bits=2,3 --games 4 --bot random --stronger greedy --weaker random --seed 1"
    " --json --html report.html --workers 1",
    "print": f"digitalo --out deck.pdf {PAPER} --size small --sets 1 --backs long --offset-x 1 --offset-y 1"
    " --parts cards --layout sheets --option bits=3",
    "worksheet": f"digitalo --out sheet.pdf {PAPER} --seed 1 --versions 1 --parts exercises",
}
SERVE = "--host 127.0.0.1 --workers 1 --url http://school.test --keep-days 2 --class-passphrase chalk"


def short_record():
    from bitdeck.envs.pettingzoo import env

    table = env("digitalo", **SHORT_GAME)
    table.reset(seed=1)
    while legal := table.view(table.agent_selection).legal():
        table.step(table.layout.action(legal[0]))
    return table.record().to_json()


def flags():
    """As a parser sees them, which costs no process for each command."""
    import typer

    from bitdeck.cli import _app

    root = typer.main.get_command(_app())
    return {
        f"bitdeck {name}".strip(): {flag for each in command.params for flag in each.opts if flag[0] == "-"}
        | {f"${each.envvar}" for each in command.params if each.envvar}
        for name, command in ({"": root} | root.commands).items()
    }


def commands():
    facts = {}
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).joinpath("game.json").write_text(short_record())
        for command, line in COMMANDS.items():
            before = set(folder.rglob("*"))
            words = [*BITDECK, command, *shlex.split(line)]
            printed = subprocess.check_output(words, cwd=folder, env=ENGLISH, text=True, timeout=120)
            facts[command] = {f"writes {file.name}" for file in set(folder.rglob("*")) - before}
            if "--json" in words:
                facts[command] |= keys([json.loads(each) for each in printed.splitlines()], 3)
    return facts


class Visitor:
    """Asks by `METHOD /path/{name}`, and notes each answer's status, type and keys."""

    def __init__(self, server):
        self.http, self.facts, self.names, self.headers = server.http, defaultdict(set), {}, {}
        self.http.timeout = 120  # Pars, reviews and prints give way to the other tests.

    def __call__(self, route, body=None, token=None, **query):
        method, path = route.split()
        headers = self.headers | ({"Authorization": f"Bearer {token}"} if token else {})
        sent = {"content": body} if isinstance(body, str) else {"json": body}
        answer = self.http.request(method, path.format(**self.names), params=query, headers=headers, **sent)
        kind = answer.headers.get("content-type", "").partition(";")[0]
        self.facts[route].add(f"{answer.status_code} {kind}".strip())
        if kind == "text/event-stream":
            self.facts[route] |= keys([json.loads(event) for event in re.findall("data: (.*)", answer.text)])
        if kind != "application/json":
            return answer.text
        self.facts[route] |= {answer.json()["code"]} if answer.is_error else keys(answer.json(), 2)
        return answer.json()


def _tables(ask):
    table, seats = "/api/tables/{code}", ["human", "human"]
    wanted = {"game": "digitalo", "options": SHORT_GAME, "seats": seats, "hints": True, "draw_seats": False}
    opened = ask("POST /api/tables", wanted | {"pace": 0, "daily": False})
    ask.names |= {"code": opened["code"], "seat": 1}
    seated = ask(f"POST {table}/seats", {"name": "Ada", "seat": 0, "attempt": "a" * 20})
    ask(f"POST {table}/seats/{{seat}}/bot", token=opened["host_token"])
    ask(f"POST {table}/seats")
    token = ask(f"POST {table}/return", {"return_code": seated["return_code"]})["token"]
    for route in (f"GET {table}/record", "GET /t/{code}", "GET /T/{code}", "GET /t/{code}/"):
        ask(route)
    ask(f"POST {table}/resign", token=token)
    for route in (f"GET {table}/record", f"POST {table}/rematch"):
        ask(route, token=token)

    alone = {"game": "digit", "options": {"variant": "solitaire"}, "seats": ["human"], "daily": True}
    ask.names["code"] = ask("POST /api/tables", alone)["code"]
    ask(f"POST {table}/resign", token=ask(f"POST {table}/seats")["token"])
    ask(f"GET {table}/par")

    ask.names["code"] = ask("POST /api/tables", {"game": "binary", "seats": ["human", "bot:greedy"]})["code"]
    client = TableClient(ask.http, ask.names["code"], None)
    token, seen = client.tokens[client.join()], client.await_human()
    ask(f"GET {table}", token=token, after=0, wait=0, picture=False)
    ask(f"GET {table}", token="wrong")
    ask(f"GET {table}/hints", token=token)
    ask.names["link"] = ask(f"GET {table}/position")["path"].removeprefix("p/")
    for move in ("hello", seen["legal"][0], seen["legal"][0]):
        ask(f"POST {table}/moves", {"version": seen["version"], "move": move}, token)
    ask(f"POST {table}/takeback", token=token)
    with client.live(0) as receive:
        ask.facts[f"WEBSOCKET {table}/live"] = keys(receive(), 1)

    ask.names["code"] = ask("POST /api/tables", {"game": "binary", "seats": seats, "work_it_out": True})[
        "code"
    ]
    client = TableClient(ask.http, ask.names["code"], None)
    client.join(), client.join()
    seen = client.see(client.play_one()["turn"])
    answer = {"version": seen["version"], "answer": seen["question"]["answers"][0]}
    ask(f"POST {table}/answers", answer, client.tokens[seen["turn"]])


def _tutor(ask):
    record = short_record()
    ask("POST /api/replay", record, name="game.json", step=1, facing=1, player=["Ada", "Bo"])
    ask("POST /api/review", record, seat=0, player=["Ada", "Bo"])
    ask("POST /api/retry", record, step=0)
    ask.headers = {"Bitdeck-Learner": ask("POST /api/learners")["code"]}
    ask.names |= {"game": "binary", "name": "binary", "kind": "work", "misconception": "addition"}
    ask("GET /api/practice/{game}/{misconception}")
    task = ask("GET /api/puzzles/{game}/{kind}")["task"]
    ask("POST /api/tasks/hints", {"task": task})
    for attempt in ("0000", "1111"):  # one is wrong, and gets a note
        ask("POST /api/tasks", {"task": task, "made": [], "attempt": attempt})
    for route in ("GET /api/trials/{name}", "GET /api/learner", "POST /api/learner/erase"):
        ask(route)
    ask.headers = {}


def _classes(ask):
    room = "/api/classes/{code}"
    ask("POST /api/classes")
    created = ask("POST /api/classes", {"title": "7b", "passphrase": "chalk"})
    teacher = created["teacher_token"]
    ask.names |= {"code": created["code"]}
    ask(f"POST {room}/settings", {"typed_names": True, "shows_names": True, "locked": False}, teacher)
    pupil = ask(f"POST {room}/pupils", {"name": "Ada", "attempt": "a" * 20})["token"]
    for _more in range(2):
        ask(f"POST {room}/pupils")
    ask(f"GET {room}/me", token=pupil, seen="", wait=0)
    ask(f"GET {room}", token=pupil)
    first, second, third = (each["number"] for each in ask(f"GET {room}", token=teacher)["pupils"])
    ask.names["number"] = first
    ask(f"POST {room}/pupils/{{number}}/rename", {"name": "Bo"}, teacher)
    ask(f"POST {room}/pupils/{{number}}/readmit", {"newcomer": second}, teacher)
    ask.names["number"] = third
    ask(f"POST {room}/pupils/{{number}}/remove", token=teacher)
    ask(f"POST {room}/lesson", ask("GET /teach/lessons/{name}.toml"), teacher)
    ask(f"POST {room}/lesson", token=teacher, ready="digit")
    ask.names["number"] = 1
    ask(f"POST {room}/steps/{{number}}", token=teacher)
    ask(f"POST {room}/lesson/close", token=teacher)
    ask(f"POST {room}/activity", {"activity": "games", "game": "binary"}, teacher)
    ask(f"POST {room}/projector", {"task": "binary.bits.1", "solved": True}, teacher)
    ask(f"GET {room}/screen", token=created["projector_token"])
    ask(f"GET {room}/results.xlsx", token=teacher, minutes_east=60)
    for page in ("/teach/{code}", "/projector/{code}", "/c/{code}", "/C/{code}"):
        ask(f"GET {page}")
    ask(f"POST {room}/delete", token=teacher)


def _pages(ask):
    pages = "/ /healthz /guests /replay /learn /daily /teach /teach/data-sheet /static/back.svg /p/{link}"
    pages += " /learn/binary/bits /puzzles/binary/work /practice/binary/addition /nowhere"
    for_each_game = "/play/* /play/*/options /rules/* /static/games/*.css /print/*/deck /print/*/worksheet"
    for page in pages.split() + [page for game in GAMES for page in for_each_game.replace("*", game).split()]:
        ask(f"GET {page}")
    ask("GET /qr.svg", link="http://school.test")
    ask("GET /print/digit/deck/preview", parts="rules")
    ask("GET /print/digit/worksheet/file", versions=1, parts="exercises")


def _described(api):
    """What OpenAPI says that each route takes and gives."""

    def fields(value):
        if isinstance(value, dict) and "$ref" in value:
            return set(api["components"]["schemas"][value["$ref"].rpartition("/")[2]].get("properties", ()))
        inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return {field for each in inside for field in fields(each)}

    return {
        f"OpenAPI {method.upper()} {path}": {
            *(f"?{each['name']}" for each in route.get("parameters", ()) if each["in"] == "query"),
            *(f">{field}" for field in fields(route.get("requestBody"))),
            *fields([answer for status, answer in route["responses"].items() if status < "300"]),
        }
        for path, methods in api["paths"].items()
        for method, route in methods.items()
    }


def routes():
    with tempfile.TemporaryDirectory() as folder:
        database = ["--database", f"sqlite:///{folder}/school.sqlite3"]
        with Server(folder, *SERVE.split(), *database) as server:
            ask = Visitor(server)
            for part in (_tables, _tutor, _classes, _pages):
                part(ask)
            return ask.facts | _described(server.http.get("/openapi.json").json())


if __name__ == "__main__":
    found = {tour.__name__: tour() for tour in (python, environments, flags, commands, routes)}
    sample = {
        tour: {name: "|".join(sorted(each)) for name, each in sorted(facts.items())}
        for tour, facts in found.items()
    }
    SAMPLE.write_text(json.dumps(sample, indent=2) + "\n")
