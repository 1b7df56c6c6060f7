"""The work on cell lists that needs no board.

A list of even length holds x and y for cells in state 1. One of odd length holds x, y and a state for each cell, and
ends in an extra 0 if it would otherwise be even.
"""

from __future__ import annotations

import re

MAX_CELLS = 30_000_000

# The states that RLE writes as one letter.
_LETTERS = 24
_RUN = re.compile(r"(\d*)([p-y][A-X]|[A-Xbo.$])")
_HEADER_OR_COMMENT = re.compile(r"^[ \t]*(#.*$|x *= *\d+ *, *y *= *\d+( *, *rule *= *\S+)?|x[ \t]*=.*$)", re.MULTILINE)


def padded(triples: list[int]) -> list[int]:
    """Makes a multi-state list of x, y and state for each cell, in place."""
    if triples and len(triples) % 2 == 0:
        triples.append(0)
    return triples


def columns(cells: list[int]) -> tuple[list[int], list[int], list[int] | None]:
    """The x of each cell, the y of each, and the states if the list has them."""
    if len(cells) % 2 == 0:
        return cells[0::2], cells[1::2], None
    end = len(cells) - len(cells) % 3
    return cells[0:end:3], cells[1:end:3], cells[2:end:3]


def of_columns(xs: list[int], ys: list[int], states: list[int] | None) -> list[int]:
    stride = 2 if states is None else 3
    cells = [0] * (stride * len(xs))
    cells[0::stride] = xs
    cells[1::stride] = ys
    if states is None:
        return cells
    cells[2::3] = states
    return padded(cells)


def transform(cells: list[int], x0: int, y0: int, axx: int, axy: int, ayx: int, ayy: int) -> list[int]:
    xs, ys, states = columns(cells)
    new_xs = [x0 + x * axx + y * axy for x, y in zip(xs, ys)]
    new_ys = [y0 + x * ayx + y * ayy for x, y in zip(xs, ys)]
    return of_columns(new_xs, new_ys, states)


def join(first: list[int], second: list[int]) -> list[int]:
    if len(first) % 2 == 0 and len(second) % 2 == 0:
        return first + second
    triples: list[int] = []
    for cells in (first, second):
        xs, ys, states = columns(cells)
        triples += of_columns(xs, ys, states or [1] * len(xs))[: 3 * len(xs)]
    return padded(triples)


def parse(text: str) -> list[int]:
    """Reads RLE, or rows of dots and stars. Both start at the origin."""
    text = _HEADER_OR_COMMENT.sub("", text)
    return _parse_picture(text) if "*" in text.partition("!")[0] else _parse_rle(text)


def _parse_picture(text: str) -> list[int]:
    rows = [row for row in (re.sub(r"[^.*]", "", line) for line in text.splitlines()) if row]
    return [number for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "*" for number in (x, y)]


def _parse_rle(text: str) -> list[int]:
    body = "".join(text.partition("!")[0].split())
    xs: list[int] = []
    ys: list[int] = []
    states: list[int] = []
    x = y = 0
    for digits, tag in _RUN.findall(body):
        count = int(digits or 1)
        if tag == "$":
            x = 0
            y += count
            continue
        if tag not in "b.":
            if len(xs) + count > MAX_CELLS:
                raise RuntimeError(f"parse: a cell list holds at most {MAX_CELLS} cells")
            xs += range(x, x + count)
            ys += [y] * count
            states += [_state(tag)] * count
        x += count
    return of_columns(xs, ys, states if re.search(r"[A-X.]", body) else None)


def _state(tag: str) -> int:
    if tag == "o":
        return 1
    page = ord(tag[0]) - ord("o") if len(tag) == 2 else 0
    return page * _LETTERS + ord(tag[-1]) - ord("A") + 1
