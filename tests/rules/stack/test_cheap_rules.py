import pytest

from rules.stack import Block, area, original, support


def bricks(*places):
    return [Block((2, 1, 1), (x, 0, course + 0.5)) for x, course in places]


def test_support_names_the_load_with_the_least_margin():
    found = support(bricks((0, 0), (0.8, 1), (1.6, 2)))
    assert (found.stands, found.gives_way, found.height) == (False, (1, 2), 1)
    assert found.margin == pytest.approx(-0.2)
    assert found.centre == pytest.approx((1.2, 0, 2))


def test_support_weighs_each_block_of_a_load():
    # A mass of 2 at 0.5 and one of 6 at 1.4 act at 1.175, and the edge is at 1.
    found = support([*bricks((0, 0), (0.5, 1)), Block((2, 1, 1), (1.4, 0, 2.5), mass=6)])
    assert (found.stands, found.margin) == (False, pytest.approx(-0.175))


def test_support_judges_separate_groups_separately():
    assert support(bricks((0, 0), (-1.2, 1), (1.2, 1))).gives_way == (1, 2)


def test_support_takes_a_connected_group_as_glued():
    assert support(bricks((0, 0), (-1.6, 1), (1.6, 1), (0, 2))).stands is True


def test_support_counts_patches_at_other_heights():
    tall, lintel = Block((1, 1, 2), (4, 0, 1)), Block((4, 1, 1), (2.5, 0, 2.5))
    assert support([*bricks((0, 0), (0.5, 1)), tall, lintel]).stands is True


def test_support_on_the_edge_is_marginal_and_in_mid_air_has_no_margin():
    assert support(bricks((0, 0), (1, 1))).stands == "marginal"
    floating = support(bricks((0, 3)))
    assert (floating.stands, floating.margin) == (False, None)


@pytest.mark.parametrize(("x", "stands"), [(0.49, True), (0.5, True), (0.51, False)])
def test_area_wants_three_quarters(x, stands):
    found = area(bricks((0, 0), (x, 1)))
    assert (found.stands, found.gives_way) == (stands, () if stands else (1,))
    assert found.margin == pytest.approx((2 - x) / 2 - 0.75)


def test_area_adds_up_every_support():
    assert area(bricks((-1.2, 0), (1.2, 0), (0, 1))).margin == pytest.approx(0.8 - 0.75)


@pytest.mark.parametrize(("x", "stands"), [(2, True), (2.01, False)])
def test_original_counts_the_edge_as_inside_and_looks_at_nothing_else(x, stands):
    assert original(bricks((0, 0), (x, 7))).stands is stands
