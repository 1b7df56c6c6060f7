"""The answer of `Pattern.identify`, with the fields of `hashland identify --json`."""

from __future__ import annotations

import dataclasses
import json
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Kind: TypeAlias = Literal[
    "still-life", "oscillator", "spaceship", "gun", "puffer", "rake", "dies", "stabilizes", "unknown"
]


@dataclass(frozen=True)
class CensusObject:
    """The bounding box of one object, and the point of the compass that it moves towards, such as "NE"."""

    x: int
    y: int
    width: int
    height: int
    direction: str | None


@dataclass(frozen=True)
class CensusEntry:
    """All the objects of one kind. `name` is a description if the object has no common name."""

    name: str
    apgcode: str | None
    count: int
    objects: tuple[CensusObject, ...] = dataclasses.field(repr=False)


@dataclass(frozen=True)
class CellPeriod:
    """How many cells of an oscillator repeat with one period."""

    period: int
    cells: int


@dataclass(frozen=True, repr=False)
class Identity:
    """What a pattern is. A field that does not apply is `None`."""

    kind: Kind
    name: str | None
    period: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    generation: int | None
    """The first empty generation, or the first from which only periodic objects and escaping ships remain."""
    already: bool
    """Whether it was empty or stable from the start, so that `generation` is only an upper bound."""
    growth: Literal["linear", "quadratic"] | None
    reason: str | None
    """Why the kind is "unknown"."""
    apgcode: str | None
    mod: int | None
    min_population: int | None
    max_population: int | None
    heat: float | None
    volatility: float | None
    strict_volatility: float | None
    rotor: int | None
    stator: int | None
    cell_periods: tuple[CellPeriod, ...] | None
    min_rule: str | None
    max_rule: str | None
    min_isotropic_rule: str | None
    max_isotropic_rule: str | None
    census_generation: int | None
    """The generation at which the objects of the census are placed."""
    census: tuple[CensusEntry, ...]
    """What it is made of, settles into, or emits in a period. The commonest object is first."""

    def as_json(self) -> dict[str, Any]:
        """What `json.loads` gives for the output of `hashland identify --json`, where integers are strings."""
        return {name: _to_json(value) for name, value in vars(self).items()}

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None and value != ())
        return f"Identity({', '.join(shown)})"


_INTEGER_KEYS = frozenset(
    field.name
    for record in (CensusObject, CensusEntry, CellPeriod, Identity)
    for field in dataclasses.fields(record)
    if field.type in ("int", "int | None")
)


def _to_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return [{name: _to_json(field) for name, field in vars(record).items()} for record in value]
    return str(value) if type(value) is int else value


def _record_of(fields: dict[str, Any]) -> object:
    for key, value in fields.items():
        if isinstance(value, list):
            fields[key] = tuple(value)
        elif key in _INTEGER_KEYS and value is not None:
            fields[key] = int(value)
    if "kind" in fields:
        return Identity(**fields)
    if "objects" in fields:
        return CensusEntry(**fields)
    if "cells" in fields:
        return CellPeriod(**fields)
    return CensusObject(**fields)


def parse_identity(text: str) -> Identity:
    identity: Identity = json.loads(text, object_hook=_record_of)
    return identity
