"""The game, and bots for it."""

import json

import pytest
from hashland import Pattern
from hashland.game import Action, BuiltInBot, Event, Game, Order, play

BLINKER = [Action.plant(-1, 0), Action.plant(0, 0), Action.plant(1, 0), Action.HATCH]


def idler(game, seat):
    return Action.WAIT


def test_a_turn_gives_a_new_game_and_leaves_the_old():
    start = Game(players=["Ada", "Bob"], starts=[(0, 0), (9, 9)], seeds=10)
    planted = start.after({1: BLINKER[0]})
    assert planted.seeds == {(-1, 0): 1}
    assert planted.events == (Event("planted", 1, (-1, 0), None, None),)
    game = planted
    for action in BLINKER[1:]:
        game = game.after([action, Action.move(1, -1)])
    ada, bob = game.players
    assert (ada.name, ada.cells, ada.seeds, bob.position) == ("Ada", 3, 7, (12, 6))
    assert game.board.counts == {ada.state: 3}
    assert (start.turns, start.seeds, bool(start.board)) == (0, {}, False)
    assert game.square(24, -25) == (-24, 23)


def test_a_python_bot_wins_against_one_that_waits():
    def builder(game, seat):
        return BLINKER[game.turns] if game.turns < len(BLINKER) else Action.WAIT

    game = play(Game(generations=50), [idler, builder])
    assert (game.phase, game.winner, game.generation) == ("over", 2, 50)
    assert "most cells" in game.result


@pytest.mark.parametrize(
    "options",
    [
        {"generations": 80, "seed": 3, "arena": "walled:30x20", "rule": "B36/S23", "noise": True},
        {"mode": "conquest", "levels": 1, "seed": 2},
        {"mode": "siege", "generations": 12000},
    ],
)
def test_built_in_bots_play_the_game_of_the_command_and_the_recording_verifies(options, tmp_path, command):
    start = Game(**options)
    game = play(start, [BuiltInBot("weak") for _ in start.players], turns=300, record=tmp_path / "a.replay")
    flags = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
    assert json.loads(command("match", *flags, "--strength=weak", "--turns=300", "--json"))["digest"] == game.digest
    assert json.loads(command("replay", tmp_path / "a.replay", "--verify", "--json"))["digest"] == game.digest


def test_a_pattern_is_a_map():
    game = Game(map=Pattern("block", "Life:T20,20"), players=1)
    assert (game.board.population, game.level.field) == (4, ((-10, -10, 20, 20),))


def test_orders_build_in_a_siege():
    game = Game("siege")
    x, y, _, _ = game.level.hearts[0]
    after = game.after({1: game.orders(1, [Order("farm", x + 40, y)])})
    assert Event("built", 1, None, None, "farm") in after.events
    with pytest.raises(ValueError, match="too near your heart"):
        game.orders(1, [Order("farm", x, y)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Game("chess"), "unknown mode"),
        (lambda: Game(players=7), "1 to 6"),
        (lambda: Game(players=[]), "1 to 6"),
        (lambda: Game(arena="torus"), "torus:WxH"),
        (lambda: Game(rule="WireWorld"), "plain birth"),
        (lambda: Game(map="nonesuch"), "unknown challenge"),
        (lambda: Game().after({3: Action.WAIT}), "seat must be from 1 to 2"),
        (lambda: Game().orders(1, []), "only a siege"),
        (lambda: Action.move(2, 0), "dx must be"),
        (lambda: Action.from_key("?"), "no key"),
        (lambda: play(Game(), [idler]), "2 seats"),
    ],
)
def test_bad_arguments_are_value_errors(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_bot_that_returns_no_action_is_named():
    with pytest.raises(TypeError, match="seat 2 returned None"):
        play(Game(), [idler, lambda game, seat: None])


def test_a_recording_replaces_no_other_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(ValueError, match="not a recording"):
        play(Game(), [idler, idler], record=tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_actions_are_values():
    assert {Action.from_key("L"), Action.from_key("_")} == {Action.plant(1, 0), Action.HATCH}
    assert repr([Action.move(0, 0), Action.move(1, -1), Action.HATCH]) == (
        "[Action.WAIT, Action.move(1, -1), Action.HATCH]"
    )
