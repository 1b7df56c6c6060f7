"""Golly's options and named colours. Most belong to parts of its window that hashland lacks, and are only remembered."""

from __future__ import annotations

from .cell_cache import call, call_changing_board

_KEPT_BY_HASHLAND = ("autofit", "drawingstate", "showgrid")

_SWITCHES_ON = "restoreview savexrle showboldlines showcellborders showeditbar showpopulation showprogress \
    showscrollbars showstatusbar showtoolbar switchlayers synccursors"
_SWITCHES_OFF = "fullscreen hyperspeed showallstates showexact showfiles showhashinfo showicons showlayerbar \
    showoverlay showpatterns showscripts showtimeline smartscale stacklayers swapcolors syncviews tilelayers"

# The lowest value, the highest and the first of each option that is no switch.
_NUMBERS = {
    "boldspacing": (2, 1000, 10),
    "maxdelay": (0, 5000, 2000),
    "mindelay": (0, 5000, 250),
    "opacity": (1, 100, 80),
    "showbuttons": (0, 4, 0),
}

_values = {
    **dict.fromkeys(_SWITCHES_ON.split(), 1),
    **dict.fromkeys(_SWITCHES_OFF.split(), 0),
    **{name: first for name, (_, _, first) in _NUMBERS.items()},
}

_colors = {"border": (128, 128, 128), "paste": (255, 0, 0), "select": (75, 175, 0)}

# Older names for the colours of states. The digit was that of a layer.
_STATE_COLORS = {"deadcells": 0, **{f"livecells{layer}": 1 for layer in range(10)}}


def get_option(name: str) -> int:
    if name in _KEPT_BY_HASHLAND:
        return int(call("getoption", name))
    if name == "hashing":
        return int(call("getalgo", None) not in ("QuickLife", "Larger than Life"))
    if name not in _values:
        raise RuntimeError(f"there is no option {name!r}")
    return _values[name]


def set_option(name: str, value: int) -> None:
    if name in _KEPT_BY_HASHLAND:
        call("setoption", name, value)
    elif name == "hashing":
        # Older scripts choose the algorithm in this way.
        if bool(value) != bool(get_option(name)):
            call_changing_board("setalgo", "HashLife" if value else "QuickLife")
    elif name in _NUMBERS:
        lowest, highest, _ = _NUMBERS[name]
        _values[name] = max(lowest, min(value, highest))
    else:
        _values[name] = int(value != 0)


def get_color(name: str) -> tuple[int, int, int]:
    if name in _colors:
        return _colors[name]
    if name in _STATE_COLORS:
        _, red, green, blue = call("getcolors", _STATE_COLORS[name])
        return red, green, blue
    if name in (call("getalgo", index) for index in range(call("numalgos"))):
        return (255, 255, 255)
    raise RuntimeError(f"there is no colour {name!r}")


def set_color(name: str, color: tuple[int, int, int]) -> None:
    if name in _STATE_COLORS:
        call("setcolors", [_STATE_COLORS[name], *color])
    else:
        _colors[name] = color
