"""Plots a pattern's population against time. It needs matplotlib.

python population.py acorn --generations 6000
python population.py metacatacryst --generations 1e10 --log --out growth.png
"""

import argparse
from decimal import Decimal
from pathlib import Path

import hashland
import matplotlib.pyplot as plt
from hashland import Pattern


def even_times(last: int, samples: int) -> list[int]:
    return sorted({last * sample // samples for sample in range(samples + 1)})


def logarithmic_times(last: int) -> list[int]:
    """Four times for each doubling. HashLife is quickest for steps that are powers of two."""
    times = {(factor << exponent) // 4 for exponent in range(last.bit_length()) for factor in (4, 5, 6, 7)}
    return sorted(time for time in times | {last} if time <= last)


def populations(pattern: Pattern, times: list[int]) -> list[int]:
    found = []
    now = 0
    for time in times:
        pattern = pattern[time - now]
        now = time
        found.append(pattern.population)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description="Plot a pattern's population against time.")
    parser.add_argument("pattern", nargs="?", default="acorn", help="a file, a built-in pattern's name, or RLE")
    parser.add_argument("--generations", type=Decimal, default=6000, help="how far to run, such as 6000 or 1e12")
    parser.add_argument("--samples", type=int, default=2000, help="the most points on an even axis")
    parser.add_argument("--log", action="store_true", help="use logarithmic axes")
    parser.add_argument("--out", type=Path, help="save the plot there, and open no window")
    arguments = parser.parse_args()
    last = int(arguments.generations)
    if last < 1 or arguments.samples < 1:
        parser.error("--generations and --samples must be at least 1")

    pattern = hashland.load(arguments.pattern) if Path(arguments.pattern).is_file() else Pattern(arguments.pattern)
    times = logarithmic_times(last) if arguments.log else even_times(last, arguments.samples)
    counts = populations(pattern, times)
    peak = max(counts)
    print(f"The highest sample is {peak:,} cells, in generation {times[counts.index(peak)]:,}.")

    figure, axes = plt.subplots(figsize=(9, 4.5), layout="constrained")
    # NumPy's integers end at 64 bits.
    axes.plot([float(time) for time in times], [float(count) for count in counts], linewidth=1)
    axes.set(title=f"{arguments.pattern} under {pattern.rule}", xlabel="Generation", ylabel="Population")
    if arguments.log:
        axes.set(xscale="log", yscale="log")
    if arguments.out:
        figure.savefig(arguments.out, dpi=150)
    else:
        plt.show()


if __name__ == "__main__":
    main()
