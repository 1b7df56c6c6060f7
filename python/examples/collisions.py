"""Finds glider syntheses: runs collisions of two and three gliders, and lists the objects that they make.

    python collisions.py --count 10000 --out syntheses

Each object is listed with the collision of the fewest gliders that makes it and nothing else.
"""

import argparse
import itertools
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hashland import Pattern

GENERATIONS = 512
DISTANCE = 12
TURNS = ("rot90", "rot180", "rot270")
# The common oscillators and spaceships all repeat within this many generations.
COMMON_PERIOD = 60


def incoming_gliders(glider: Pattern, turn: str) -> list[Pattern]:
    """Gliders that fly towards the origin from one side, on each nearby lane and at each nearby time."""
    return [
        glider[delay].shift(lane - DISTANCE - 3, -DISTANCE - 3).transform(turn)
        for lane in range(-7, 8)
        for delay in range(24)
    ]


def collisions(rule: str, seed: int) -> Iterator[list[Pattern]]:
    """Every collision of two gliders, and then random ones of three."""
    glider = Pattern("glider", rule)
    first = glider.shift(-DISTANCE, -DISTANCE)
    sides = [incoming_gliders(glider, turn) for turn in TURNS]
    # The third side is the mirror image of the first.
    for second in sides[0] + sides[1]:
        yield [first, second]
    generator = random.Random(seed)
    while True:
        yield [first, *(generator.choice(side) for side in generator.sample(sides, 2))]


def product_of(collision: Pattern) -> Pattern | None:
    """What a collision leaves, if that is a single object or a compact group of them."""
    result = collision[GENERATIONS]
    bounds = result.bounds
    if bounds is None or max(bounds.width, bounds.height) > 20:
        return None
    return result if result[COMMON_PERIOD].at_origin() == result.at_origin() else None


def main() -> None:
    parser = argparse.ArgumentParser(description="List the objects that collisions of two and three gliders make.")
    parser.add_argument("--count", type=int, default=10_000, help="how many collisions to run")
    parser.add_argument("--rule", default="B3/S23", help="a rule in which the glider flies")
    parser.add_argument("--seed", type=int, default=0, help="chooses the collisions of three gliders")
    parser.add_argument("--out", type=Path, help="a folder in which to save each synthesis as APGCODE.rle")
    arguments = parser.parse_args()

    counts: Counter[str] = Counter()
    syntheses: dict[str, tuple[int, Pattern]] = {}
    for gliders in itertools.islice(collisions(arguments.rule, arguments.seed), arguments.count):
        collision = gliders[0]
        for glider in gliders[1:]:
            collision |= glider
        product = product_of(collision)
        if product is not None and (apgcode := product.apgcode):
            counts[apgcode] += 1
            syntheses.setdefault(apgcode, (len(gliders), collision))

    print(f"{'found':>6} {'gliders':>7}  object")
    for apgcode, count in counts.most_common():
        cost, collision = syntheses[apgcode]
        census = collision.identify().census
        name = " + ".join(entry.name if entry.count == 1 else f"{entry.count} {entry.name}" for entry in census)
        print(f"{count:>6} {cost:>7}  {name} ({apgcode})")
        if arguments.out:
            arguments.out.mkdir(parents=True, exist_ok=True)
            collision.save(arguments.out / f"{apgcode}.rle", f"{cost} gliders make {name}.")


if __name__ == "__main__":
    main()
