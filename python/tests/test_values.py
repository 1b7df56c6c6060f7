"""Making patterns, and their equality, hashes and pickles."""

import copy
import pickle

import hashland
import pytest
from hashland import Pattern, Rule


@pytest.mark.parametrize("text", ["glider", "Glider", "xq4_153", ".O\n..O\nOOO", "x = 3, y = 3\nbo$2bo$3o!"])
def test_a_pattern_is_made_from_a_name_a_code_or_any_format(text):
    assert Pattern(text).apgcode == "xq4_153"


def test_every_built_in_name_gives_a_pattern():
    assert all(Pattern(name) for name in hashland.library())
    assert "Acorn" in hashland.library()


def test_the_rule_is_the_arguments_or_the_texts_or_life():
    assert Pattern("3o!").rule == "B3/S23"
    assert Pattern("x = 3, y = 1, rule = HighLife\n3o!").rule == "B36/S23"
    assert Pattern("x = 3, y = 1, rule = HighLife\n3o!", rule="B2/S").rule == "B2/S"
    assert Pattern(rule="345/2/4").rule.states == 4


@pytest.mark.parametrize(
    ("text", "rule", "message"),
    [
        ("glidr", None, "did you mean 'Glider'"),
        ("gun.rle", None, "hashland.load"),
        ("xq4_1y", None, "cut short"),
        ("glider", "B3/S2x", "B3/S2x"),
        ("glider", "B0(50)/S", "bounded grid"),
        ("x = 1, y = 1, rule = Nonesuch\no!", None, "Nonesuch"),
    ],
)
def test_bad_text_is_a_value_error_that_says_why(text, rule, message):
    with pytest.raises(ValueError, match=message):
        Pattern(text, rule)


def test_lost_cells_give_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="outside the grid") as caught:
        assert Pattern("20o!", "Life:P8,8").population == 8
    assert caught[0].filename == __file__


def test_a_pattern_cannot_be_changed(glider):
    same = glider
    same |= glider.shift(10, 0)
    assert glider.population == 5
    with pytest.raises(AttributeError):
        glider.population = 3
    with pytest.raises(TypeError):
        glider[0, 0] = 1
    assert copy.copy(glider) is glider
    assert copy.deepcopy([glider]) == [glider]


def test_equal_patterns_have_equal_hashes_however_they_were_made(glider):
    ways = [glider, glider[4].shift(-1, -1), Pattern.from_cells(glider), glider.shift(2**200, 0).shift(-(2**200), 0)]
    assert len(set(ways)) == 1
    assert len({glider, glider[1], glider[4], glider.with_rule("B36/S23"), Pattern(), Pattern(rule="B2/S")}) == 6
    assert glider != "bo$2bo$3o!"


def test_the_generation_and_the_seed_count_only_where_they_change_the_future(glider):
    assert glider.with_generation(7).with_seed(3) == glider
    assert hash(glider.with_generation(7).with_seed(3)) == hash(glider)
    alternating = glider.with_rule("B017/S01")
    assert alternating.with_generation(1) != alternating
    assert {alternating.with_generation(2)} == {alternating}
    fuzzy = glider.with_rule("B3(90)/S23")
    assert len({fuzzy, fuzzy.with_seed(1), fuzzy.with_generation(2)}) == 3


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_a_pickle_keeps_everything(soup, protocol):
    moved = soup.shift(-2, 3) if ":" in soup.rule else soup.shift(-(2**80), 2**90)
    for pattern in (soup[3], soup - soup, moved):
        again = pickle.loads(pickle.dumps(pattern, protocol))
        assert (again, hash(again)) == (pattern, hash(pattern))
        assert (again.generation, again.seed, again[5]) == (pattern.generation, pattern.seed, pattern[5])


def test_a_pickle_follows_the_tree_and_not_the_cells():
    huge = Pattern().fill((-5, 3, 10**30, 10**30))
    assert len(pickle.dumps(huge)) < 100_000
    assert pickle.loads(pickle.dumps(huge)) == huge


def test_another_process_runs_a_pickle_without_the_rules_file(drift_file, run_python):
    pattern = Pattern("AB$B!", Rule(drift_file).on_grid("T20,10"))
    drift_file.unlink()
    program = "import pickle, sys; p = pickle.load(sys.stdin.buffer); print(p.rule, p[3].digest, hash(p))"
    assert run_python(program, pickle.dumps(pattern)) == f"Drift:T20,10 {pattern.shift(3, 0).digest} {hash(pattern)}"


def test_a_rule_is_found_by_its_path_its_text_or_its_name(drift_file, monkeypatch):
    ways = [drift_file, str(drift_file), drift_file.read_text(), Rule("Drift", rule_dirs=[drift_file.parent])]
    monkeypatch.chdir(drift_file.parent)
    assert len({Pattern("AB!", rule) for rule in [*ways, "Drift"]}) == 1


def test_two_tables_with_one_name_are_different_rules(drift_file):
    one = Pattern("AB!", drift_file)
    other = Pattern("AB!", drift_file.read_text().replace("d,e,e", "d,e,b"))
    assert pickle.loads(pickle.dumps(one)) != pickle.loads(pickle.dumps(other))
    assert pickle.loads(pickle.dumps(other))[1] == other.shift(0, 1)


def test_random_patterns_follow_their_seed_and_density():
    assert Pattern.random(16, 16, seed=1) == Pattern.random(16, 16, seed=1) != Pattern.random(16, 16, seed=2)
    assert Pattern.random(16, 16) != Pattern.random(16, 16)
    assert 1800 < Pattern.random(100, 100, 0.2, seed=1).population < 2200
    assert Pattern.random(8, 6, 1, rule="Life:T8,6").population == 48


def test_the_repr_is_short(glider):
    assert repr(glider) == "<Pattern B3/S23: population 5, 3x3 at (0, 0)>"
    assert repr(Pattern()) == "<Pattern B3/S23: empty>"
