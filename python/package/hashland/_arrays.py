"""Boards to and from NumPy arrays. Importing NumPy is slow, so this module is imported only when it is needed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Board, TooLargeError
from ._rect import Rect

MAX_ARRAY_BYTES = 1 << 31
_CELLS_PER_READ = 1 << 16
# An entry of an array of Python integers takes a pointer and an object.
_BYTES_PER_PYTHON_INTEGER = 56
_INT64 = np.iinfo(np.int64)


def _check_size(size: int, what: str) -> None:
    if size > MAX_ARRAY_BYTES:
        raise TooLargeError(f"{what} would take more than 2 GiB as an array; slice the pattern first")


def _batches(board: Board) -> Iterator[NDArray[np.int64]]:
    reader = _native.CellReader(board)
    while data := reader.read_bytes(_CELLS_PER_READ):
        yield np.frombuffer(data, np.int64).reshape(-1, 3)


def _batches_of_any_size(board: Board) -> Iterator[NDArray[np.object_]]:
    reader = _native.CellReader(board)
    while cells := reader.read(_CELLS_PER_READ):
        yield np.array(cells, dtype=object)


def cell_list(board: Board, columns: int) -> NDArray[Any]:
    """A row of x and y for each live cell, and with three columns its state too."""
    population = board.population()
    x, y, width, height = board.bounds() or (0, 0, 0, 0)
    is_near = _INT64.min <= min(x, y) and max(x + width, y + height) - 1 <= _INT64.max
    _check_size(population * columns * (8 if is_near else _BYTES_PER_PYTHON_INTEGER), f"{population} cells")
    cells = np.empty((population, columns), np.int64 if is_near else object)
    filled = 0
    for batch in _batches(board) if is_near else _batches_of_any_size(board):
        cells[filled : filled + len(batch)] = batch[:, :columns]
        filled += len(batch)
    return cells


def state_grid(board: Board, area: Rect) -> NDArray[np.uint8]:
    """The state of each cell of an area, indexed by [y, x]."""
    inside = board.cropped(area)
    _check_size(max(area.width, 1) * max(area.height, 1), f"an area of {area.width} by {area.height} cells")
    # Only a far axis is moved, since along a bounded one cells could leave the grid.
    right = -area.x if abs(area.x) > _INT64.max // 2 else 0
    down = -area.y if abs(area.y) > _INT64.max // 2 else 0
    grid = np.zeros((area.height, area.width), np.uint8)
    for batch in _batches(inside.shifted(right, down)):
        grid[batch[:, 1] - (area.y + down), batch[:, 0] - (area.x + right)] = batch[:, 2]
    return grid


def paint_cell_list(board: Board, cells: NDArray[Any]) -> Board:
    """The board with cells set from rows of x and y, or of x, y and state. The array holds signed integers."""
    if cells.size == 0:
        return board
    if cells.ndim != 2 or cells.shape[1] not in (2, 3):
        raise ValueError(f"cells must have the shape (n, 2) or (n, 3), not {cells.shape}")
    rows = np.ones((len(cells), 3), np.int64)
    rows[:, : cells.shape[1]] = cells
    return _native.paint_bytes(board, rows.tobytes())


def paint_state_grid(board: Board, array: ArrayLike, x: int | None, y: int | None) -> Board:
    """The board with the live cells of an array that is indexed by [y, x], and whose first cell is at (x, y)."""
    grid = np.asarray(array)
    if grid.ndim != 2:
        raise ValueError(f"the array must have 2 dimensions, not {grid.ndim}")
    if grid.dtype.kind not in "biuf":
        raise TypeError(f"the array must hold numbers or booleans, not {grid.dtype}")
    with np.errstate(invalid="ignore"):
        states = grid.astype(np.uint8, copy=False)
    if not np.array_equal(states, grid):
        raise ValueError("the array must hold states, which are whole numbers from 0 to 255")
    return _native.paint_rows(board, states.tobytes(), grid.shape[1], x, y)
