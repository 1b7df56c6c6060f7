"""What patterns are."""

import json
import pickle

import hashland
import pytest
from hashland import Pattern


def test_a_spaceship_has_its_period_shift_and_code(glider):
    identity = glider.identify()
    assert isinstance(identity, hashland.Identity)
    assert (identity.kind, identity.period, identity.dx, identity.dy) == ("spaceship", 4, 1, 1)
    assert (identity.name, identity.apgcode, identity.heat) == ("glider", "xq4_153", 4.0)
    assert (glider.period, glider.displacement) == (4, (1, 1))
    assert pickle.loads(pickle.dumps(identity)) == identity


def test_a_methuselah_has_its_lifespan_and_census():
    identity = Pattern("R-pentomino").identify()
    assert (identity.kind, identity.generation, identity.period) == ("stabilizes", 1103, None)
    counts = {entry.name: entry.count for entry in identity.census}
    assert counts == {"block": 8, "glider": 6, "beehive": 4, "blinker": 4, "boat": 1, "loaf": 1, "ship": 1}
    assert Pattern("R-pentomino").apgcode is None


@pytest.mark.parametrize("name", ["block", "pulsar", "glider", "Gosper glider gun", "diehard", "R-pentomino"])
def test_the_identity_is_that_of_the_command(name, tmp_path, command):
    pattern = Pattern(name)[2].shift(2**70, -3)
    pattern.save(tmp_path / "pattern.mc")
    assert pattern.identify().as_json() == json.loads(command("identify", tmp_path / "pattern.mc", "--json"))


def test_the_quick_properties_agree_with_identify_under_every_rule(soup):
    for piece in soup[40].components(2)[:4]:
        identity = piece.identify(64)
        if identity.kind in ("still-life", "oscillator", "spaceship"):
            assert (piece.apgcode, piece.period) == (identity.apgcode, identity.period)
            assert piece.displacement == (identity.dx, identity.dy)
    assert soup.identify(64).kind


@pytest.mark.parametrize("code", ["xs4_33", "xp2_7", "xp15_4r4z4r4", "xq4_6frc", "xp30_w33z8kqrqk8zzzx33"])
def test_a_code_is_the_same_in_any_phase_and_orientation(code):
    assert Pattern(code)[7].transform("rot90").shift(2**80, 5).apgcode == code


def test_a_remembered_shape_is_told_apart_by_its_rule():
    assert [Pattern("3o!", rule).period for rule in ("B3/S23", "B/S012", "B3/S23", "B/S")] == [2, 1, 2, None]


def test_a_search_that_runs_out_of_time_or_generations_says_so():
    assert "100 generations" in Pattern("acorn").identify(100).reason
    assert "stopped" in Pattern.random(2000, 2000, seed=1, rule="B34/S34:T2000,2000").identify(timeout=0).reason
    with pytest.raises(ValueError, match="generations must be from 1"):
        Pattern("acorn").identify(0)
