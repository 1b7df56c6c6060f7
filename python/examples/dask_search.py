"""Spreads a soup search over a Dask cluster, by ranges of soups.

    python dask_search.py --soups 1e6 --out census.json
    python dask_search.py --soups 1e9 --scheduler tcp://HOST:8786 --out census.json

A range gives the same census wherever it runs, so Dask can simply run it again if its worker dies. The file is that
of `hashland search --out`. If it exists, its search goes on.
"""

import argparse
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import hashland
from distributed import Client, Future

# Enough work for each thread that none waits while an earlier range is being finished.
RANGES_PER_THREAD = 4


def search_range(soups: range, rule: str, symmetry: str, seed: str, max_generations: int) -> hashland.SoupCensus:
    """Runs on a worker. Dask keeps each of its threads busy, so a range takes only one."""
    return hashland.search(
        len(soups),
        start=soups.start,
        rule=rule,
        symmetry=symmetry,
        seed=seed,
        max_generations=max_generations,
        threads=1,
    )


def extend(client: Client, census: hashland.SoupCensus, soups: int, range_size: int) -> Iterator[hashland.SoupCensus]:
    """Adds soups to a census until it has so many, and yields it after each range."""
    settings = (str(census.rule), census.symmetry, census.seed, census.max_generations)
    end = census.soups.start + soups
    pending: deque[Future[hashland.SoupCensus]] = deque()
    for start in range(census.soups.stop, end, range_size):
        pending.append(client.submit(search_range, range(start, min(start + range_size, end)), *settings))
        # Workers may come and go.
        while len(pending) > RANGES_PER_THREAD * max(1, sum(client.nthreads().values())):
            census += pending.popleft().result()
            yield census
    while pending:
        census += pending.popleft().result()
        yield census


def whole_number(text: str) -> int:
    return int(float(text))


def main() -> None:
    parser = argparse.ArgumentParser(description="Search soups on a Dask cluster.")
    parser.add_argument("--soups", type=whole_number, required=True, help="how many soups the census is to have")
    parser.add_argument("--out", type=Path, required=True, help="the file of the census")
    parser.add_argument("--rule", help="[default: B3/S23]")
    parser.add_argument("--symmetry", help="[default: C1]")
    parser.add_argument("--seed", help="the text before each soup's number")
    parser.add_argument("--range-size", type=whole_number, default=100_000, help="the soups in one task")
    parser.add_argument("--scheduler", help="the address of a scheduler [default: a new cluster on this machine]")
    arguments = parser.parse_args()

    given = {name: value for name in ("rule", "symmetry", "seed") if (value := getattr(arguments, name)) is not None}
    census = wanted = hashland.search(0, **given)
    if arguments.out.exists():
        census = hashland.SoupCensus.load(arguments.out)
        if any(getattr(census, name) != getattr(wanted, name) for name in given):
            sys.exit(f"{arguments.out} holds another search.")

    client = Client(arguments.scheduler) if arguments.scheduler else Client(dashboard_address=None, host="127.0.0.1")
    with client:
        for latest in extend(client, census, arguments.soups, arguments.range_size):
            latest.save(arguments.out)
            print(f"{len(latest.soups):,} soups, {len(latest.objects):,} kinds of object", file=sys.stderr)


if __name__ == "__main__":
    main()
