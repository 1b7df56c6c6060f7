"""The parts of Golly's glife package that scripts commonly use. An installed Golly's own package is preferred."""

from __future__ import annotations

import re
import sys as sys
import time as time
from typing import TYPE_CHECKING

import golly as golly
from _hashland.cell_lists import columns

if TYPE_CHECKING:
    from collections.abc import Iterable

    Matrix = tuple[int, int, int, int]
    Placement = tuple[int, int, Matrix]
    _List = list[int]
else:
    _List = list

# Arguments of clear and advance, of flip, and of rotate.
inside, outside = 0, 1
left_right, top_bottom, up_down = 0, 1, 1
clockwise, anticlockwise = 0, 1

# Arguments of setcursor.
draw, pick, select, move, zoomin, zoomout = "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"

# The symmetries of the square, as the axx, axy, ayx and ayy of transform.
identity = (1, 0, 0, 1)
flip = (-1, 0, 0, -1)
flip_x = (-1, 0, 0, 1)
flip_y = (1, 0, 0, -1)
swap_xy = (0, 1, 1, 0)
swap_xy_flip = (0, -1, -1, 0)
rcw = (0, -1, 1, 0)
rccw = (0, 1, -1, 0)


class rect(_List):
    """A rectangle list, with names for its sides unless it is empty."""

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        super().__init__(numbers)
        self.empty = not self
        if self.empty:
            return
        if len(self) != 4 or min(self[2:]) < 1:
            raise ValueError("a rect must be [] or [x, y, width, height], with a width and a height of at least 1")
        self.x, self.y, self.wd, self.ht = self
        self.left, self.top, self.width, self.height = self
        self.right = self.left + self.width - 1
        self.bottom = self.top + self.height - 1

    def visible(self) -> bool:
        """Whether all of it is in view."""
        return golly.visrect([self.x, self.y, self.wd, self.ht])


class pattern(_List):
    """A cell list. p + q joins two, p(x, y, A) transforms one, and p[n] is what it becomes in n generations."""

    def __init__(self, cells: str | Iterable[int] = (), x0: int = 0, y0: int = 0, A: Matrix = identity) -> None:
        super().__init__(golly.transform(golly.parse(cells) if isinstance(cells, str) else cells, x0, y0, *A))

    def __add__(self, other: Iterable[int]) -> pattern:  # type: ignore[override]
        return pattern(golly.join(self, other))

    def __iadd__(self, other: Iterable[int]) -> pattern:  # type: ignore[override]  # noqa: PYI034
        self[:] = golly.join(self, other)
        return self

    def __getitem__(self, generations: int | slice) -> list[int]:  # type: ignore[override]
        if isinstance(generations, slice):
            return super().__getitem__(generations)
        return self.evolve(generations)

    def __call__(self, x: int, y: int, A: Matrix = identity) -> pattern:
        return pattern(self, x, y, A)

    def translate(self, x: int, y: int) -> pattern:
        return self(x, y)

    def apply(self, A: Matrix) -> pattern:
        return self(0, 0, A)

    def evolve(self, generations: int) -> pattern:
        return pattern(golly.evolve(self, generations))

    def put(self, x: int = 0, y: int = 0, A: Matrix = identity) -> None:
        """Adds the cells to the board."""
        golly.putcells(self, x, y, *A)

    def display(self, title: str = "untitled", x: int = 0, y: int = 0, A: Matrix = identity) -> None:
        """Replaces the board with the cells, and brings them into view."""
        golly.new(title)
        self.put(x, y, A)
        golly.fit()
        golly.setcursor(zoomin)

    def save(self, filename: str, description: str | None = None) -> None:
        """Saves the cells as RLE, without the description."""
        golly.store(self, filename)


def load(filename: str) -> pattern:
    return pattern(golly.load(filename))


def rule(name: str = "B3/S23") -> None:
    golly.setrule(name)


def description(text: str) -> None:
    """Prints text as the comments of an RLE file."""
    for line in text.splitlines():
        print("#D", line)


def compose(first: Placement, second: Placement) -> Placement:
    """The x, y and matrix that have the effect of one such triple and then another."""
    x, y, (axx, axy, ayx, ayy) = first
    x0, y0, matrix = second
    x, y = golly.transform([x, y], x0, y0, *matrix)
    axx, ayx, axy, ayy = golly.transform([axx, ayx, axy, ayy], 0, 0, *matrix)
    return x, y, (axx, axy, ayx, ayy)


def getminbox(cells: Iterable[int]) -> rect:
    """The smallest rectangle around some cells."""
    xs, ys, _ = columns(list(cells))
    if not xs:
        return rect()
    return rect([min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1])


def validint(text: str) -> bool:
    """Whether text is a whole number, which may have a sign and commas."""
    return re.fullmatch(r"[+-]?,*[0-9][0-9,]*", text) is not None


def getposint() -> tuple[int, int]:
    """The cell at the middle of the view."""
    x, y = golly.getpos()
    return int(x), int(y)


def setposint(x: int, y: int) -> None:
    """Puts a cell at the middle of the view."""
    golly.setpos(str(x), str(y))


def getstring(prompt: str) -> str:
    """An older form of golly.getstring."""
    return golly.getstring(prompt)
