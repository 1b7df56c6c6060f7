"""A bot for the game, in a match against a built-in one.

python bot.py --opponent weak --record duel.replay
hashland duel.replay
"""

import argparse
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from hashland.game import Action, BuiltInBot, Game, play

# The seeds of each shape, as steps from the generator.
SHAPES = {
    "block": [(0, 0), (1, 0), (0, 1)],
    "traffic light": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "R-pentomino": [(0, -1), (1, -1), (-1, 0), (0, 0), (0, 1)],
    "pi-heptomino": [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)],
}
BUILDS = [[*(Action.plant(dx, dy) for dx, dy in seeds), Action.HATCH] for seeds in SHAPES.values()]
WALK = [Action.move(1, 0)] * 4 + [Action.move(1, 1)]
# How many generations the bot looks ahead, and the cells that a seed must gain it by then.
HORIZON = 100
LEAST_GAIN_PER_SEED = 4


class Builder:
    """Walks across the arena. Wherever it stops, it builds the shape that would add the most to its lead."""

    def __init__(self) -> None:
        self.plan: deque[Action] = deque()

    def __call__(self, game: Game, seat: int) -> Action:
        if not self.plan:
            self.plan.extend(best_build(game, seat) + WALK)
        return self.plan.popleft()


def best_build(game: Game, seat: int) -> list[Action]:
    def value(build: list[Action]) -> int:
        return lead_after(game, seat, build) - LEAST_GAIN_PER_SEED * len(build)

    return max([[], *BUILDS], key=value) if game.may_hatch else []


def lead_after(game: Game, seat: int, actions: Sequence[Action]) -> int:
    """The seat's lead in cells if it did these things, and then everyone waited."""
    # A game never changes, so playing on from it leaves the real one alone.
    for action in actions:
        game = game.after({seat: action})
    generations = HORIZON - len(actions)
    if game.generations_left is not None:
        generations = min(generations, game.generations_left)
    counts = game.board[generations].counts
    own = counts.get(game.player(seat).state, 0)
    return own - max(counts.get(player.state, 0) for player in game.players if player.seat != seat)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play a bot that is written in Python against a built-in one.")
    parser.add_argument("--opponent", choices=["weak", "medium", "strong"], default="weak")
    parser.add_argument("--generations", type=int, default=500, help="how long the game lasts")
    parser.add_argument("--seed", type=int, default=0, help="the random seed, which the built-in bot follows")
    parser.add_argument("--record", type=Path, help="a replay file to write, which the window can open")
    arguments = parser.parse_args()

    names = ["Builder", f"The {arguments.opponent} bot"]
    game = Game(players=names, generations=arguments.generations, seed=arguments.seed)
    game = play(game, [Builder(), BuiltInBot(arguments.opponent)], record=arguments.record)
    for player in game.players:
        print(f"{player.name}: {player.cells} cells")
    print(game.result or "The game is unfinished.")


if __name__ == "__main__":
    main()
