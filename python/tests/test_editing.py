"""Set operations, transforms, slices, components and matching, against the same on sets of cells."""

import operator

import pytest
from hashland import Pattern, TooLargeError

IMAGES = {
    "identity": lambda x, y: (x, y),
    "rot90": lambda x, y: (y, -x),
    "rot180": lambda x, y: (-x, -y),
    "rot270": lambda x, y: (-y, x),
    "flip_x": lambda x, y: (-x, y),
    "flip_y": lambda x, y: (x, -y),
    "swap_xy": lambda x, y: (y, x),
    "swap_xy_flip": lambda x, y: (-y, -x),
}


def union(patterns):
    return Pattern.from_cells(cell for pattern in patterns for cell in pattern)


@pytest.mark.parametrize("operation", [operator.or_, operator.and_, operator.xor, operator.sub])
@pytest.mark.parametrize("offset", [0, -(2**90)])
def test_set_operations_agree_with_sets(operation, offset):
    one = Pattern.random(50, 50, seed=1).shift(offset - 20, -20)
    other = Pattern.random(50, 50, seed=2).shift(offset - 7, -33)
    assert set(operation(one, other)) == operation(set(one), set(other))


def test_comparisons_are_those_of_sets(glider):
    part = glider[:, 2:]
    assert part < glider and glider > part and glider <= glider and glider >= glider
    assert not (glider < glider or glider <= part or glider.shift(1, 0) <= glider)


def test_the_right_operand_gives_the_state_of_a_union_and_the_left_that_of_an_intersection():
    left, right = Pattern("AA!", "WireWorld"), Pattern(".BC!", "WireWorld")
    assert (left | right).to_array().tolist() == [[1, 2, 3]]
    assert (right & left).counts == {2: 1}
    assert not (left & right) <= right


def test_a_set_operation_starts_again_from_generation_zero(glider):
    assert (glider[2] | glider[9]).generation == 0


@pytest.mark.parametrize("operation", [operator.or_, operator.sub, operator.le, Pattern.find, Pattern.convolve])
def test_patterns_of_different_rules_do_not_mix(glider, operation):
    with pytest.raises(ValueError, match="B3/S23 and B36/S23"):
        operation(glider, glider.with_rule("HighLife"))


def test_odd_and_even_generations_of_a_rule_that_alternates_do_not_mix(glider):
    start = glider.with_rule("B017/S01")
    with pytest.raises(ValueError, match="odd and an even"):
        start | start[1]
    assert (start[1] | start[3].shift(99, 0))[1] == start[2] | start[4].shift(99, 0)


@pytest.mark.parametrize("name", Pattern.TRANSFORMS)
def test_a_transform_moves_each_cell_about_the_origin(name):
    pattern = Pattern.random(40, 9, seed=3).shift(2**70, -5)
    assert set(pattern.transform(name)) == {IMAGES[name](x, y) for x, y in pattern}


def test_an_unknown_transform_lists_the_known(glider):
    with pytest.raises(ValueError, match="flip_x"):
        glider.transform("mirror")


def test_slices_keep_cells_where_they_are():
    pattern = Pattern.random(30, 30, seed=4).centered()
    assert set(pattern[-3:5, 2:9]) == {(x, y) for x, y in pattern if -3 <= x < 5 and 2 <= y < 9}
    assert set(pattern[:0, -4:]) == {(x, y) for x, y in pattern if x < 0 and y >= -4}
    assert set(pattern[3, :]) == {(x, y) for x, y in pattern if x == 3}
    assert pattern[:, :] == pattern[-(2**99) : 2**99, :] == pattern
    assert not pattern[5:2, :] and not pattern[99:, :] and not Pattern()[:, :]
    with pytest.raises(ValueError, match="step"):
        pattern[::2, :]


def test_cells_are_read_and_set(glider):
    assert (glider[1, 0], glider[0, 0], glider[2**100, 0]) == (1, 0, 0)
    assert (1, 0) in glider and (0, 0) not in glider and len(glider) == 5
    assert list(glider.with_cells([(1, 0, 0), (-1, 5)])) == [(2, 1), (0, 2), (1, 2), (2, 2), (-1, 5)]
    assert glider.fill((0, 0, 3, 2), 0) == glider[:, 2:]
    assert Pattern("ABC!", "WireWorld").map_states({1: 3, 2: 0}).counts == {3: 2}
    with pytest.raises(ValueError, match="no state 2"):
        glider.with_cells([(0, 0, 2)])


def test_components_are_connected_within_a_distance():
    beacon = Pattern("2o$o$3bo$2b2o!")
    assert beacon.components() == [beacon[:2, :], beacon[2:, :]]
    assert beacon.components(3) == [beacon]
    assert Pattern().components() == []


def test_components_partition_a_pattern_under_every_rule(soup):
    pieces = soup.components()
    assert sum(piece.population for piece in pieces) == soup.population
    assert all(piece <= soup and piece.components() == [piece] for piece in pieces)


def test_gliders_are_found_and_separated_far_beyond_64_bits(glider):
    ash = Pattern("R-pentomino")[2**100]
    gliders = ash.find(glider)
    assert len(gliders) == 6
    assert gliders == [piece for piece in ash.components(2) if piece.apgcode == "xq4_153"]
    assert ash.replace(glider, "") == ash[-1000:1000, -1000:1000]
    assert ash.find(gliders[0], any_orientation=False, any_phase=False)[0] == gliders[0]


def test_find_takes_any_orientation_and_phase_unless_told_not_to(glider):
    placed = [
        glider[phase].transform(name).at_origin().shift(10 * column, 10 * phase)
        for phase in range(4)
        for column, name in enumerate(Pattern.TRANSFORMS)
    ]
    board = union(placed)
    assert board.find("glider") == placed
    assert board.count(glider, any_phase=False) == 16
    assert board.count(glider, any_orientation=False, any_phase=False) == 2


def test_an_occurrence_is_alone_unless_it_may_touch():
    board = Pattern("2o3b3o$2o3b3o!")
    assert board.count("block") == 1
    assert board.count("block", may_touch=True) == 3
    with pytest.raises(ValueError, match="empty"):
        board.find("")


def test_a_replacement_is_advanced_turned_and_moved_as_the_occurrence_is():
    ship, marker = Pattern("Copperhead"), Pattern("blinker").shift(30, 4)

    def placed(pattern):
        return pattern[3].shift(5, -70) | pattern[8].shift(100, 0)

    assert placed(ship).replace(ship, marker, any_orientation=False) == placed(marker)
    eater = Pattern("2o$obo$2bo$2b2o!")
    assert eater.transform("rot90").shift(9, 9).replace(eater, marker) == marker.transform("rot90").shift(9, 9)


def test_a_pattern_is_found_in_itself_under_every_rule(soup):
    assert soup.count(soup, any_orientation=False, any_phase=False) == 1


def test_triangles_are_found_only_where_they_point_the_same_way():
    shape = Pattern("3o$o!", "B45/S345L")
    board = shape.shift(10, 0) | shape.shift(21, 0)
    assert board.find(shape, any_orientation=False, any_phase=False) == [shape.shift(10, 0)]


def test_counting_and_replacing_work_on_a_vast_pattern():
    field = Pattern("block")
    for doubling in range(3, 28):
        field |= field.shift(2**doubling, 0)
        field |= field.shift(0, 2**doubling)
    assert field.count("block") == 4**25
    assert field.replace("block", "tub").count("tub") == 4**25
    for too_much in (lambda: field.find("block"), field.components, lambda: field.find(field)):
        with pytest.raises(TooLargeError):
            too_much()


def test_match_and_convolve_agree_with_sets():
    board, live, dead = Pattern.random(30, 30, seed=5), Pattern("2o$o!"), Pattern("$bo!")
    cells = set(board)
    offsets = {(x, y) for x, y in cells if {(x + 1, y), (x, y + 1)} <= cells and (x + 1, y + 1) not in cells}
    assert set(board.match(live, dead)) == offsets
    assert board.match(live, dead).convolve(live) == union(live.shift(x, y) for x, y in offsets)


@pytest.mark.parametrize("name", IMAGES)
def test_cells_go_round_a_torus(name):
    soup = Pattern.random(8, 8, seed=1, rule="Life:T8,8")
    images = (IMAGES[name](x, y) for x, y in soup)
    expected = {((x + 2**70 + 3 + 4) % 8 - 4, (y - 13 + 4) % 8 - 4) for x, y in images}
    assert set(soup.transform(name).shift(2**70 + 3, -13)) == expected


def test_no_cell_is_lost_at_the_edge_of_a_grid():
    soup = Pattern.random(16, 16, seed=1)
    walled = soup.centered().with_rule("Life:P16,16")
    assert walled.population == soup.population
    for lose in (lambda: soup.with_rule("Life:T16,16"), walled.at_origin, lambda: walled.convolve("2o!")):
        with pytest.raises(ValueError, match="outside the grid"):
            lose()


def test_texts_keep_their_places_on_a_bounded_grid():
    for operation in (lambda block: block.match("2o!", "2$o!"), lambda block: block.replace("2o$2o!", "2o$2o5bo!")):
        assert set(operation(Pattern("2o$2o!").with_rule("Life:T64,64"))) == set(operation(Pattern("2o$2o!"))) != set()


def test_objects_are_found_in_the_odd_generations_of_a_b0_rule():
    oscillator = Pattern("xp2_67fffe", "B017/S01")
    assert [oscillator[1].count(wanted) for wanted in (oscillator, "xp2_67fffe")] == [1, 1]
    assert not oscillator[1].replace(oscillator, "")


def test_the_standard_spaceships_have_their_initials():
    assert [Pattern(name).apgcode for name in ("LWSS", "mwss", "hwss")] == ["xq4_6frc", "xq4_27dee6", "xq4_27deee6"]
