"""Golly's scripting calls, for hashland. docs/scripting/golly.md describes them.

Each function puts its arguments in the form that src/call.rs expects. A call that fails raises RuntimeError.
"""

from __future__ import annotations

import os as _os
import re as _re
import sys as _sys

from _hashland import cell_cache as _cache
from _hashland import cell_lists as _lists
from _hashland import options as _options
from _hashland.cell_cache import call as _call
from _hashland.cell_cache import call_changing_board as _call_changing_board
from _hashland.cell_cache import call_changing_cells as _call_changing_cells

# Many scripts catch every exception, and so the one that exit raises. Its message is still shown at the end.
_exit_message: str | None = None

# This keeps the names of types out of "from golly import *".
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import NoReturn, SupportsInt

    Numbers = Iterable[SupportsInt]
    Path = str | _os.PathLike[str]
del TYPE_CHECKING, annotations


def __getattr__(name: str) -> NoReturn:
    if name in ("overlay", "ovtable"):
        raise AttributeError(f"golly.{name} is missing: hashland does not have Golly's overlay")
    raise AttributeError(f"golly.{name} is missing: hashland has no such call")


def _ints(numbers: Numbers) -> list[int]:
    if isinstance(numbers, str):
        raise TypeError("expected a list of integers, not a string")
    return list(map(int, numbers))


def _path(path: Path) -> str:
    return _os.path.abspath(path)


def _one_of(call: str, number: int, names: tuple[str, str]) -> str:
    if number not in (0, 1):
        raise RuntimeError(f"{call}: expected 0 ({names[0]}) or 1 ({names[1]}), not {number!r}")
    return names[int(number)]


def _grouped(digits: str, separator: str) -> str:
    """Puts a separator between groups of three digits."""
    if separator in ("", "\0"):
        return digits
    return _re.sub(r"(?<=\d)(?=(\d{3})+$)", lambda _: separator[0], digits)


def _number(call: str, text: str | int) -> int:
    """Reads a number with a sign and any punctuation."""
    text = str(text).strip()
    digits = _re.sub(r"\D", "", text)
    if not digits or any(character.isalpha() for character in text):
        raise RuntimeError(f"{call}: {text!r} is not a whole number")
    return -int(digits) if text.startswith("-") else int(digits)


# Files.


def open(filename: Path, remember: bool = False) -> None:
    """Replaces the current layer's pattern with a file's."""
    _call_changing_board("open", _path(filename))


def save(filename: Path, format: str, remember: bool = False) -> None:
    """Saves the pattern as "rle", "rle.gz", "mc" or "mc.gz"."""
    _call("save", _path(filename), format.lower(), bool(getoption("savexrle")))


def load(filename: Path) -> list[int]:
    """The cells of a file, with their top-left corner at the origin."""
    return list(_call("load", _path(filename)))


def store(cell_list: Numbers, filename: Path) -> None:
    """Saves cells as RLE."""
    _call("store", _ints(cell_list), _path(filename), bool(getoption("savexrle")))


def _ask_for_file(title: str, kind: str, filetypes: str, folder: str, name: str) -> str:
    patterns = ";".join(filetypes.split("|")[1::2] or [filetypes]).split(";")
    extensions = [pattern.strip().rpartition(".")[2] for pattern in patterns]
    if any("*" in extension or not extension for extension in extensions):
        extensions = []
    question = {"title": title, "kind": kind, "extensions": extensions, "folder": _path(folder), "name": name}
    return str(_call("ask", {"file": question}) or "")


def opendialog(
    title: str = "Choose a file",
    filetypes: str = "All files (*)|*",
    initialdir: str = "",
    initialfname: str = "",
    mustexist: bool = True,
) -> str:
    """Asks for a file, or for a folder if filetypes is "dir". Returns "" if the user cancels."""
    if filetypes == "dir":
        folder = _ask_for_file(title, "folder", "", initialdir, "")
        return _os.path.join(folder, "") if folder else ""
    return _ask_for_file(title, "existing" if mustexist else "any", filetypes, initialdir, initialfname)


def savedialog(
    title: str = "Save as",
    filetypes: str = "All files (*)|*",
    initialdir: str = "",
    initialfname: str = "",
    suppressprompt: bool = False,
) -> str:
    """Asks where to save. Returns "" if the user cancels."""
    return _ask_for_file(title, "any" if suppressprompt else "new", filetypes, initialdir, initialfname)


def getdir(dirname: str) -> str:
    """The folder "app", "data", "temp", "rules", "files" or "download", with a separator at its end."""
    return str(_call("getdir", dirname))


def setdir(dirname: str, dirpath: Path) -> None:
    """Changes the folder "rules", "files" or "download" until the script ends."""
    _call("setdir", dirname, _path(dirpath))


def appdir() -> str:
    """An older name for getdir("app")."""
    return getdir("app")


def datadir() -> str:
    """An older name for getdir("data")."""
    return getdir("data")


def getinfo() -> str:
    """The pattern's comments."""
    return str(_call("getinfo"))


def getpath() -> str:
    """The file that the pattern was opened from, or ""."""
    return str(_call("getpath"))


def new(title: str = "") -> None:
    """Empties the current layer. It keeps its name unless it is given one."""
    _call_changing_cells("new", str(title))


# Cells and cell lists.


def setcell(x: int, y: int, state: int) -> None:
    """Sets the state of a cell."""
    _cache.set_cell(int(x), int(y), int(state))


def getcell(x: int, y: int) -> int:
    """The state of a cell."""
    return _cache.get_cell(int(x), int(y))


def getcells(rect_list: Numbers) -> list[int]:
    """The live cells in a rectangle."""
    return list(_call("getcells", _ints(rect_list)))


def putcells(
    cell_list: Numbers,
    x0: int = 0,
    y0: int = 0,
    axx: int = 1,
    axy: int = 0,
    ayx: int = 0,
    ayy: int = 1,
    mode: str = "or",
) -> None:
    """Transforms cells and lays them on the board, in the mode "and", "copy", "not", "or" or "xor"."""
    _call_changing_cells("putcells", transform(cell_list, x0, y0, axx, axy, ayx, ayy), mode.lower())


def transform(
    cell_list: Numbers, x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1
) -> list[int]:
    """Takes each cell x, y to x0 + x*axx + y*axy, y0 + x*ayx + y*ayy."""
    return _lists.transform(_ints(cell_list), int(x0), int(y0), int(axx), int(axy), int(ayx), int(ayy))


def parse(string: str, x0: int = 0, y0: int = 0, axx: int = 1, axy: int = 0, ayx: int = 0, ayy: int = 1) -> list[int]:
    """The cells of RLE, or of rows of dots and stars, transformed."""
    return transform(_lists.parse(string), x0, y0, axx, axy, ayx, ayy)


def join(cell_list1: Numbers, cell_list2: Numbers) -> list[int]:
    """The cells of both lists. The result has states if either list has."""
    return _lists.join(_ints(cell_list1), _ints(cell_list2))


def evolve(cell_list: Numbers, numgens: int) -> list[int]:
    """What some cells become by themselves, under the current rule."""
    if numgens < 0:
        raise RuntimeError("evolve: the number of generations is negative")
    return list(_call("evolve", _ints(cell_list), str(int(numgens))))


def hash(rect_list: Numbers) -> int:
    """A number for the cells in a rectangle that does not depend on where the rectangle is."""
    return int(_call("hash", _ints(rect_list)))


def getrect() -> list[int]:
    """The rectangle around the live cells, or []."""
    return list(_call("getrect"))


def getpop(sepchar: str = "") -> str:
    """The number of live cells."""
    return _grouped(_call("getpop"), sepchar)


def empty() -> bool:
    """Whether no cell lives."""
    return bool(_call("empty"))


# The selection and the clipboard.


def select(rect_list: Numbers) -> None:
    """Selects a rectangle, or with [] nothing."""
    _call("select", _ints(rect_list))


def getselrect() -> list[int]:
    """The rectangle around the selection, or []."""
    return list(_call("getselrect"))


def shrink(remove_if_empty: bool = False) -> None:
    """Shrinks the selection to its live cells."""
    _call("shrink", bool(remove_if_empty))


def clear(where: int) -> None:
    """Clears inside (0) or outside (1) the selection."""
    _call_changing_cells("clear", _one_of("clear", where, ("inside", "outside")))


def randfill(percentage: int) -> None:
    """Replaces the selection with random cells."""
    _call_changing_cells("randfill", int(percentage))


def flip(direction: int) -> None:
    """Flips the selection left to right (0) or top to bottom (1)."""
    _call_changing_cells("flip", _one_of("flip", direction, ("x", "y")))


def rotate(direction: int) -> None:
    """Turns the selection a quarter clockwise (0) or anticlockwise (1)."""
    _call_changing_cells("rotate", _one_of("rotate", direction, ("clockwise", "anticlockwise")))


def advance(where: int, numgens: int) -> None:
    """Advances only the inside (0) or the outside (1) of the selection. The generation stays."""
    _call_changing_cells("advance", _one_of("advance", where, ("inside", "outside")), max(int(numgens), 0))


def cut() -> None:
    """Moves the selected cells to the clipboard."""
    _call_changing_cells("cut")


def copy() -> None:
    """Copies the selected cells to the clipboard."""
    _call("copy")


def paste(x: int, y: int, mode: str) -> None:
    """Pastes with the top-left corner at x, y, in the mode "and", "copy", "or" or "xor"."""
    _call_changing_board("paste", int(x), int(y), mode.lower())


def getclip() -> list[int]:
    """The width and the height of the clipboard's pattern, and then its cells."""
    return list(_call("getclip"))


def getclipstr() -> str:
    """The clipboard's text."""
    return str(_call("getclipstr"))


def setclipstr(string: str) -> None:
    """Puts text on the clipboard."""
    _call("setclipstr", str(string))


# Running and rules.


def run(numgens: int) -> None:
    """Advances the pattern."""
    _call_changing_cells("run", str(max(int(numgens), 0)))


def step() -> None:
    """Advances the pattern by getbase() ** getstep() generations."""
    _call_changing_cells("step")


def reset() -> None:
    """Goes back to the pattern, the rule and the view that the run began with."""
    _call_changing_board("reset")


def setstep(exp: int) -> None:
    """Sets the exponent of a step."""
    _call("setstep", int(exp))


def getstep() -> int:
    """The exponent of a step."""
    return int(_call("getstep"))


def setbase(base: int) -> None:
    """Sets the base of a step."""
    _call("setbase", int(base))


def getbase() -> int:
    """The base of a step."""
    return int(_call("getbase"))


def setgen(gen: str | int) -> None:
    """Renumbers the generation. A number with a sign counts from the present one."""
    number = _number("setgen", gen)
    if str(gen).strip()[0] in "+-":
        number = max(int(getgen()) + number, 0)
    _call("setgen", str(number))


def getgen(sepchar: str = "") -> str:
    """The generation."""
    return _grouped(_call("getgen"), sepchar)


def setrule(string: str) -> None:
    """Changes to a rule, given as a rulestring or by its name."""
    _call_changing_board("setrule", string)


def getrule() -> str:
    """The rule, in its usual spelling."""
    return str(_call("getrule"))


def numstates() -> int:
    """The number of the rule's states, with state 0."""
    return int(_call("numstates"))


def getwidth() -> int:
    """The width of the grid, or 0 if it has no end."""
    return int(_call("getwidth"))


def getheight() -> int:
    """The height of the grid, or 0 if it has no end."""
    return int(_call("getheight"))


def setalgo(string: str) -> None:
    """Changes to one of Golly's algorithms, and to its first rule if it cannot run the current one."""
    _call_changing_board("setalgo", string)


def getalgo(index: int | None = None) -> str:
    """The name of the current algorithm, or of the one at an index."""
    return str(_call("getalgo", index))


def numalgos() -> int:
    """The number of algorithms."""
    return int(_call("numalgos"))


# The view.


def setpos(x: str | int, y: str | int) -> None:
    """Puts a cell at the middle of the view."""
    _call("setpos", str(_number("setpos", x)), str(_number("setpos", y)))


def getpos(sepchar: str = "") -> tuple[str, str]:
    """The cell at the middle of the view."""
    x, y = _call("getpos")
    return _grouped(x, sepchar), _grouped(y, sepchar)


def setmag(mag: int) -> None:
    """Zooms so that a cell is 2 ** mag pixels wide."""
    _call("setmag", int(mag))


def getmag() -> int:
    """The zoom, as setmag takes it."""
    return int(_call("getmag"))


def fit() -> None:
    """Brings the whole pattern into view."""
    _call("fit")


def fitsel() -> None:
    """Brings the whole selection into view."""
    _call("fitsel")


def visrect(rect_list: Numbers) -> bool:
    """Whether all of a rectangle is in view."""
    return bool(_call("visrect", _ints(rect_list)))


def setview(wd: int, ht: int) -> None:
    """Sets the size of the view in pixels, if there is no window."""
    _call("setview", max(int(wd), 1), max(int(ht), 1))


def getview(index: int = -1) -> tuple[int, int]:
    """The size of the view in pixels."""
    width, height = _call("getview", None if index == -1 else int(index))
    return width, height


def update() -> None:
    """Shows the layers as they are now."""
    _call("update")


def autoupdate(flag: bool) -> None:
    """Sets whether every change is shown without a call to update."""
    _call("autoupdate", bool(flag))
    _cache.set_batching(not flag)


# Layers.


def addlayer() -> int:
    """Adds an empty layer after the current one, makes it current, and returns its index."""
    return int(_call_changing_board("addlayer"))


def clone() -> int:
    """As addlayer, for a layer that shares the current one's board and has its own view."""
    return int(_call_changing_board("clone"))


def duplicate() -> int:
    """As addlayer, for a copy of the current layer."""
    return int(_call_changing_board("duplicate"))


def dellayer() -> None:
    """Deletes the current layer."""
    _call_changing_board("dellayer")


def movelayer(fromindex: int, toindex: int) -> None:
    """Moves a layer, and makes it current."""
    _call_changing_board("movelayer", int(fromindex), int(toindex))


def setlayer(index: int) -> None:
    """Makes a layer current."""
    _call_changing_board("setlayer", int(index))


def getlayer() -> int:
    """The index of the current layer."""
    return int(_call("getlayer"))


def numlayers() -> int:
    """The number of layers."""
    return int(_call("numlayers"))


def maxlayers() -> int:
    """The most layers that there can be."""
    return int(_call("maxlayers"))


def setname(string: str, index: int | None = None) -> None:
    """Names the current layer, or the one at an index."""
    _call("setname", str(string), index)


def getname(index: int | None = None) -> str:
    """The name of the current layer, or of the one at an index."""
    return str(_call("getname", index))


def setcolors(color_list: Numbers) -> None:
    """Takes state, red, green and blue for any states, or two colours for a gradient, or [] for the usual colours."""
    _call("setcolors", _ints(color_list))


def getcolors(state: int = -1) -> list[int]:
    """State, red, green and blue, for one state or for all."""
    return list(_call("getcolors", int(state)))


# Options.


def setoption(name: str, value: int) -> int:
    """Sets an option, and returns its old value."""
    old = getoption(name)
    _options.set_option(name, int(value))
    return old


def getoption(name: str) -> int:
    """The value of an option."""
    return _options.get_option(name)


def setcolor(name: str, r: int, g: int, b: int) -> tuple[int, int, int]:
    """Sets a named colour, and returns its old value."""
    old = getcolor(name)
    _options.set_color(name, (int(r), int(g), int(b)))
    return old


def getcolor(name: str) -> tuple[int, int, int]:
    """The colour "border", "paste" or "select", or that of an algorithm."""
    return _options.get_color(name)


def setcursor(string: str | int) -> str:
    """Takes up a tool, and returns the old one. Older scripts give its index."""
    old = getcursor()
    names = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")
    if not isinstance(string, str) and not 0 <= string < len(names):
        raise RuntimeError(f"there is no cursor {string}")
    _call("setcursor", string if isinstance(string, str) else names[string])
    return old


def getcursor() -> str:
    """The tool in use."""
    return str(_call("getcursor"))


def os() -> str:
    """The system: "Windows", "Mac" or "Linux"."""
    return {"win32": "Windows", "darwin": "Mac"}.get(_sys.platform, "Linux")


def sound(command: str | None = None, soundfile: str = "", level: float = 1.0) -> int | str | None:
    """Plays nothing. With no arguments it returns 0, which means that there is no sound."""
    if command is None:
        return 0
    return "unknown" if command == "state" else None


# Messages, questions and events.


def show(message: object) -> None:
    """Shows a line of text in place of the last."""
    _call("show", str(message))


def error(message: object) -> None:
    """As show, for something that is wrong."""
    _call("error", str(message))


def _tell(message: object, is_warning: bool, can_cancel: bool) -> None:
    answer = _call("ask", {"note": {"text": str(message), "is_warning": is_warning, "can_cancel": can_cancel}})
    if answer is None and can_cancel:
        raise KeyboardInterrupt


def note(message: object, showCancel: bool = True) -> None:
    """Shows a message in a dialog. Cancelling it stops the script."""
    _tell(message, False, bool(showCancel))


def warn(message: object, showCancel: bool = True) -> None:
    """As note, for something that is wrong."""
    _tell(message, True, bool(showCancel))


def getstring(prompt: str, initial: str = "", title: str = "") -> str:
    """Asks for a line of text. Cancelling stops the script."""
    answer = _call("ask", {"text": {"title": str(title), "prompt": str(prompt), "initial": str(initial)}})
    if answer is None:
        raise KeyboardInterrupt
    return str(answer)


def query(query: str, message: str, labelYes: str = "Yes", labelNo: str = "No", labelCancel: str = "Cancel") -> str:
    """Offers two or three buttons, and returns the label of the one that was pressed."""
    labels = [labelYes, labelNo, labelCancel] if labelCancel else [labelYes, labelNo]
    answer = _call("ask", {"choice": {"title": str(query), "text": str(message), "labels": labels}})
    if answer is None and not labelCancel:
        raise KeyboardInterrupt
    return labelCancel if answer is None else str(answer)


def getevent(get: bool = True) -> str:
    """The next key or click, or "". From the first call until getevent(False), they go to the script."""
    return str(_call("getevent", bool(get)))


def doevent(event: str) -> None:
    """Hands an event back. It acts only if it changes the view."""
    _call("doevent", event)


def getkey() -> str:
    """An older form of getevent, which gives only the character of a key."""
    words = getevent().split()
    if len(words) != 3 or words[0] != "key":
        return ""
    name = words[1].upper() if len(words[1]) == 1 and "shift" in words[2] else words[1]
    return name if len(name) == 1 else {"space": " ", "return": "\r", "tab": "\t", "delete": "\b"}.get(name, "")


def dokey(key: str) -> None:
    """An older form of doevent, for a character from getkey."""
    doevent(f"key {key} none" if key.strip() else "")


def getxy() -> str:
    """The cell under the pointer, as "x y", or ""."""
    return str(_call("getxy"))


def check(flag: bool) -> None:
    """While this is False, a request to stop waits for a short time."""
    _call("check", bool(flag))


def exit(message: object = "") -> NoReturn:
    """Ends the script, and shows any message as an error."""
    global _exit_message
    _exit_message = str(message) if message else None
    raise SystemExit(_exit_message)
