"""Jinja, with the shared pages under their own names and each game's as `digit/rules.html`."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from bitdeck import bots, catalog, text
from bitdeck.core.gates import INPUTS, Gate
from bitdeck.draw import faces, symbols
from bitdeck.draw.memo import remembered
from bitdeck.plugin.teaching import Figure
from bitdeck.text.gate_names import WORDS, gate_name
from bitdeck.text.percent import percent

PACKAGE = Path(__file__).parents[1]
COMPILED = PACKAGE / "compiled_templates"  # only the site's build makes it
GATE_NAMES = re.compile(rf"\b(?:{'|'.join([*Gate, *WORDS, *WORDS.values()])})\b")


def _source(name: str) -> str | None:
    game, _slash, file = name.rpartition("/")
    folders = (
        [catalog.game(game).folder]
        if game
        else [PACKAGE / "render", PACKAGE / "site", *(PACKAGE / "web").iterdir()]
    )
    paths = (folder / "templates" / file for folder in folders)
    return next((path.read_text(encoding="utf-8") for path in paths if path.exists()), None)


jinja = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=FileSystemBytecodeCache(str(COMPILED)) if COMPILED.exists() else None,
)
jinja.globals |= {
    "_": text._,
    "n_": text.n_,
    "language": text.language,
    "symbols": symbols,
    "BOTS": bots.LEVELS,
    "levels_for": bots.levels_for,
    "LANGUAGES": text.LANGUAGES,
    "INPUTS": INPUTS,
    "Gate": Gate,
    "GATE_NAMES": GATE_NAMES.pattern,
    "gate_name": gate_name,
}


@cache
def _first_of(names: tuple[str, ...]) -> Template:
    template = jinja.select_template(names)
    template.globals = dict(template.globals)  # every drawing copies them, which is slow for Jinja's ChainMap
    return template


def fragment(*names: str, **context: Any) -> str:
    """Render the first of these templates that exists."""
    return _first_of(names).render(context)


@remembered(8192)
def piece(name: str, **facts: Any) -> Markup:
    """A small template that recurs, such as a card. Drawing it once saves most of a table's time."""
    return Markup(fragment(name, **facts))


def figure(shown: Figure | None) -> Markup:
    """The picture that goes with something that the tutor says."""
    return Markup(fragment(shown.template, **shown.facts) if shown else "")


@lru_cache(1024)
def keep_gates(sentence: str) -> Markup:
    """A browser that translates the page would take AND, OR and NOT for plain words."""
    return Markup(GATE_NAMES.sub(r'<span translate="no">\g<0></span>', str(escape(sentence))))


def level_named(name: str) -> str | None:
    """The level of the bot that a table calls "Mega" or "Mega 2"."""
    return next((level for level, bot in bots.LEVELS.items() if bot.title == name.partition(" ")[0]), None)


jinja.globals |= {"piece": piece, "figure": figure, "bot_face": faces.face, "level_named": level_named}
jinja.filters |= {"keep_gates": keep_gates, "percent": percent}
