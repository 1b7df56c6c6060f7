"""Rectangles of cells."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle, given by its top-left cell and its size. x grows to the right, and y downwards."""

    x: int
    y: int
    width: int
    height: int
