"""Conway's Life and its relatives as immutable patterns, on a fast HashLife engine.

>>> import hashland
>>> glider = hashland.Pattern("bo$2bo$3o!")
>>> glider[4] == glider.shift(1, 1)
True
>>> hashland.Pattern("R-pentomino")[2**100].population
116

The strategy game is in `hashland.game`.
"""

import os
from typing import TYPE_CHECKING

from . import _native
from ._native import TooLargeError
from ._pattern import Pattern, library, load
from ._picture import Picture
from ._rect import Rect
from ._resources import memory_limit, memory_used, set_memory_limit, set_threads
from ._rule import Rule

if TYPE_CHECKING:
    from ._identity import CellPeriod, CensusEntry, CensusObject, Identity
    from ._soup_search import ObjectCount, SoupCensus, search
else:

    def __getattr__(name: str) -> object:
        # These need `dataclasses` and `json`, which take longer to import than all the rest.
        if name not in __all__:
            raise AttributeError(f"module 'hashland' has no attribute {name!r}")
        from . import _identity, _soup_search

        return getattr(_soup_search if hasattr(_soup_search, name) else _identity, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "CellPeriod",
    "CensusEntry",
    "CensusObject",
    "Identity",
    "ObjectCount",
    "Pattern",
    "Picture",
    "Rect",
    "Rule",
    "SoupCensus",
    "TooLargeError",
    "library",
    "load",
    "memory_limit",
    "memory_used",
    "search",
    "set_memory_limit",
    "set_threads",
]
__version__: str = _native.VERSION

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )
