"""Builds a pattern out of metapixels, runs it, and checks that it behaves as the small pattern does.

A metapixel, or unit cell, is a large pattern that acts as one cell. Give the files of one that is on and of one that
is off. The defaults of --size, --period and --delay are those of the OTCA metapixel.

    python metapixels.py glider --on on.rle --off off.rle --out metaglider.mc

Without files, it uses Fredkin's rule B1357/S1357, in which any pattern is a metapixel. There a cell lives if an odd
number of its neighbours did, so after 2^k generations each pattern has been replaced by eight copies, 2^k cells away.
Two copies in one place cancel out, and so the copies obey the same rule as single cells do.

    python metapixels.py glider --steps 4 --out metaglider.png
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import hashland
from hashland import Pattern, Rect

FREDKIN = "B1357/S1357"


@dataclass(frozen=True)
class Metapixel:
    on: Pattern
    off: Pattern
    size: int
    """The distance between two metapixels."""
    period: int
    """The generations that stand for one."""
    delay: int
    """The generations that it needs to start, before its first period."""

    def build(self, pattern: Pattern, area: Rect) -> Pattern:
        """A metapixel for each cell of an area."""
        live = pattern.crop(area)
        dead = live.fill(area) - live
        return self._places(live).convolve(self.on) | self._places(dead).convolve(self.off)

    def read(self, board: Pattern, area: Rect) -> set[tuple[int, int]]:
        """The cells of an area whose metapixels have a population nearer to that of `on` than to that of `off`."""
        live = set()
        for x, y in Pattern().fill(area):
            population = board.crop((x * self.size, y * self.size, self.size, self.size)).population
            if abs(population - self.on.population) < abs(population - self.off.population):
                live.add((x, y))
        return live

    def _places(self, cells: Pattern) -> Pattern:
        return Pattern.from_cells(((x * self.size, y * self.size) for x, y in cells), self.on.rule)


def fredkin_metapixel() -> Metapixel:
    """A disc in a square of 64 cells."""
    disc = [(32 + x, 32 + y) for x in range(-28, 29) for y in range(-28, 29) if x * x + y * y < 28 * 28]
    return Metapixel(on=Pattern.from_cells(disc, FREDKIN), off=Pattern(rule=FREDKIN), size=64, period=64, delay=0)


def load_metapixel(on_file: Path, off_file: Path, size: int, period: int, delay: int) -> Metapixel:
    """Centres the two on their square. They may be a little larger than it, as the OTCA metapixel is."""
    on, off = (hashland.load(file).centered().shift(size // 2, size // 2) for file in (on_file, off_file))
    return Metapixel(on, off, size, period, delay)


def area_of_run(pattern: Pattern, steps: int) -> Rect:
    """The area that a pattern's first generations cover, and one more cell all round."""
    envelope = pattern
    for step in range(1, steps + 1):
        envelope |= pattern[step]
    x, y, width, height = envelope.bounds or (0, 0, 0, 0)
    return Rect(x - 1, y - 1, width + 2, height + 2)


def main() -> int:
    parser = argparse.ArgumentParser(description="Build a pattern out of metapixels, and run it.")
    parser.add_argument("pattern", nargs="?", default="glider", help="a file, a built-in pattern's name, or RLE")
    parser.add_argument("--on", type=Path, help="the file of a metapixel that is on")
    parser.add_argument("--off", type=Path, help="the file of a metapixel that is off")
    parser.add_argument("--size", type=int, default=2048, help="the distance between two of those metapixels")
    parser.add_argument("--period", type=int, default=35328, help="the generations that stand for one in them")
    parser.add_argument("--delay", type=int, default=35328, help="the generations that they need to start")
    parser.add_argument("--steps", type=int, default=4, help="how many generations of the small pattern to run")
    parser.add_argument("--out", type=Path, help="where to save the result, as a pattern or a .png")
    arguments = parser.parse_args()
    if bool(arguments.on) != bool(arguments.off):
        parser.error("--on and --off go together")

    pattern = hashland.load(arguments.pattern) if Path(arguments.pattern).is_file() else Pattern(arguments.pattern)
    if arguments.on:
        metapixel = load_metapixel(arguments.on, arguments.off, arguments.size, arguments.period, arguments.delay)
    else:
        metapixel = fredkin_metapixel()
        pattern = pattern.with_rule(FREDKIN)
    area = area_of_run(pattern, arguments.steps)
    board = metapixel.build(pattern, area)
    print(f"{area.width} by {area.height} metapixels, with {board.population:,} cells")

    board = board[metapixel.delay]
    all_agree = True
    for step in range(1, arguments.steps + 1):
        board = board[metapixel.period]
        agrees = metapixel.read(board, area) == set(pattern[step])
        verdict = "shows" if agrees else "does NOT show"
        print(f"generation {board.generation:,} has {board.population:,} cells, and {verdict} generation {step}")
        all_agree &= agrees
    if arguments.out:
        board.save(arguments.out)
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
