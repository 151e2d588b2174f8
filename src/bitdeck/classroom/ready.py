"""The lessons that come with Bitdeck: those of the course's `unit/`, and one for each game."""

from pathlib import Path

from bitdeck import catalog, course
from bitdeck.classroom.plans import Plan, read_plan, text_of
from bitdeck.core.errors import UnknownName
from bitdeck.draw.memo import remembered
from bitdeck.text import _, gate_names, language, quoted

UNIT = {
    folder.name.partition("-")[2]: folder
    for folder in sorted(Path(course.__file__).with_name("unit").glob("*-*"))
}


def _folders() -> dict[str, Path]:
    games = {game.name: game.folder / "plans" for game in catalog.games()}
    return UNIT | {name: folder for name, folder in games.items() if folder.exists()}


def ready_plan(name: str) -> bytes:
    """In the current language, or in English until it is translated."""
    if not (folder := _folders().get(name.strip().lower())):
        raise UnknownName(_("There is no lesson {name}.", name=quoted(name)))
    code = language() if (folder / f"{language()}.toml").exists() else "en"
    return gate_names.respelled((folder / f"{code}.toml").read_text(encoding="utf-8"), code).encode()


@remembered(32)
def ready_plans() -> dict[str, Plan]:
    return {name: read_plan(text_of(ready_plan(name))) for name in _folders()}
