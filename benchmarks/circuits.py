"""Drawing a circuit, against drawing one gate; and how far the search for the fewest gates reaches."""

import statistics
import time
from pathlib import Path
from random import Random

from common import report

from bitdeck.circuits.gates import GATES
from bitdeck.circuits.solving import fewest
from bitdeck.circuits.table import Table
from bitdeck.circuits.wirings import SINGLE
from bitdeck.draw.circuit import Taps, on_felt
from tests.support.circuits import random_circuit
from tests.support.pyodide import in_pyodide

DRAWING_GOAL, SEARCH_GOAL, TAP_GOAL = 20, 500, 50


def milliseconds(work, *given):
    began = time.process_time()
    done = work(*given)
    return 1000 * (time.process_time() - began), done


def drawn(circuit):
    now, before = (circuit.signals(circuit.rows[row]) for row in (-1, 0))
    return milliseconds(on_felt, circuit, now, before, Taps(switches=True))[0]


def searched(switches, gates, columns, drawing):
    tables = [Table(tuple(switches), ("Y",), (column,)) for column in columns]
    times, found = zip(*(milliseconds(fewest, table, gates) for table in tables), strict=True)
    proven, built = (sum(getattr(each, part) is not None for each in found) for part in ("count", "circuit"))
    line = (
        f"{len(tables)} tables of {len(switches)} switches, {' '.join(gates)}: {proven} proven, "
        f"{built} built; at most {max(times):.0f} ms, {max(times) / drawing:.0f} × a drawing "
        f"(goal: under {SEARCH_GOAL})"
    )
    return line, max(times) / drawing < SEARCH_GOAL


def taps_at_the_bench():
    """Run in the site's Python: a tap's milliseconds, with each circuit placed and routed anew."""
    import sys
    import time
    from random import Random

    sys.path.append("/0/src")
    from bitdeck.render import task_scene
    from bitdeck.tutor.links import AtBench, link_to
    from bitdeck.tutor.tasks import work_on
    from tests.support.circuits import random_circuit

    times, circuits = [], [str(random_circuit(Random(seed), 14)) for seed in range(101)]
    for link in [link_to(AtBench("digitalo", "free", circuit)) for circuit in circuits]:
        began = time.perf_counter()
        task_scene.drawn(work_on(link).tried("flip A")[0], None)
        times.append(1000 * (time.perf_counter() - began))
    return times[1:]  # the first loads the templates


def on_the_site():
    times = in_pyodide(Path(__file__).parents[1], taps_at_the_bench)
    slow = statistics.quantiles(times, n=20)[-1]
    usual = statistics.median(times)
    line = f"a tap at a bench of 14 gates, in Pyodide: {usual:.0f} ms, {slow:.0f} at the 95th percentile"
    return f"{line} (goal: under {TAP_GOAL})", slow < TAP_GOAL


def main():
    rng = Random(0)
    one = statistics.median(drawn(SINGLE.holding("AND")) for _run in range(200))
    times = [drawn(random_circuit(rng, 14)) for _run in range(200)]
    usual = statistics.median(times)
    line = (
        f"14 gates, newly placed and routed: {usual:.1f} ms, at most {max(times):.1f}; "
        f"{usual / one:.0f} × one gate (goal: under {DRAWING_GOAL})"
    )
    figures, some = [(line, usual / one < DRAWING_GOAL)], rng.sample(range(2**16), 20)
    for gates in (GATES, ("AND", "OR", "NOT"), ("NAND",)):
        figures += [searched("ABC", gates, range(256), usual), searched("ABCD", gates, some, usual)]
    report([*figures, on_the_site()])


if __name__ == "__main__":
    main()
