"""Write the reference pages for routes and commands, from OpenAPI and from the commands' own help."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from bitdeck import cli
from bitdeck.web.http.app import create_app
from bitdeck.web.settings import Settings

FOLDER = Path(__file__).parents[1] / "docs/reference"
NOTE = "<!-- Written by tools/reference.py. Change the code's own texts, and run that. -->"
SECTIONS = {
    "Tables": ("/api/tables", "/healthz"),
    "Classes": ("/api/classes",),
    "Learners and tasks": ("/api/learner", "/api/lessons", "/api/puzzles", "/api/practice", "/api/tasks"),
    "Homework": ("/api/homework", "/api/collect", "/api/exercises"),
    "Records, reviews and challenges": ("/",),
}


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def _keys(message: dict[str, Any], schemas: dict[str, Any]) -> str:
    """The keys of a JSON body. Those of a table are too many, and have a page of their own."""
    schema = message.get("content", {}).get("application/json", {}).get("schema", {})
    name = schema.get("anyOf", [schema])[0].get("$ref", "").rpartition("/")[2]
    if name == "TableBody":
        return "[the table](api.md#the-table)"
    return f"`{{{', '.join(schemas[name]['properties'])}}}`" if name else ""


def routes() -> Iterator[str]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        api = create_app(Settings(f"sqlite:///{folder}/unused.sqlite3")).openapi()
    schemas = api["components"]["schemas"]
    rows: dict[str, list[str]] = {section: [] for section in SECTIONS}
    for path, methods in api["paths"].items():
        section = next(name for name, starts in SECTIONS.items() if path.startswith(starts))
        for method, route in methods.items():
            query = "&".join(each["name"] for each in route.get("parameters", []) if each["in"] == "query")
            request = f"`{method.upper()} {path}{query and '?'}{query}`"
            takes = _keys(route.get("requestBody", {}), schemas)
            gives = _keys(route["responses"][min(route["responses"])], schemas)
            rows[section].append(_row(f"{request} {takes}", route["description"], gives))
    yield "# Routes\n\n[HTTP API](api.md) explains tokens, errors and limits."
    for section, lines in rows.items():
        yield f"\n## {section}\n\n| request | what it does | answer |\n|---|---|---|"
        yield from lines


def commands() -> Iterator[str]:
    group: Any = typer.main.get_command(cli._app())
    yield f"# Commands\n\n{group.help} With `--lan`, phones on the local network can join."
    for name, command in group.commands.items():
        yield f"\n## bitdeck {name}\n\n{command.help}\n\n| argument | meaning |\n|---|---|"
        for parameter in command.params:
            words, meaning = parameter.get_help_record(typer.Context(command))
            yield _row(f"`{words}`", meaning)


def pages() -> dict[Path, str]:
    return {FOLDER / f"{page.__name__}.md": "\n".join([NOTE, *page(), ""]) for page in (routes, commands)}


if __name__ == "__main__":
    for file, content in pages().items():
        file.write_text(content, encoding="utf-8")
