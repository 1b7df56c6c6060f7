"""Rules, which are strings that also carry their definition."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable
from typing import TypeAlias

from . import _native

StrPath: TypeAlias = "str | os.PathLike[str]"


class Rule(str):
    """A rule. It is the string of its usual spelling, so `Rule("HighLife") == "B36/S23"`.

    `source` is a rulestring, a rule's name, the path of a `.rule` file, or the text of one. A name is looked for among
    the built-in rules, and then as `NAME.rule` in `rule_dirs`, the current folder, the user's rules folder and an
    installed Golly's. A rule keeps its table, so it needs no file once it is made, even in another process.
    """

    _rule: _native.Rule

    def __new__(cls, source: StrPath, *, rule_dirs: Iterable[StrPath] = ()) -> Rule:
        if isinstance(source, Rule):
            return source
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"a rule is given by a string or a path, not by {type(source).__name__}")
        if isinstance(source, str) and _is_rule_text(source):
            return wrap_rule(_native.Rule.parse_file(source.lstrip()))
        if isinstance(source, str) and not source.endswith(".rule"):
            return wrap_rule(_native.Rule.find(source, rule_folders(rule_dirs)))
        return wrap_rule(_native.Rule.read(source))

    @property
    def states(self) -> int:
        """How many states a cell can be in, with the dead one."""
        return self._rule.states()

    def on_grid(self, grid: str) -> Rule:
        """This rule on a grid in Golly's notation, such as "T64,64", or with "" on the plane."""
        name = self.partition(":")[0]
        return wrap_rule(self._rule.respelled(f"{name}:{grid}" if grid else name))

    def __reduce__(self) -> tuple[Callable[[str, str | None], Rule], tuple[str, str | None]]:
        return _unpickle_rule, (str(self), self._rule.table_text())


def _is_rule_text(text: str) -> bool:
    return "@RULE" in text


def wrap_rule(native: _native.Rule) -> Rule:
    rule = str.__new__(Rule, native.name())
    rule._rule = native
    return rule


def rule_folders(rule_dirs: Iterable[StrPath]) -> list[StrPath]:
    """The folders to search for `.rule` files before the usual ones."""
    if isinstance(rule_dirs, str | os.PathLike):
        return [rule_dirs, os.curdir]
    return [*rule_dirs, os.curdir]


def rule_for_reading(rule: StrPath | None) -> _native.Rule | str | None:
    """A name stays a name, because the file that is read may define it."""
    if rule is None:
        return None
    if type(rule) is str and not _is_rule_text(rule) and not rule.endswith(".rule"):
        return rule
    return Rule(rule)._rule


# A worker process may be sent thousands of patterns under one rule, and a table is slow to build.
@functools.lru_cache(maxsize=16)
def _unpickle_rule(name: str, table_text: str | None) -> Rule:
    if table_text is None:
        return Rule(name)
    return wrap_rule(_native.Rule.parse_file(table_text).respelled(name))
