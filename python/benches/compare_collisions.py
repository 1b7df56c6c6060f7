"""Times a search of 10,000 glider collisions in hashland and in python-lifelib.

    python benches/compare_collisions.py --lifelib-python VENV/bin/python

Each library runs `collision_search.py` in a new process, so the times include Python's start and the import. lifelib
compiles its rule in a run that is not timed. The two must print the same results.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SEARCH = Path(__file__).resolve().with_name("collision_search.py")
# Twice the number of different pairs that the search has.
MAX_COUNT = 13_200


class Run(NamedTuple):
    output: str
    wall: float
    user: float
    system: float


def run_search(python: str, library: str, count: int) -> Run:
    # lifelib writes temporary files in the current folder.
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.txt")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        start = time.perf_counter()
        command = [python, str(SEARCH), library, str(count), str(results)]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        wall = time.perf_counter() - start
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return Run(results.read_text(), wall, after.ru_utime - before.ru_utime, after.ru_stime - before.ru_stime)


def main() -> int:
    parser = argparse.ArgumentParser(description="Time a collision search in hashland and in python-lifelib.")
    parser.add_argument("--lifelib-python", default=sys.executable, help="a Python that has python-lifelib")
    parser.add_argument("--count", type=int, default=10_000, help="how many collisions to run")
    parser.add_argument("--rounds", type=int, default=5, help="how many times to run each library")
    arguments = parser.parse_args()

    if not 1 <= arguments.count <= MAX_COUNT or arguments.rounds < 1:
        parser.error(f"--count must be from 1 to {MAX_COUNT}, and --rounds at least 1")
    pythons = {"hashland": sys.executable, "lifelib": arguments.lifelib_python}
    for library, python in pythons.items():
        run_search(python, library, 10)
    runs: dict[str, list[Run]] = {library: [] for library in pythons}
    for _ in range(arguments.rounds):
        for library, python in pythons.items():
            runs[library].append(run_search(python, library, arguments.count))

    outputs = {run.output for library_runs in runs.values() for run in library_runs}
    if len(outputs) != 1:
        print("The results differ.", file=sys.stderr)
        return 1
    print(f"Both libraries give the same results: {outputs.pop().splitlines()[-1]}.")
    print(f"{'median':10}{'hashland':>10}{'lifelib':>10}{'ratio':>8}")
    for clock in ("wall", "user", "system"):
        ours, theirs = (statistics.median(getattr(run, clock) for run in runs[library]) for library in pythons)
        ratio = f"{theirs / ours:.1f}" if ours else "-"
        print(f"{clock:10}{ours:>8.2f} s{theirs:>8.2f} s{ratio:>8}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
