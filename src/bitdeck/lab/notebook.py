"""The code in a Jupyter notebook, without what only tries the bot out."""

import ast
import json
import re

_FOR_JUPYTER = re.compile(r"(?m)^([ \t]*)(?=%%?[A-Za-z]|![^=])")
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time\b|capture\b|writefile\b|file\b)")
_DEFINITIONS = ast.Import, ast.ImportFrom, ast.FunctionDef


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def cells(notebook: str) -> list[str]:
    """Those with Python in them. A damaged notebook has none."""
    try:
        found = [
            "".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        return []
    return [_FOR_JUPYTER.sub(r"\1pass  # ", cell) for cell in found if not _OTHER_LANGUAGE.match(cell)]


def script(notebook: str) -> str:
    """As in Jupyter, a broken cell harms no other. But if it defines something, its error is worth seeing."""
    return "\n".join(
        cell for cell in cells(notebook) if re.search(r"(?m)^(class|def) ", cell) or _parses(cell)
    )


def without_trials(code: ast.Module) -> ast.Module:
    """Below the last class, students play test games. Only what the class may need is kept from there."""
    last = max((each.lineno for each in code.body if isinstance(each, ast.ClassDef)), default=0)
    used = {
        node.id
        for each in code.body
        if isinstance(each, ast.ClassDef | ast.FunctionDef)
        for node in ast.walk(each)
        if isinstance(node, ast.Name)
    }
    # A function's own variables may share their names with those of a test game.
    used -= {
        name
        for each in ast.walk(code)
        if isinstance(each, ast.FunctionDef)
        for name in [*_assigned(each), *(argument.arg for argument in each.args.args)]
    }
    code.body = [
        each
        for each in code.body
        if each.lineno <= last
        or isinstance(each, _DEFINITIONS)
        or (isinstance(each, ast.Assign | ast.AnnAssign) and used & _assigned(each))
    ]
    return code


def _assigned(code: ast.AST) -> set[str]:
    return {
        each.id for each in ast.walk(code) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    }


def _parses(cell: str) -> bool:
    try:
        ast.parse(cell)
    except (SyntaxError, ValueError):
        return False
    return True
