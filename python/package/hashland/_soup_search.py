"""Running random soups, and counting the objects that they leave."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import final

from . import _native
from ._pattern import Pattern, wrap_board
from ._rule import Rule, StrPath


@dataclass(frozen=True)
class ObjectCount:
    """How often the soups left one object. `sample` is the number of the first soup that left one."""

    apgcode: str
    name: str
    count: int
    sample: int


@final
@dataclass(frozen=True, init=False, eq=False, repr=False)
class SoupCensus:
    """What a range of soups leaves. `search` makes one, and `a + b` adds two whose ranges follow each other."""

    rule: Rule
    symmetry: str
    seed: str
    max_generations: int
    soups: range
    """The numbers of the soups that were run."""
    objects: tuple[ObjectCount, ...]
    """Commonest first."""
    unsettled: int
    """How many soups were set aside because they did not settle."""
    unsettled_samples: tuple[int, ...]
    """The numbers of the first thousand of those."""
    _census: _native.SoupCensus

    def __init__(self, native: _native.SoupCensus) -> None:
        report = json.loads(native.to_json())
        start = int(report["from"])
        rows = report["objects"]
        # A frozen class cannot assign to its own fields.
        vars(self).update(
            _census=native,
            rule=Rule(report["rule"]),
            symmetry=report["symmetry"],
            seed=report["seed"],
            max_generations=int(report["max_generations"]),
            soups=range(start, start + int(report["soups"])),
            objects=tuple(
                ObjectCount(row["apgcode"], row["name"], int(row["count"]), int(row["sample"])) for row in rows
            ),
            unsettled=int(report["unsettled"]),
            unsettled_samples=tuple(map(int, report["unsettled_samples"])),
        )

    @staticmethod
    def load(path: StrPath) -> SoupCensus:
        """Reads the file of `save`, or that of `hashland search --out`."""
        return SoupCensus(_native.SoupCensus.load(path))

    @staticmethod
    def from_json(text: str) -> SoupCensus:
        """Reads the text of `to_json`."""
        return SoupCensus(_native.SoupCensus.from_json(text))

    def save(self, path: StrPath) -> None:
        """Saves the JSON. The file is replaced whole or not at all."""
        self._census.save(path)

    def to_json(self) -> str:
        """The text that `hashland search --json` prints."""
        return self._census.to_json()

    def soup(self, number: int) -> Pattern:
        """The soup with a number, such as an object's `sample`."""
        return wrap_board(self._census.soup(number))

    def extended(self, soups: int, *, threads: int | None = None) -> SoupCensus:
        """This census, after so many further soups."""
        return SoupCensus(self._census.extended(soups, threads))

    def __add__(self, other: SoupCensus) -> SoupCensus:
        if not isinstance(other, SoupCensus):
            return NotImplemented
        return SoupCensus(self._census.followed_by(other._census))

    def __eq__(self, other: object) -> bool:
        return self._census == other._census if isinstance(other, SoupCensus) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.rule, self.symmetry, self.seed, self.soups))

    def __reduce__(self) -> tuple[Callable[[str], SoupCensus], tuple[str]]:
        return SoupCensus.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        return f"<SoupCensus of {len(self.soups)} {self.symmetry} soups under {self.rule}: {len(self.objects)} kinds>"


def search(
    soups: int,
    *,
    rule: StrPath = "B3/S23",
    symmetry: str = "C1",
    seed: str | None = None,
    start: int = 0,
    max_generations: int | None = None,
    threads: int | None = None,
) -> SoupCensus:
    """Runs the soups from number `start` on, as `hashland search` does and with its defaults."""
    empty = _native.SoupCensus.empty(Rule(rule)._rule, symmetry, seed, start, max_generations)
    return SoupCensus(empty).extended(soups, threads=threads)
