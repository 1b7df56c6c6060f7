"""Going forward and back in time."""

import json
from collections import Counter

import pytest
from hashland import Pattern, TooLargeError


def naive_step(cells, births, survivals):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in around)
    return {cell for cell, count in counts.items() if count in (survivals if cell in cells else births)}


@pytest.mark.parametrize(("rule", "births"), [("B3/S23", {3}), ("B36/S23", {3, 6})])
@pytest.mark.parametrize("seed", range(3))
def test_advancing_agrees_with_a_naive_stepper(rule, births, seed):
    start = Pattern.random(12, 12, seed=seed, rule=rule).shift(-(2**70), 2**65)
    cells = set(start)
    for generation in range(1, 80):
        cells = naive_step(cells, births, {2, 3})
        assert set(start[generation]) == cells


def test_two_advances_add_up_under_every_rule(soup):
    assert soup[3][18] == soup[21] == soup.advance(21)
    assert soup[21].generation == 21
    assert soup[0] == soup


def test_advancing_agrees_with_the_command_under_every_rule(soup, tmp_path, command):
    soup.save(tmp_path / "soup.rle")
    report = json.loads(command("run", tmp_path / "soup.rle", "--gens", 37, "--json"))
    assert (report["digest"], report["rule"]) == (soup[37].digest, soup.rule)


def test_generations_and_coordinates_pass_64_bits(glider):
    assert glider[2**100] == glider.shift(2**98, 2**98)
    assert glider[2**1000].bounds == (2**998, 2**998, 3, 3)
    assert glider[2**100].generation == 2**100
    assert Pattern("R-pentomino")[2**100].population == 116


def test_what_repeats_goes_back(glider):
    assert glider[-4] == glider.shift(-1, -1)
    assert glider[-(2**100) - 1] == glider[3].shift(-(2**98) - 1, -(2**98) - 1)
    assert glider[10][-3].generation == 7
    apart = glider | Pattern("blinker").shift(40, 0)
    assert apart[-101][101] == apart


def test_going_back_keeps_the_parity_of_a_rule_that_alternates():
    ship = Pattern.random(3, 3, seed=1, rule="B017/S01")[40].with_generation(0)
    assert ship.displacement == (4, 0)
    assert ship[-1] == ship[7].shift(-4, 0)
    assert ship[-3][3] == ship


@pytest.mark.parametrize(("text", "rule"), [("R-pentomino", None), ("block", "B3(90)/S23")])
def test_other_patterns_have_no_known_past(text, rule):
    with pytest.raises(ValueError, match="past cannot be told"):
        Pattern(text, rule)[-1]


def test_the_limits_are_errors(glider):
    for too_far in (lambda: glider[2**5000], lambda: glider.shift(2**5000, 0), lambda: glider.shift(0, 1 << 10**6)):
        with pytest.raises(TooLargeError):
            too_far()
    for key in (1.5, "3", slice(0, 4), (1, 2, 3), None):
        with pytest.raises(TypeError):
            glider[key]
