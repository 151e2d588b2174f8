"""Loads and runs a user's bot, inside its worker process. An answer is a text, or a fault's texts."""

import ast
import linecache
import random
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from functools import lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from bitdeck import catalog, text
from bitdeck.core.files import not_plain_text
from bitdeck.core.moves import Move
from bitdeck.core.state import View
from bitdeck.lab import notebook
from bitdeck.lab.faults import NO_BOT, Fault, raised
from bitdeck.lab.limits import end_if_out_of_memory
from bitdeck.text import _, quoted

Answer = str | list[str]


class Program(NamedTuple):
    file: Path
    source: bytes
    class_name: str  # empty if the bot is to be found
    language: str


class _NoBot(Exception):
    pass


_module: ModuleType | None = None
_bot: Any = None
_language = "en"


def load(program: Program, game: str | None, seed: str) -> Answer:
    """Run the file afresh, and make its bot for one game. The answer is the bot's name in the file."""
    global _bot, _language
    _bot, _language = None, program.language
    with text.speaking(_language):
        # Import all we need now: once the user's folder is on the path, a `queue.py` there would win.
        if game:
            catalog.game(game)
        text.gettext("")
        try:
            random.seed(f"{seed}/load")
            module = _run(program)
            name = _named(module, program.class_name) if program.class_name else _found(module)
            random.seed(seed)
            found = getattr(module, name)
            _bot = found() if isinstance(found, type) else found
            if not callable(getattr(_bot, "choose", None)):
                raise _NoBot(
                    _("{name} is not a class or object with a method choose(self, view).", name=name)
                )
        except _NoBot as error:
            return Fault(NO_BOT, more=error).texts()
        except BaseException as error:
            return _failed(error)
    return name


def decoded(source: bytes) -> str:
    """As Python reads it or, failing that, as an editor on Windows has saved it."""
    if source.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return source.decode("utf-16", "replace")
    try:
        return decode_source(source)
    except (SyntaxError, ValueError, LookupError):
        return source.decode("cp1252", "replace")


@lru_cache(1)
def _compiled(program: Program) -> CodeType:
    if cause := not_plain_text(program.source):
        raise _NoBot(cause)
    code, name = decoded(program.source), str(program.file)
    if not notebook.is_notebook(name):
        return compile(code, name, "exec")
    # Under a name of its own, or a traceback would quote the lines of the notebook's JSON.
    code, name = notebook.script(code), f"{name} (code)"
    linecache.cache[name] = len(code), None, code.splitlines(keepends=True), name
    return compile(notebook.without_trials(ast.parse(code, name)), name, "exec")


def _run(program: Program) -> ModuleType:
    global _module
    file, code = program.file, _compiled(program)
    if _module:
        sys.modules.pop(_module.__name__, None)
        vars(_module).clear()  # frees the last game's memory now, not at some later collection
    else:
        sys.path.insert(0, str(file.parent))
    taken = file.stem in sys.modules or file.stem in sys.stdlib_module_names
    _module = ModuleType(f"bot_{file.stem}" if taken else file.stem)
    _module.__file__ = str(file)
    sys.modules[_module.__name__] = _module
    exec(code, vars(_module))
    return _module


def _bots(module: ModuleType) -> list[str]:
    return [
        name
        for name, value in vars(module).items()
        if not isinstance(value, ModuleType) and hasattr(value, "choose")
    ]


def _named(module: ModuleType, name: str) -> str:
    if name in vars(module):
        return name
    if bots := ", ".join(_bots(module)):
        raise _NoBot(_("There is no bot {name}. Choose from: {known}.", name=quoted(name), known=bots))
    raise _NoBot(_("The file has no class or object called {name}.", name=quoted(name)))


def _found(module: ModuleType) -> str:
    """The last bot in the file. One of its own goes before one that it imports."""
    if not (bots := _bots(module)):
        raise _NoBot(_("The file has no class with a method choose(self, view)."))
    own = [name for name in bots if getattr(vars(module)[name], "__module__", "") == module.__name__]
    return (own or bots)[-1]


def choose(view: View[Any]) -> Answer:
    with text.speaking(_language):
        try:
            move = _bot.choose(view)
            if isinstance(move, Move | str):
                return str(move)[:1000]
            return (Fault("no_move") if move is None else Fault("wrong_type", type(move).__name__)).texts()
        except BaseException as error:
            return _failed(error)


def _failed(error: BaseException) -> Answer:
    end_if_out_of_memory(error)
    return raised(error).texts()
