"""The `Pattern` class."""

from __future__ import annotations

import operator
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal, SupportsIndex, TypeAlias, final, overload

from . import _native, _reading
from ._native import Board, TooLargeError
from ._picture import Picture
from ._rect import Rect
from ._rule import Rule, StrPath, wrap_rule

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from ._identity import Identity

Area: TypeAlias = tuple[int, int, int, int]
Cells: TypeAlias = "Iterable[Sequence[int]] | NDArray[Any]"
TextFormat: TypeAlias = Literal["rle", "mc", "cells", "life", "lif"]
Theme: TypeAlias = Literal["dark", "light"]

_CELLS_PER_ITERATION = 1024


@final
class Pattern:
    """Cells under a rule, as an immutable value.

    `text` is RLE or any other format's text, an apgcode, or the name of a built-in pattern. `rule` replaces the text's
    own rule, and without either the rule is Life.

    | Expression | Gives |
    | --- | --- |
    | `pattern[n]` | the pattern n generations later |
    | `pattern[x, y]` | the state of a cell |
    | `pattern[x0:x1, y0:y1]` | the cells in a rectangle, where they are |
    | `a | b`, `a & b`, `a ^ b`, `a - b`, `a <= b` | what they do for sets |
    | `len(pattern)`, `(x, y) in pattern`, `for x, y in pattern` | the live cells |

    Patterns are equal if they have the same cells in the same places, and the same future.
    """

    __slots__ = ("__weakref__", "_board")
    _board: Board
    # Without this, NumPy would turn a pattern into an array to compare it with one of its numbers.
    __array_ufunc__ = None

    TRANSFORMS: ClassVar[tuple[str, ...]] = (
        "identity",
        "rot90",
        "rot180",
        "rot270",
        "flip_x",
        "flip_y",
        "swap_xy",
        "swap_xy_flip",
    )
    """The eight names for `transform`."""

    # Making patterns

    def __new__(cls, text: str = "", rule: StrPath | None = None) -> Pattern:
        return wrap_board(_reading.read_text(text, rule))

    @staticmethod
    def from_cells(cells: Cells, rule: StrPath = "B3/S23") -> Pattern:
        """The pattern of some (x, y) or (x, y, state), which may be the rows of a NumPy array."""
        return wrap_board(_reading.empty_board(rule)).with_cells(cells)

    @staticmethod
    def from_array(
        array: ArrayLike, rule: StrPath = "B3/S23", *, x: int | None = None, y: int | None = None
    ) -> Pattern:
        """The pattern of an array of states that is indexed by [row, column].

        Its first cell is put at (x, y). By default that is the origin, and on a bounded grid the array is centred.
        """
        from . import _arrays

        return wrap_board(_arrays.paint_state_grid(_reading.empty_board(rule), array, x, y))

    @staticmethod
    def random(
        width: int, height: int, density: float = 0.5, *, seed: int | None = None, rule: StrPath = "B3/S23"
    ) -> Pattern:
        """A rectangle of random cells. The density is a whole percent, and equal seeds give equal cells."""
        if not 0 <= density <= 1 or abs(100 * density - round(100 * density)) > 1e-6:
            raise ValueError("the density must be from 0 to 1, in steps of 0.01; for any other, use from_array")
        if seed is None:
            seed = int.from_bytes(os.urandom(8), "little")
        empty = _reading.empty_board(rule).with_seed(seed)
        return wrap_board(_native.soup(empty, width, height, round(100 * density)))

    # Properties

    @property
    def rule(self) -> Rule:
        """The rule, which is a string such as "B3/S23"."""
        return wrap_rule(self._board.rule())

    @property
    def generation(self) -> int:
        """The generation that its file gave, plus those that it has advanced. A set operation starts again from 0."""
        return self._board.generation()

    @property
    def seed(self) -> int:
        """The random seed, for rules with chances such as B3(90)/S23."""
        return self._board.seed()

    @property
    def population(self) -> int:
        """How many cells are in any state but 0."""
        return self._board.population()

    @property
    def counts(self) -> dict[int, int]:
        """How many cells are in each live state that occurs."""
        return dict(self._board.counts())

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle around the live cells, or `None` if there are none."""
        area = self._board.bounds()
        return None if area is None else Rect(*area)

    @property
    def digest(self) -> str:
        """A fingerprint of the cells and their places, as `hashland run --json` gives it. It is the same everywhere."""
        return self._board.digest()

    # Time

    def advance(self, generations: SupportsIndex = 1) -> Pattern:
        """The pattern some generations later, or with a negative number earlier. `pattern[n]` is the same.

        Only what repeats can go back: a still life, an oscillator, a spaceship, or a set of them that are apart.
        """
        count = operator.index(generations)
        if count >= 0:
            return wrap_board(self._board.advanced(count))
        earlier = _native.predecessor(self._board, -count)
        if earlier is None:
            raise ValueError(
                f"the pattern's past cannot be told {-count} generations back; only still lifes, oscillators and "
                "spaceships that would not have met can go back"
            )
        return wrap_board(earlier)

    @overload
    def __getitem__(self, key: SupportsIndex) -> Pattern: ...
    @overload
    def __getitem__(self, key: tuple[SupportsIndex, SupportsIndex]) -> int: ...
    @overload
    def __getitem__(self, key: tuple[slice, slice | SupportsIndex] | tuple[SupportsIndex, slice]) -> Pattern: ...
    def __getitem__(self, key: Any) -> Pattern | int:
        if type(key) is int and key >= 0:
            return wrap_board(self._board.advanced(key))
        if not isinstance(key, tuple | slice):
            return self.advance(key)
        if isinstance(key, slice) or len(key) != 2:
            raise TypeError("a pattern takes [generations], [x, y] or [x0:x1, y0:y1]")
        columns, rows = key
        if not isinstance(columns, slice) and not isinstance(rows, slice):
            return self._board.cell(columns, rows)
        bounds = self.bounds or Rect(0, 0, 0, 0)
        x, width = _span(columns, bounds.x, bounds.width)
        y, height = _span(rows, bounds.y, bounds.height)
        return self.crop((x, y, width, height))

    # Geometry and edits

    def shift(self, dx: int, dy: int) -> Pattern:
        """The pattern moved right by `dx` and down by `dy`. Cells go round a torus, and may not leave another grid."""
        return wrap_board(self._board.shifted(dx, dy))

    def transform(self, name: str) -> Pattern:
        """The pattern turned or mirrored about the cell (0, 0), by one of `Pattern.TRANSFORMS`.

        "rot90" or "rccw" turns anticlockwise, and "rot270" or "rcw" clockwise. "flip_x" negates x.
        """
        return wrap_board(self._board.transformed(name))

    def at_origin(self) -> Pattern:
        """The pattern moved so that the top-left corner of its bounds is (0, 0)."""
        area = self._board.bounds()
        return self if area is None else self.shift(-area[0], -area[1])

    def centered(self) -> Pattern:
        """The pattern moved so that the middle of its bounds is (0, 0)."""
        x, y, width, height = self._board.bounds() or (0, 0, 0, 0)
        return self.shift(-(x + width // 2), -(y + height // 2))

    def crop(self, area: Area) -> Pattern:
        """The cells within (x, y, width, height)."""
        return wrap_board(self._board.cropped(_area(area)))

    def fill(self, area: Area, state: int = 1) -> Pattern:
        """The pattern with every cell of (x, y, width, height) in one state. State 0 clears the area."""
        return wrap_board(self._board.filled(_area(area), state))

    def with_cells(self, cells: Cells) -> Pattern:
        """The pattern with some (x, y) alive, or with some (x, y, state) set. State 0 clears a cell."""
        numpy = sys.modules.get("numpy")
        if numpy is not None and isinstance(cells, numpy.ndarray) and cells.dtype.kind == "i":
            from . import _arrays

            return wrap_board(_arrays.paint_cell_list(self._board, cells))
        return wrap_board(_native.paint(self._board, [_cell(cell) for cell in cells]))

    def map_states(self, changes: Mapping[int, int]) -> Pattern:
        """The pattern with the cells of some states in others. `{2: 0}` clears the cells in state 2."""
        return wrap_board(self._board.recolored(list(changes.items())))

    def with_rule(self, rule: StrPath) -> Pattern:
        """The same cells under another rule. Each takes the state that means most nearly the same."""
        return wrap_board(self._board.with_rule(Rule(rule)._rule))

    def with_generation(self, generation: int) -> Pattern:
        """The same cells, with another number for their generation."""
        return wrap_board(self._board.with_generation(generation))

    def with_seed(self, seed: int) -> Pattern:
        """The same cells, with another random seed."""
        return wrap_board(self._board.with_seed(seed))

    # Set operations. Both patterns must have the same rule.

    def __or__(self, other: Pattern) -> Pattern:
        """The cells of either. Where both live, `other` gives the state."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap_board(self._board.union(other._board))

    def __and__(self, other: Pattern) -> Pattern:
        """The cells of this pattern where `other` lives too."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap_board(self._board.intersection(other._board))

    def __xor__(self, other: Pattern) -> Pattern:
        """The cells that live in only one of the two."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap_board(self._board.symmetric_difference(other._board))

    def __sub__(self, other: Pattern) -> Pattern:
        """The cells of this pattern where `other` is dead."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return wrap_board(self._board.difference(other._board))

    def __le__(self, other: Pattern) -> bool:
        """Whether `other` has each cell of this pattern, in the same state."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._board.is_subset(other._board)

    def __lt__(self, other: Pattern) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self <= other and self.population < other.population

    # Parts

    def components(self, distance: int = 1) -> list[Pattern]:
        """The connected pieces, in reading order. Cells are connected if at most `distance` rows and columns apart."""
        return [wrap_board(board) for board in _native.components(self._board, distance)]

    def find(
        self, wanted: Pattern | str, *, any_orientation: bool = True, any_phase: bool = True, may_touch: bool = False
    ) -> list[Pattern]:
        """Each occurrence of `wanted`, where it is, in reading order.

        An occurrence may be turned or mirrored, and in another phase if `wanted` repeats. It has no other live cell
        beside it, unless `may_touch` is set.
        """
        found = _native.Occurrences(self._board, self._object(wanted, any_phase), any_orientation, any_phase, may_touch)
        return [wrap_board(board) for board in found.each()]

    def count(
        self, wanted: Pattern | str, *, any_orientation: bool = True, any_phase: bool = True, may_touch: bool = False
    ) -> int:
        """How many occurrences `find` would give. There may be any number."""
        return _native.Occurrences(
            self._board, self._object(wanted, any_phase), any_orientation, any_phase, may_touch
        ).count()

    def replace(
        self,
        old: Pattern | str,
        new: Pattern | str,
        *,
        any_orientation: bool = True,
        any_phase: bool = True,
        may_touch: bool = False,
    ) -> Pattern:
        """The pattern with `new` in place of each occurrence that `find` gives for `old`.

        `new` is advanced, turned and moved as `old` was, so its place beside `old` is its place beside each occurrence.
        """
        found = _native.Occurrences(
            self._board, self._object(self._placed(old), any_phase), any_orientation, any_phase, may_touch
        )
        return wrap_board(found.replaced(self._object(self._placed(new), any_phase)))

    def match(self, live: Pattern | str, dead: Pattern | str = "") -> Pattern:
        """A cell at each (dx, dy) for which this pattern has all of `live.shift(dx, dy)` and none of `dead`'s."""
        return wrap_board(_native.matching_offsets(self._board, self._operand(live), self._operand(dead)))

    def convolve(self, stamp: Pattern | str) -> Pattern:
        """The union of `stamp.shift(x, y)` over each live cell (x, y) of this pattern."""
        return wrap_board(_native.convolved(self._board, self._operand(stamp)))

    def _placed(self, other: Pattern | str) -> Pattern:
        """Text is put where it would be on the plane. A bounded grid would centre each text by itself."""
        if isinstance(other, Pattern):
            return other
        return Pattern(other, self.rule.on_grid("")).with_rule(self.rule)

    def _operand(self, other: Pattern | str) -> Board:
        """Text stands for its very cells, in any generation."""
        if isinstance(other, Pattern):
            return other._board
        return self._placed(other)._board.with_generation(self.generation)

    def _object(self, other: Pattern | str, any_phase: bool) -> Board:
        """Under a B0 rule, an object is advanced by a generation if that gives it this pattern's background."""
        pattern = other if isinstance(other, Pattern) else Pattern(other, self.rule)
        if any_phase and pattern._board.has_other_background(self._board):
            pattern = pattern[1]
        return pattern._board

    # Identifying

    def identify(self, generations: int = 2**20, *, timeout: float | None = 30.0, measure: bool = False) -> Identity:
        """What the pattern is, as `hashland identify` tells it.

        The search looks at most `generations` ahead, and gives up after `timeout` seconds. With `measure`, figures
        such as heat are measured even if the pattern is large or its period long.
        """
        from ._identity import parse_identity

        return parse_identity(_native.identify(self._board, generations, timeout, measure))

    @property
    def apgcode(self) -> str | None:
        """Catagolue's code for a still life, an oscillator or a spaceship, such as "xq4_153". Otherwise `None`."""
        repetition = _native.repetition(self._board)
        return None if repetition is None else repetition[2]

    @property
    def period(self) -> int | None:
        """The period of a still life, an oscillator or a spaceship. Otherwise `None`."""
        repetition = _native.repetition(self._board)
        return None if repetition is None else repetition[0]

    @property
    def displacement(self) -> tuple[int, int] | None:
        """How far a still life, an oscillator or a spaceship moves in its period. Otherwise `None`."""
        repetition = _native.repetition(self._board)
        return None if repetition is None else repetition[1]

    # Cells

    def cells(self, *, states: bool = False) -> NDArray[Any]:
        """A NumPy array with a row of x and y for each live cell, in reading order. `states` adds a third column.

        It holds `int64`, or Python's integers if a coordinate needs more bits.
        """
        from . import _arrays

        return _arrays.cell_list(self._board, 3 if states else 2)

    def to_array(self, area: Area | None = None) -> NDArray[np.uint8]:
        """The states within (x, y, width, height), or within the bounds, indexed by [row, column]."""
        from . import _arrays

        if area is None:
            area = self.bounds or (0, 0, 0, 0)
        return _arrays.state_grid(self._board, _area(area))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a pattern cannot be seen as an array without a copy")
        return self.to_array() if dtype is None else self.to_array().astype(dtype)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        reader = _native.CellReader(self._board)
        while cells := reader.read(_CELLS_PER_ITERATION):
            for x, y, _ in cells:
                yield x, y

    # Python would otherwise go backwards through the generations.
    __reversed__ = None

    def __contains__(self, cell: tuple[int, int]) -> bool:
        x, y = cell
        return self._board.cell(x, y) != 0

    def __len__(self) -> int:
        population = self._board.population()
        if population > sys.maxsize:
            raise TooLargeError("the pattern has more cells than len() can return; use its population")
        return population

    def __bool__(self) -> bool:
        return not self._board.is_empty()

    # Files and pictures

    def rle(self) -> str:
        """The text of an RLE file."""
        return self.to_text("rle")

    def to_text(self, format: TextFormat) -> str:
        """The text of a file, in the format that has this extension. Only "mc" holds a pattern of any size."""
        return _native.to_text(self._board, format)

    def save(self, path: StrPath, comments: str | Iterable[str] = ()) -> None:
        """Writes a file, whole or not at all.

        The name ends in .rle, .mc, .cells, .life, .lif or .gol, perhaps followed by .gz. A .png gets `picture()`, and a
        .gif gets `animation()`.
        """
        extension = os.path.splitext(path)[1].lower()
        if extension == ".png":
            self.picture().save(path)
        elif extension == ".gif":
            self.animation().save(path)
        else:
            _native.save(self._board, path, comments.splitlines() if isinstance(comments, str) else list(comments))

    def picture(
        self,
        size: tuple[int, int] | None = None,
        *,
        area: Area | None = None,
        theme: Theme = "dark",
        lines: bool = True,
    ) -> Picture:
        """A PNG of the pattern, or of an area (x, y, width, height). `size` is the width and height in pixels."""
        return Picture(_native.picture(self._board, _style(size, area, theme, lines), None), "png")

    def animation(
        self,
        generations: int | None = None,
        *,
        step: int | None = None,
        fps: int = 20,
        size: tuple[int, int] | None = None,
        area: Area | None = None,
        theme: Theme = "dark",
        lines: bool = True,
    ) -> Picture:
        """A GIF of the next generations, with `step` of them between two frames.

        Without `generations` it shows one period as a loop, and follows a pattern that moves.
        """
        animation = {"generations": generations, "step": step, "fps": fps}
        return Picture(_native.picture(self._board, _style(size, area, theme, lines), animation), "gif")

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())

    # Being a value

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._board.equals(other._board)

    def __hash__(self) -> int:
        return self._board.hash_value()

    def __reduce__(self) -> tuple[Callable[[bytes, Rule, int, int], Pattern], tuple[bytes, Rule, int, int]]:
        return _unpickle_pattern, (_native.pack(self._board), self.rule, self.generation, self.seed)

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, memo: object) -> Pattern:
        return self

    def __repr__(self) -> str:
        bounds = self.bounds
        if bounds is None:
            return f"<Pattern {self.rule}: empty>"
        x, y, width, height = bounds
        return f"<Pattern {self.rule}: population {self.population}, {width}x{height} at ({x}, {y})>"


def load(
    path: StrPath, rule: StrPath | None = None, *, rule_dirs: Iterable[StrPath] = (), entry: str | None = None
) -> Pattern:
    """Reads a file in any format, gzipped or not.

    `rule` replaces the file's own. A rule's name is looked for in the file, beside it and in `rule_dirs`, and then
    as `Rule` describes. `entry` names one of the patterns in a zip file.
    """
    return wrap_board(_reading.read_file(path, rule, rule_dirs, entry))


def library() -> list[str]:
    """The names of the built-in patterns."""
    return _native.library_names()


def wrap_board(board: Board) -> Pattern:
    pattern = object.__new__(Pattern)
    pattern._board = board
    return pattern


def _unpickle_pattern(cells: bytes, rule: Rule, generation: int, seed: int) -> Pattern:
    return wrap_board(_native.unpack(cells, rule._rule).with_generation(generation).with_seed(seed))


def _span(key: slice | SupportsIndex, first: int, length: int) -> tuple[int, int]:
    """The start and the length of a slice along an axis on which the pattern has the given ones."""
    if not isinstance(key, slice):
        return operator.index(key), 1
    if key.step not in (None, 1):
        raise ValueError("a slice of a pattern cannot have a step")
    start = first if key.start is None else operator.index(key.start)
    stop = first + length if key.stop is None else operator.index(key.stop)
    return start, max(stop - start, 0)


def _area(area: Iterable[SupportsIndex]) -> Rect:
    numbers = [operator.index(number) for number in area]
    if len(numbers) != 4:
        raise ValueError("an area is (x, y, width, height)")
    return Rect(*numbers)


def _cell(cell: Sequence[int]) -> tuple[int, int, int]:
    if len(cell) not in (2, 3):
        raise ValueError(f"a cell is (x, y) or (x, y, state), not {cell!r}")
    return cell[0], cell[1], cell[2] if len(cell) == 3 else 1


def _style(size: tuple[int, int] | None, area: Area | None, theme: Theme, lines: bool) -> dict[str, object]:
    return {
        "size": None if size is None else tuple(size),
        "area": None if area is None else _area(area),
        "theme": theme,
        "lines": bool(lines),
    }
