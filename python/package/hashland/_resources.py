"""The memory and the threads that all patterns of the process share."""

from . import _native


def memory_limit() -> int:
    """The most bytes that patterns and HashLife's results may take. At first it is half of the machine's memory."""
    return _native.memory_limit()


def memory_used() -> int:
    """The bytes that patterns and HashLife's results take now."""
    return _native.memory_used()


def set_memory_limit(size: int) -> None:
    """Limits the bytes for patterns and HashLife's results. Work that needs more raises `MemoryError`.

    Patterns that exist already stay valid, and their memory is not counted against the new limit.
    """
    _native.set_memory_limit(max(size, 0))


def set_threads(count: int | None) -> None:
    """Limits the threads that one advance uses. With `None`, the default, it uses one for each core."""
    if count is not None and count < 1:
        raise ValueError("an advance needs at least 1 thread")
    _native.set_threads(count)
