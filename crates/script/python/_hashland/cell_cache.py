"""Makes getcell and setcell cheap, by reading blocks of cells and by sending changes in batches.

Every other call goes through query or call_changing_board, so hashland has all changes before it acts on that call.
"""

from __future__ import annotations

from typing import Any

from . import cell_lists, connection

# A block is 2 to this power cells wide.
_BLOCK_BITS = 5
# A script that reads only a few cells between changes to the board is better off without blocks.
_SINGLE_READS = 6
_MAX_BLOCKS = 4096
_MAX_UNSENT = 3 * 4096

# The x, y and state of each change that hashland has not been sent.
_unsent: list[int] = []
# The live cells of each block that has been read.
_blocks: dict[tuple[int, int], dict[tuple[int, int], int]] = {}
_single_reads = 0
# The left, right, top and bottom of the grid, and the number of states.
_limits: tuple[int, int, int, int, int] | None = None
_batches = True


def flush() -> None:
    """Sends the changes that are waiting."""
    global _unsent
    with connection.lock:
        if _unsent:
            changes, _unsent = _unsent, []
            connection.call("setcell", cell_lists.padded(changes))


def call(name: str, *arguments: object) -> Any:
    """Makes a call that leaves the cells, the rule and the current layer as they are."""
    if _unsent:
        flush()
    return connection.call(name, *arguments)


def call_changing_cells(name: str, *arguments: object) -> Any:
    """Makes a call that may change the cells, but neither the rule nor the current layer."""
    global _single_reads
    with connection.lock:
        _blocks.clear()
        _single_reads = 0
        return call(name, *arguments)


def call_changing_board(name: str, *arguments: object) -> Any:
    """Makes a call that may change anything."""
    global _limits
    with connection.lock:
        _limits = None
        return call_changing_cells(name, *arguments)


def set_batching(batches: bool) -> None:
    """Without batching, each change is sent at once."""
    global _batches
    _batches = batches


def _read_limits() -> tuple[int, int, int, int, int]:
    global _limits
    ((left, right), (top, bottom)), states = call("celllimits")
    _limits = (left, right, top, bottom, states)
    return _limits


def set_cell(x: int, y: int, state: int) -> None:
    with connection.lock:
        left, right, top, bottom, states = _limits or _read_limits()
        if not (left <= x <= right and top <= y <= bottom and 0 <= state < states):
            # Hashland says what is wrong.
            call("setcell", [x, y, state])
        _unsent.extend((x, y, state))
        block = _blocks.get((x >> _BLOCK_BITS, y >> _BLOCK_BITS))
        if block is not None:
            block[x, y] = state
        if len(_unsent) >= _MAX_UNSENT or not _batches:
            flush()
            # Sending changes never stops a script, and this call does.
            connection.call("doevent", "")


def get_cell(x: int, y: int) -> int:
    global _single_reads
    with connection.lock:
        place = (x >> _BLOCK_BITS, y >> _BLOCK_BITS)
        block = _blocks.get(place)
        if block is None and _single_reads < _SINGLE_READS:
            _single_reads += 1
            return int(call("getcell", x, y))
        left, right, top, bottom, _ = _limits or _read_limits()
        if not (left <= x <= right and top <= y <= bottom):
            # Hashland says what is wrong.
            call("getcell", x, y)
        if block is None:
            block = _read_block(place)
        return block.get((x, y), 0)


def _read_block(place: tuple[int, int]) -> dict[tuple[int, int], int]:
    if len(_blocks) == _MAX_BLOCKS:
        _blocks.clear()
    side = 1 << _BLOCK_BITS
    xs, ys, states = cell_lists.columns(call("getcells", [place[0] * side, place[1] * side, side, side]))
    _blocks[place] = dict(zip(zip(xs, ys), states or [1] * len(xs)))
    return _blocks[place]
