"""What the benchmarks share: the tests' server, a bare baseline beside it, and the closing figures."""

import sys
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.support.server import Server

__all__ = ["Server", "bare_server", "megabytes", "percentile", "report"]


def bare_server(folder):
    return Server(folder, command=[sys.executable, str(Path(__file__).with_name("bare.py"))])


def megabytes(server):
    """Resident memory, the server's child processes included."""
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6


def percentile(values, percent):
    return sorted(values)[int(len(values) * percent / 100)]


def report(figures):
    """Print (line, whether it meets its goal) pairs, and exit non-zero if one does not."""
    print()
    for line, met in figures:
        print("ok   " if met else "SHORT", line)
    sys.exit(not all(met for _line, met in figures))
