"""Times a census of Life's soups in `hashland search` and in python-lifelib, each on one core.

    python benches/compare_soups.py --hashland ../target/release/hashland

Run it with a Python that has python-lifelib. lifelib's time leaves out its import and the compiling of its rule.
hashland's is that of the whole command. The two censuses must nearly agree. They differ a little, because the script
for lifelib separates objects by one phase only.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import lifelib

Cell = tuple[int, int]
SEED = "bench_"
# One leap is faster in lifelib than watching for the end. Few soups last longer, and their objects may be miscounted.
GENERATIONS = 2**15


def pieces(cells: Iterable[Cell], distance: int) -> Iterator[list[Cell]]:
    """The groups of cells that are connected at a distance. This is faster than lifelib's own `components`."""
    offsets = [(dx, dy) for dx in range(-distance, distance + 1) for dy in range(-distance, distance + 1)]
    left = set(cells)
    while left:
        piece = [left.pop()]
        for x, y in piece:
            for dx, dy in offsets:
                if (x + dx, y + dy) in left:
                    left.remove((x + dx, y + dy))
                    piece.append((x + dx, y + dy))
        yield piece


class LifelibCensus:
    def __init__(self) -> None:
        self.tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=1000)
        self.known: dict[frozenset[Cell], list[str]] = {}
        self.counts: Counter[str] = Counter()

    def pattern(self, cells: Iterable[Cell]) -> Any:
        pattern = self.tree.pattern()
        for cell in cells:
            pattern[cell] = 1
        return pattern

    def apgcodes(self, cells: list[Cell]) -> list[str]:
        """The objects of a cluster. Its islands are counted apart if each runs alone as it does in the whole."""
        left, top = min(cells)
        shape = frozenset((x - left, y - top) for x, y in cells)
        if shape not in self.known:
            whole = self.pattern(shape)
            islands = [self.pattern(piece) for piece in pieces(shape, 1)]
            are_apart = all(self.union(island[step] for island in islands) == whole[step] for step in range(1, 5))
            parts = islands if are_apart else [whole]
            self.known[shape] = [
                part.oscar(maxexp=8, verbose=False, return_apgcode=True).get("apgcode") for part in parts
            ]
        return self.known[shape]

    def union(self, patterns: Iterable[Any]) -> Any:
        union = self.tree.pattern()
        for pattern in patterns:
            union |= pattern
        return union

    def add_soup(self, number: int) -> None:
        ash = self.tree.hashsoup("b3s23", "C1", f"{SEED}{number}")[GENERATIONS]
        for cluster in pieces(map(tuple, ash.coords().tolist()), 2):
            self.counts.update(self.apgcodes(cluster))


def main() -> int:
    parser = argparse.ArgumentParser(description="Time a soup census in hashland and in python-lifelib.")
    parser.add_argument("--hashland", default="hashland", help="the command")
    parser.add_argument("--soups", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    command = [arguments.hashland, "search", f"--soups={arguments.soups}", f"--seed={SEED}", "--threads=1", "--json"]
    ratios = []
    for _ in range(arguments.rounds):
        start = time.perf_counter()
        report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        ours = time.perf_counter() - start
        census = LifelibCensus()
        start = time.perf_counter()
        for number in range(arguments.soups):
            census.add_soup(number)
        theirs = time.perf_counter() - start
        ratios.append(theirs / ours)
        print(f"soups a second: hashland {arguments.soups / ours:,.0f}, lifelib {arguments.soups / theirs:,.0f}")

    counts = Counter({row["apgcode"]: int(row["count"]) for row in report["objects"]})
    differing = ((counts - census.counts) + (census.counts - counts)).total()
    print(
        f"median ratio {statistics.median(ratios):.1f}; the censuses differ in {differing} of {counts.total()} objects"
    )
    return 0 if differing < counts.total() / 200 else 1


if __name__ == "__main__":
    sys.exit(main())
