"""Boards from text and files."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable

from . import _native
from ._native import Board
from ._rule import Rule, StrPath, rule_folders, rule_for_reading

# The stack is the user's code, then the public function, then one of this module, and then `_warned`.
_USER_STACK_LEVEL = 4
_MAX_NAME_LENGTH = 80


def read_text(text: str, rule: StrPath | None) -> Board:
    """The board of a built-in pattern's name, an apgcode, or the text of any format."""
    if not isinstance(text, str):
        raise TypeError(f"a pattern is made from text, not from {type(text).__name__}; see from_cells and load")
    if not text.strip():
        return empty_board("B3/S23" if rule is None else rule)
    may_be_a_name = len(text) <= _MAX_NAME_LENGTH and not any(letter in text.strip() for letter in "!$\n")
    built_in = _native.library_text(text) if may_be_a_name else None
    native_rule = None if rule is None else Rule(rule)._rule
    try:
        reading = _native.parse(built_in or text, native_rule, rule_folders(()))
    except ValueError as error:
        if not may_be_a_name or built_in or _native.is_apgcode(text):
            raise
        raise ValueError(_unknown_name(text)) from error
    return _warned(*reading)


def read_file(path: StrPath, rule: StrPath | None, rule_dirs: Iterable[StrPath], entry: str | None) -> Board:
    return _warned(*_native.load(path, rule_for_reading(rule), rule_folders(rule_dirs), entry))


def empty_board(rule: StrPath) -> Board:
    return Board.empty(Rule(rule)._rule)


def _warned(board: Board, messages: list[str]) -> Board:
    for message in messages:
        warnings.warn(message, stacklevel=_USER_STACK_LEVEL)
    return board


def _unknown_name(text: str) -> str:
    import difflib

    message = f"{text!r} is no built-in pattern, no apgcode and no pattern's text"
    if os.path.splitext(text)[1] or os.path.isfile(text):
        return f"{message}; use hashland.load for a file"
    names = {name.lower(): name for name in _native.library_names()}
    similar = difflib.get_close_matches(text.lower(), names, n=1)
    return f"{message}; did you mean {names[similar[0]]!r}?" if similar else message
