"""The job that `compare_collisions.py` times. One function does it in either library, with the same calls.

    python collision_search.py hashland|lifelib COUNT RESULTS_FILE

Half of the collisions have two gliders, and half have three. No two are the same. Each runs for 512 generations. The
results give each one's population, and its apgcode if it has left a small still life or an oscillator of period 2.
"""

import itertools
import sys
from typing import Any

GLIDER = "bo$2bo$3o!"
GENERATIONS = 512
MAX_PRODUCT_POPULATION = 40
TURNS = ("rot90", "rot180", "rot270")

# A glider's turn, phase, lane, and distance from the origin.
Placement = tuple[str, int, int, int]


def placements(turn: str, distances: range) -> list[Placement]:
    return list(itertools.product([turn], range(4), range(-5, 6), distances))


def collisions(count: int) -> list[tuple[Placement, ...]]:
    """Gliders that fly towards the origin from different sides. The first flies south-east."""
    pairs = [
        (("identity", 0, 0, distance), second)
        for distance in range(8, 18)
        for turn in TURNS
        for second in placements(turn, range(distance - 2, distance + 3))
    ]
    sides = list(itertools.combinations([placements(turn, range(10, 15)) for turn in TURNS], 2))
    triples = []
    for number in range(count - count // 2):
        seconds, thirds = sides[number % len(sides)]
        # Multiplying by a prime spreads the collisions over all the combinations, and repeats none.
        second, third = divmod(number * 7919 % (len(seconds) * len(thirds)), len(thirds))
        triples.append((("identity", 0, 0, 12), seconds[second], thirds[third]))
    return [*pairs[: count // 2], *triples]


def search(glider: Any, count: int) -> list[str]:
    placed: dict[Placement, Any] = {}

    def place(placement: Placement) -> Any:
        if placement not in placed:
            turn, phase, lane, distance = placement
            placed[placement] = glider[phase].shift(lane - distance, -distance).transform(turn)
        return placed[placement]

    lines = []
    products = set()
    for first, *others in collisions(count):
        pattern = place(first)
        for placement in others:
            pattern = pattern | place(placement)
        result = pattern[GENERATIONS]
        population = result.population
        apgcode = ""
        if 0 < population <= MAX_PRODUCT_POPULATION and result[2] == result:
            apgcode = result.apgcode
            products.add(apgcode)
        lines.append(f"{population} {apgcode}")
    return [*lines, f"{count} collisions make {len(products)} different products"]


def main() -> None:
    library, count, results = sys.argv[1:]
    if library == "hashland":
        import hashland

        glider = hashland.Pattern(GLIDER)
    else:
        import lifelib

        # One layer is lifelib's fastest tree for a rule with two states.
        glider = lifelib.load_rules("b3s23").lifetree(n_layers=1).pattern(GLIDER)
    with open(results, "w") as file:
        file.write("\n".join(search(glider, int(count))))


if __name__ == "__main__":
    main()
