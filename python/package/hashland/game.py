"""The strategy game, for writing bots.

A bot is a function from a game and a seat to an action:

>>> from hashland.game import Action, BuiltInBot, Game, play
>>> def idler(game, seat):
...     return Action.WAIT
>>> play(Game(generations=60), [idler, BuiltInBot("weak")]).winner
2
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias, final

from . import _native
from ._native import Action
from ._pattern import Pattern, wrap_board
from ._rect import Rect
from ._rule import Rule, StrPath

__all__ = ["Action", "Bot", "BuiltInBot", "Event", "Game", "Level", "Order", "Player", "play"]

Mode: TypeAlias = Literal["hotseat", "conquest", "frontier", "challenge", "siege", "campaign"]
Rules: TypeAlias = Literal["survival", "extermination", "proliferation", "territory", "sandbox"]
Bot: TypeAlias = Callable[["Game", int], Action]
"""Anything that is called with the game and its seat, and returns that seat's action for the next turn."""

_MAX_PLAYERS = 6
_TURNS_OF_AN_ENDLESS_GAME = 100_000


@dataclass(frozen=True)
class Player:
    """A player at one moment."""

    seat: int
    name: str
    position: tuple[int, int]
    """The square of the player's generator."""
    seeds: int | None
    """The seeds in store, or `None` if seeds are unlimited."""
    state: int
    """The state that the player's cells have on the board."""
    cells: int
    """The player's cells that count for the score."""
    points: int
    """The score under the rules "territory"."""
    out: bool


@dataclass(frozen=True)
class Level:
    """The aims of the level that is being played. A game without levels has a single one."""

    number: int
    field: tuple[Rect, ...]
    """Where cells are counted."""
    home: Rect | None
    """The block that must stay alive, if there is one."""
    hearts: tuple[Rect, ...]
    """In a siege, each side's heart."""
    briefing: str


@dataclass(frozen=True)
class Event:
    """Something that happened in a turn, such as "planted", "hatched" or "leap-refused"."""

    kind: str
    seat: int | None
    position: tuple[int, int] | None
    number: int | None
    """The seeds that hatched, the generations of a leap, or the number of a level."""
    piece: str | None


@dataclass(frozen=True)
class Order:
    """Something to build in a siege. Without a transform, it is made for gliders that fly south-east."""

    piece: Literal["glider", "gun", "eater", "wall", "reflector", "farm"]
    x: int
    y: int
    transform: str = "identity"


@final
class Game:
    """A game at one moment. It never changes: `after` gives the next one, so a bot can try its moves out.

    The arguments are the options of `hashland match`. `players` is a number or a list of names. `map` is a pattern or
    the name of a built-in challenge. Seats are numbered from 1.
    """

    __slots__ = ("_game",)
    _game: _native.Game

    def __init__(
        self,
        mode: Mode | None = None,
        *,
        players: int | Sequence[str] | None = None,
        seed: int | None = None,
        rule: StrPath | None = None,
        rules: Rules | None = None,
        arena: str | None = None,
        map: Pattern | str | None = None,
        noise: bool = False,
        other_cells: Literal["passive", "solid", "deadly"] | None = None,
        seeds: int | None = None,
        max_seeds: int | None = None,
        generations: int | None = None,
        settling: int | None = None,
        teams: int | None = None,
        levels: int = 0,
        starts: Iterable[tuple[int, int]] = (),
    ) -> None:
        if isinstance(players, int):
            if not 1 <= players <= _MAX_PLAYERS:
                raise ValueError(f"a game has 1 to {_MAX_PLAYERS} players")
            players = [""] * players
        if isinstance(players, str):
            raise TypeError("players is a number, or a list of names")
        if not isinstance(map, Pattern | str | None) or (isinstance(map, str) and os.path.isfile(map)):
            raise TypeError("map is a Pattern or the name of a challenge; use hashland.load for a file")
        arguments = {
            "mode": mode,
            "players": players,
            "seed": seed,
            "rule": None if rule is None else Rule(rule)._rule,
            "rules": rules,
            "arena": arena,
            "map": map._board if isinstance(map, Pattern) else map,
            "noise": noise,
            "other_cells": other_cells,
            "seeds": seeds,
            "max_seeds": max_seeds,
            "generations": generations,
            "settling": settling,
            "teams": teams,
            "levels": levels,
            "starts": [(x, y) for x, y in starts],
        }
        self._game = _native.Game(arguments)

    def __copy__(self) -> Game:
        return self

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def after(self, actions: Mapping[int, Action] | Sequence[Action] = ()) -> Game:
        """The game after one turn. The actions are given by seat, or as a list in seat order. Other seats wait."""
        by_seat = actions.items() if isinstance(actions, Mapping) else enumerate(actions, start=1)
        game = object.__new__(Game)
        game._game = self._game.after(list(by_seat))
        return game

    def orders(self, seat: int, orders: Iterable[Order]) -> Action:
        """The action that builds some pieces in this round of a siege. Raises `ValueError` if the seat cannot."""
        return self._game.orders(seat, [(order.piece, order.x, order.y, order.transform) for order in orders])

    @property
    def board(self) -> Pattern:
        """The cells. State 1 belongs to nobody, and `Player.state` gives each player's."""
        return wrap_board(self._game.board())

    def player(self, seat: int) -> Player:
        """The player in a seat."""
        return Player(seat, *self._game.player(seat))

    @property
    def players(self) -> tuple[Player, ...]:
        """All the players, in seat order."""
        return tuple(self.player(seat) for seat in range(1, self._game.player_count() + 1))

    @property
    def seats_to_act(self) -> list[int]:
        """The seats whose actions the next turn takes."""
        return self._game.seats_to_act()

    @property
    def seeds(self) -> dict[tuple[int, int], int]:
        """The square of each planted seed, and the seat that planted it."""
        return dict(self._game.seeds())

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the turn that led here."""
        return tuple(Event(*fields) for fields in self._game.events())

    @property
    def level(self) -> Level:
        """The level that is being played."""
        number, field, home, hearts, briefing = self._game.level()
        return Level(
            number=number,
            field=tuple(Rect(*area) for area in field),
            home=None if home is None else Rect(*home),
            hearts=tuple(Rect(*area) for area in hearts),
            briefing=briefing,
        )

    def square(self, x: int, y: int) -> tuple[int, int]:
        """The arena's square for any (x, y): wrapped on a torus, and held in by walls."""
        return self._game.wrapped(x, y)

    @property
    def turns(self) -> int:
        """How many turns have been played."""
        return self._game.turns()

    @property
    def generation(self) -> int:
        """The board's generation."""
        return self._game.board().generation()

    @property
    def turns_left(self) -> int | None:
        """What is left of the level's budget of turns, if it has one."""
        return self._game.turns_left()

    @property
    def generations_left(self) -> int | None:
        """The generations until the limit, if there is one."""
        return self._game.generations_left()

    @property
    def may_hatch(self) -> bool:
        """Whether seeds can hatch now. They cannot in the last generations before the limit."""
        return self._game.may_hatch()

    @property
    def phase(self) -> Literal["playing", "between-levels", "over"]:
        """Between levels, `Action.PROCEED` begins the next one, or after a loss the same one again."""
        return self._game.phase()

    @property
    def is_level_won(self) -> bool:
        """In a game against the map, whether the level has just been won."""
        return self._game.is_level_won()

    @property
    def levels_won(self) -> int:
        """How many levels have been won."""
        return self._game.levels_won()

    @property
    def winner(self) -> int | None:
        """The seat that has won, or `None` for a draw or an unfinished game."""
        return self._game.winner()

    @property
    def result(self) -> str | None:
        """Who won the game or the level, and why, as a sentence."""
        return self._game.result()

    @property
    def digest(self) -> str:
        """A fingerprint of the whole game, as `hashland match --json` gives it."""
        return self._game.digest()

    def __repr__(self) -> str:
        cells = ", ".join(f"{player.name} {player.cells}" for player in self.players)
        return f"<Game after {self.turns} turns, {self.phase}; cells: {cells}>"

    def _repr_png_(self) -> bytes:
        return bytes(self.board.picture())


@final
class BuiltInBot:
    """One of hashland's own bots. It keeps its plans from turn to turn, so each seat needs its own."""

    def __init__(self, strength: Literal["weak", "medium", "strong"] = "strong") -> None:
        self._bot = _native.BuiltInBot(strength)

    def __call__(self, game: Game, seat: int) -> Action:
        return self._bot.act(game._game, seat)


def play(game: Game, bots: Sequence[Bot], *, turns: int | None = None, record: StrPath | None = None) -> Game:
    """Lets a bot play each seat, and returns the game at its end, after a lost level, or after `turns` more turns.

    A game with no limit of its own stops after 100,000 turns, unless `turns` is given. `record` names a replay file,
    which the window can open. It gets each turn as it is played.
    """
    if len(bots) != len(game.players):
        raise ValueError(f"the game has {len(game.players)} seats, but there are {len(bots)} bots")
    if turns is None and game.generations_left is None and game.turns_left is None:
        turns = _TURNS_OF_AN_ENDLESS_GAME
    last_turn = None if turns is None else game.turns + turns
    recorder = None if record is None else _native.Recorder(record, game._game)
    while last_turn is None or game.turns < last_turn:
        if game.phase == "playing":
            game = game.after({seat: _ask(bots[seat - 1], game, seat) for seat in game.seats_to_act})
        elif game.phase == "between-levels" and game.is_level_won:
            game = game.after([Action.PROCEED] * len(bots))
        else:
            break
        if recorder is not None:
            recorder.add(game._game)
    return game


def _ask(bot: Bot, game: Game, seat: int) -> Action:
    action = bot(game, seat)
    if not isinstance(action, Action):
        raise TypeError(f"the bot in seat {seat} returned {action!r}, which is not an Action")
    return action
