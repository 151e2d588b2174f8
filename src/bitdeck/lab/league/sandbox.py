"""What stands between a submission and the lecturer's computer."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from bitdeck.core.errors import BitdeckError
from bitdeck.text import _, later
from bitdeck.workers.process import Worker

NONE, UNKNOWN, COMMAND, BUBBLEWRAP = "none", "unknown", "command", "bubblewrap"
# What the results say, the weakest first.
KINDS = {
    NONE: later("Bots ran without a sandbox (--trust), so they could read their rivals and the seed."),
    UNKNOWN: later("An earlier Bitdeck began this league, and did not note whether there was a sandbox."),
    COMMAND: later("Bots ran in the sandbox that --sandbox named."),
    BUBBLEWRAP: later(
        "Bots ran in a sandbox (bubblewrap), away from their rivals, the seed and the network."
    ),
}
OWN_FOLDER = Path("/tmp/submission")  # in bubblewrap's memory, so it ends with the process
MOST_WRITTEN = 200 * 10**6

_PREFIXES = "/", "/usr", "/usr/local", sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix
_PARTS = "bin", "lib", "lib32", "lib64", "libexec", "pyvenv.cfg"
_SYSTEM = "/usr/share", "/etc/alternatives", "/etc/ld.so.cache", "/nix/store", "/gnu/store"


class Sandbox(NamedTuple):
    kind: str
    command: Sequence[str] = ()  # that a bot's Python is started through


def bubblewrap(private: Sequence[Path]) -> Sandbox:
    """A bot can read the system's programs and what Python imports, but never the `private` folders."""
    if not (program := shutil.which("bwrap")):
        raise BitdeckError(f"{_how_to_get_one()}\n{how_to_do_without()}")
    # As the first process, Python leaves none in sight that holds the lecturer's environment and terminal.
    words = [
        program,
        "--unshare-all",
        "--as-pid-1",
        "--die-with-parent",
        "--new-session",
        "--cap-drop",
        "ALL",
    ]
    words += ["--clearenv", *(word for pair in _environment().items() for word in ("--setenv", *pair))]
    knows_size = b"--size" in subprocess.run([program, "--help"], capture_output=True, check=False).stdout
    size = ["--size", str(MOST_WRITTEN)] if knows_size else []
    words += ["--proc", "/proc", "--dev", "/dev", *size, "--tmpfs", "/dev/shm", *size, "--tmpfs", "/tmp"]
    hidden = [folder.resolve() for folder in private]
    words += _mounts([each for path in _needed() for each in _readable(Path(path).absolute(), hidden)])
    return Sandbox(BUBBLEWRAP, [*words, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"])


def _how_to_get_one() -> str:
    if sys.platform == "linux":
        return _(
            "A league runs the bots in a sandbox. Install bubblewrap for that, "
            "as with: sudo apt install bubblewrap"
        )
    return _(
        "A league runs the bots in a sandbox, and that needs Linux with bubblewrap. "
        "Use WSL 2 on Windows, or a virtual machine."
    )


def how_to_do_without() -> str:
    return _("If you trust every bot with all your files, --trust runs them without a sandbox.")


def _listed(variable: str) -> list[str]:
    """As absolute paths, since a bot starts in another folder."""
    paths = os.environ.get(variable)
    return [str(Path(path).resolve()) for path in paths.split(os.pathsep)] if paths else []


def _environment() -> dict[str, str]:
    paths = {name: os.pathsep.join(_listed(name)) for name in ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH")}
    return {name: value for name, value in paths.items() if value} | {
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "HOME": "/tmp",
        "USER": "bot",
    }


def _needed() -> list[str]:
    with closing(Worker()) as worker:  # This process's own path may hold the current folder.
        imported = worker.call(_import_paths)
    programs = [str(Path(prefix, part)) for prefix in _PREFIXES for part in _PARTS]
    return [*programs, *_SYSTEM, sys.executable, *_listed("LD_LIBRARY_PATH"), *imported]


def _import_paths() -> list[str]:
    # `pip install -e` may leave a package where it is, and off the path.
    finders = [module for name, module in sys.modules.items() if name.startswith("__editable__")]
    editable = [path for finder in finders for path in getattr(finder, "MAPPING", {}).values()]
    return [*sys.path, *editable, *(f"{path}.py" for path in editable), str(Path(__file__).parents[2])]


def _readable(path: Path, hidden: Sequence[Path]) -> Iterator[Path]:
    """Of a folder around the lecturer's own files, as `PYTHONPATH=.` names it, only the Python code."""
    if not os.access(path, os.R_OK) or (real := path.resolve()) in hidden:
        return
    if not any(folder.is_relative_to(real) for folder in [*hidden, Path.home().resolve(), Path("/tmp")]):
        yield path
        return
    for inner in sorted(path.iterdir()):
        is_code = inner.suffix in (".py", ".so") or os.access(inner / "__init__.py", os.R_OK)
        if is_code and inner.resolve() not in (real, *real.parents):
            yield from _readable(inner, hidden)


def _mounts(paths: Sequence[Path]) -> Iterable[str]:
    """Each at its real place, with the links that lead there."""
    real = {path.resolve() for path in paths}
    for path in sorted(real):
        if real.isdisjoint(path.parents):
            yield from ("--ro-bind", str(path), str(path))
    for link in sorted({link for path in paths for link in _links(path)}):
        if real.isdisjoint(link.parents):
            yield from ("--symlink", str(link.readlink()), str(link))


def _links(path: Path) -> Iterator[Path]:
    for step in (path, *path.parents):
        if step.is_symlink():
            yield (link := step.parent.resolve() / step.name)
            yield from _links(link.parent / link.readlink())
