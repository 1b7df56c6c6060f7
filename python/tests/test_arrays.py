"""NumPy, both ways."""

import numpy as np
import pytest
from hashland import Pattern, TooLargeError


def test_cells_are_rows_of_x_and_y_in_reading_order(glider):
    cells = glider.shift(-1, 10).cells()
    assert cells.dtype == np.int64
    assert cells.tolist() == [[0, 10], [1, 11], [-1, 12], [0, 12], [1, 12]]
    assert Pattern().cells().shape == (0, 2)
    assert Pattern().to_array().shape == (0, 0)


def test_arrays_round_trip_under_every_rule(soup):
    x, y, _, _ = soup.bounds
    assert Pattern.from_cells(soup.cells(states=True), soup.rule).digest == soup.digest
    assert Pattern.from_array(soup.to_array(), soup.rule, x=x, y=y).digest == soup.digest


def test_a_large_array_round_trips_in_any_layout():
    grid = np.random.default_rng(1).random((500, 700)) < 0.4
    for view in (grid, grid.T, grid[::2, ::-1].astype(float)):
        pattern = Pattern.from_array(view)
        assert np.array_equal(pattern.to_array((0, 0, view.shape[1], view.shape[0])), view)
        assert np.array_equal(pattern.cells(), np.argwhere(view)[:, ::-1])
        assert Pattern.from_cells(np.argwhere(view)[:, ::-1].astype(np.int16)) == pattern


@pytest.mark.parametrize("offset", [2**63 - 3, 2**63 - 2, -(2**63), -(2**63) - 1, 2**200])
def test_coordinates_are_exact_on_both_sides_of_64_bits(glider, offset):
    far = glider | glider.shift(offset, offset)
    assert sorted(map(tuple, far.cells().tolist())) == sorted([*glider, *((x + offset, y + offset) for x, y in glider)])
    assert Pattern.from_cells(far.cells()) == far
    assert np.array_equal(far.to_array((offset, offset, 3, 3)), np.asarray(glider))


def test_an_array_is_centred_on_a_bounded_grid_and_no_cell_is_lost():
    assert Pattern.from_array(np.ones((4, 5)), "Life:T5,4").bounds == (-2, -2, 5, 4)
    with pytest.raises(ValueError, match="outside the grid"):
        Pattern.from_array(np.ones((4, 6)), "Life:T5,4")
    with pytest.raises(ValueError, match="outside the grid"):
        Pattern.from_cells([(3, 0)], "Life:T5,4")


def test_numpy_integers_are_integers(glider):
    assert glider[np.int64(4)] == glider.shift(np.int8(1), np.uint64(1))
    assert Pattern.from_cells(np.array([[2**63, 0]], np.uint64)).bounds.x == 2**63


def test_too_many_cells_for_an_array_is_a_clear_error():
    huge = Pattern().fill((0, 0, 10**8, 10**7))
    for too_much in (huge.cells, huge.to_array):
        with pytest.raises(TooLargeError, match="slice the pattern"):
            too_much()
    assert next(iter(huge)) == next(iter(huge.fill((0, 0, 2**500, 2**500)))) == (0, 0)
    assert huge[:3, :2].cells().shape == (6, 2)


@pytest.mark.parametrize("array", [[1, 0], [[0.5]], [[-1]], [[256]], [[2]], [[float("nan")]]])
def test_an_array_that_does_not_hold_the_rules_states_is_refused(array):
    with pytest.raises(ValueError, match=r"dimensions|state"):
        Pattern.from_array(array)


def test_cells_must_be_whole_numbers():
    with pytest.raises(TypeError):
        Pattern.from_cells(np.array([[0.5, 1]]))


def test_numpy_is_imported_only_when_it_is_needed(run_python):
    program = """
        import sys, hashland
        glider = hashland.Pattern.from_cells(hashland.Pattern("glider")[4])
        glider.identify(), glider.picture()
        print("numpy" in sys.modules, len(glider.cells()), "numpy" in sys.modules)
    """
    assert run_python(program) == "False 5 True"
