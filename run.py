#!/usr/bin/env python3
"""Set Bitdeck up in `.venv` and use it. Needs only Python 3.11 or later.

python3 run.py [ARGUMENTS]        runs `bitdeck` with these arguments; with none, you play
python3 run.py test [ARGUMENTS]   runs every check and test; arguments go to pytest
python3 run.py test --no-browser  leaves out the tests that need a browser or a server
python3 run.py test --quick       leaves out those, and the slow ones too
"""

from __future__ import annotations  # so that an old Python gets as far as saying that it is too old

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from platform import machine
from threading import Lock

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
MADE_IN = VENV / "made-in"  # names the folder that was set up; empty while that is under way
DEBIAN = Path("/etc/debian_version").exists() and shutil.which("apt-get") is not None
OLDEST, NEWEST = (3, 11), (3, 15)  # constraints.txt has versions for these and all between
# rlcard, a peer in the benchmarks, is plain Python and has no wheel.
NO_COMPILING = ["--only-binary=:all:", "--no-binary=rlcard"]
SHARING = ["--dist", "loadgroup", "--no-loadscope-reorder"]  # as tests/conftest.py groups them
# What the tests need, by the names of Debian's packages, which are also the names of the tests' markers.
PROGRAMS = {
    "chromium": os.environ.get("BITDECK_CHROMIUM", "chromium"),
    "firefox-esr": "firefox-esr",
    "webkit2gtk-driver": "WebKitWebDriver",
    "xvfb": "Xvfb",
    "nginx": "nginx",
    "openssl": "openssl",
    "bubblewrap": "bwrap",
    "postgresql": "initdb",
    "npm": "npm",
}
WITHOUT_BROWSER = ["server", "installs", *(PROGRAMS.keys() - {"npm"})]
LEFT_OUT = {"--no-browser": WITHOUT_BROWSER, "--quick": [*WITHOUT_BROWSER, "slow"]}  # markers, by flag
APT_TURN = Lock()  # A second apt-get would fail, and not wait.


def run(*command: object, check: bool = True) -> bool:
    worked = subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode == 0
    if check and not worked:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return worked


def apt_install(packages: list[str], needed: bool = True) -> None:
    print("Installing system packages:", *packages, file=sys.stderr)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    apt = apt if os.geteuid() == 0 else ["sudo", *apt]
    with APT_TURN:
        run(*apt, "update", check=False)
        run(*apt, "install", "-y", "--no-install-recommends", *packages, check=needed)


def obstacle(version: tuple[int, int], platform: str, machine: str) -> str | None:
    """What to install in place of a Python for which some dependency has no wheel."""
    if version < OLDEST:
        return "Bitdeck needs Python 3.11 or later."
    if platform in ("win32", "win-arm64"):
        return (
            'Bitdeck needs the "64-bit" Python from python.org, not "32-bit" or "ARM64". It runs on ARM too.'
        )
    if platform.startswith("macosx") and machine == "x86_64" and version > (3, 13):
        return "On a Mac with an Intel processor, Bitdeck needs Python 3.11, 3.12 or 3.13."
    return None


def _prepare_venv() -> None:
    """Begin anew if the last set-up was cut short, the folder was moved, or its Python is gone."""
    spoilt = MADE_IN.exists() and MADE_IN.read_text(encoding="utf-8") != str(ROOT)
    if spoilt or not (PYTHON.exists() and shutil.which("pip", path=BIN)):
        if DEBIAN and not find_spec("ensurepip"):
            apt_install(["python3-venv"])
        run(sys.executable, "-m", "venv", "--clear", VENV)
    MADE_IN.write_text("", encoding="utf-8")


def install(extras: str, *flags: str) -> None:
    """Install the project into .venv, unless that has been done for these dependencies."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / ("installed-" + hashlib.sha256(recipe + f"{ROOT}{extras}".encode()).hexdigest()[:16])
    if done.exists() and PYTHON.exists():
        return
    if advice := obstacle(sys.version_info[:2], sysconfig.get_platform(), machine()):
        sys.exit(advice)
    print("Setting Bitdeck up. This happens once.", file=sys.stderr)
    _prepare_venv()
    pip = [PYTHON, "-m", "pip", "-qq", "--disable-pip-version-check"]  # -qq: errors only
    tried = ["-c", "constraints.txt"] if sys.version_info[:2] <= NEWEST else []
    if not run(*pip, "install", *NO_COMPILING, *tried, *flags, "-e", f".{extras}", check=False):
        sys.exit(
            "The set-up failed. It needs a connection to the Python Package Index, and packages made "
            "for this computer: those exist for Python 3.11 to 3.15 on Windows, macOS and Linux with glibc."
        )
    # Python before 3.13 reads this file in Windows' code page, which garbles a path with an umlaut.
    for pointer in VENV.glob("[Ll]ib/**/site-packages/*bitdeck.pth"):
        pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent), encoding="ascii")
    MADE_IN.write_text(str(ROOT), encoding="utf-8")
    done.touch()


def missing_programs(unneeded: list[str]) -> list[str]:
    path = os.pathsep.join(
        [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    )
    os.environ["PATH"] = path
    return [name for name, program in PROGRAMS.items() if name not in unneeded and not shutil.which(program)]


def install_programs(unneeded: list[str]) -> None:
    if DEBIAN and (missing := missing_programs(unneeded)):
        apt_install([*missing, "fonts-noto-core"])
    if DEBIAN and "chromium" not in unneeded and not shutil.which("chromium-headless-shell"):
        # The same browser without its windows, which take a quarter of the browser tests' time.
        apt_install(["chromium-headless-shell"], needed=False)


def test(words: list[str]) -> None:
    arguments = [word for word in words if word not in LEFT_OUT]
    unneeded = [marker for word in words for marker in LEFT_OUT.get(word, [])]
    with ThreadPoolExecutor(1) as beside:
        programs = beside.submit(install_programs, unneeded)
        # Python compiles what is imported, which is a small part of these packages.
        install("[dev,postgres,rl,cluster,site]", "--no-compile")
        programs.result()
    missing = missing_programs(unneeded)
    # The tests start hundreds of processes. None should compile the source or the tests again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    checks: list[list[object]] = [
        [BIN / "ruff", "check"],
        [BIN / "ruff", "format", "--check"],
        [BIN / "mypy"],
        [BIN / "lint-imports", "--no-logo"],
    ]
    if npm := shutil.which("npm"):
        run(npm, "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent")
        checks += [[npm, "exec", "--no", "--", "biome", "ci"], [npm, "exec", "--no", "--", "tsc"]]
        checks.append([npm, "run", "--silent", "compat"])
    if os.name == "nt":
        os.environ["PYTHONUTF8"] = "1"  # The tests name no encoding.
        print("Left out: the tests that send a signal or cap memory.")
        unneeded.append("posix")
    without = []
    if sys.version_info >= (3, 15):
        print("Left out: the tests that need OpenSpiel or PettingZoo, which do not install on this Python.")
        unneeded.append("rl")
        without += [f"--ignore=tests/envs/test_{name}.py" for name in ("openspiel", "pettingzoo")]
    without += ["-m", " and ".join(f"not {marker}" for marker in missing + unneeded)]
    processes = 2 if "slow" in unneeded else 4  # A browser's test waits for about half of its time.
    checks.insert(0, [PYTHON, "-m", "pytest", "-q", "-n", processes, *SHARING, *without, *arguments])
    with ThreadPoolExecutor(2) as lanes:  # The tests in one, the linters in the other.
        passed = list(lanes.map(lambda check: run(*check, check=False), checks))
    failed = [check for check, worked in zip(checks, passed, strict=True) if not worked]
    if missing:
        print("Left out: the checks that need", ", ".join(missing), "(not installed here).")
    if failed or (missing and os.environ.get("CI")):
        sys.exit("\n".join(["Failed:", *(" ".join(map(str, check)) for check in failed)]))


def main() -> None:
    if sys.argv[1:2] == ["test"]:
        return test(sys.argv[2:])
    install("[site]" if sys.argv[1:2] in (["site"], ["homework"]) else "")
    command = [str(PYTHON), "-m", "bitdeck", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches both, and this one waits for the other to end.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
