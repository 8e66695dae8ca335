import itertools
import math
import subprocess
import sys

import pytest

from physics_lab.engines.bubble_drop import drop
from physics_lab.engines.bubble_flight import fly
from physics_lab.engines.gem_fall import fall

H = math.sqrt(3) / 2


def test_a_shot_leaves_a_wall_at_the_angle_at_which_it_came():
    path = fly([], 5, (2.5, 5.5), 45, 1.0, speed=30).path
    assert [*path[1], *path[2]] == pytest.approx([4.5, 3.5, 1.5, 0.5], abs=1e-6)


@pytest.mark.parametrize("speed", [1e-6, 1, 60, 1e4, 1e9])
@pytest.mark.parametrize("contact", [0.999, 0.82, 0.1])
def test_the_default_stepping_stops_at_the_touch_at_any_speed(speed, contact):
    flown = fly([(2.5, 3.0)], 5, (2.5, 9), 90, contact, speed)
    assert flown.path[-1] == pytest.approx((2.5, 3.0 + contact), abs=1e-6)


def test_a_bounce_beside_a_bubble_is_counted_once():
    # The steps after the bounce are tiny, and the shot still overlaps the wall during them.
    flown = fly([(4.5, 2.501 - 1e-7)], 5, (2.5, 5.5), 45, 0.999, speed=30)
    assert len(flown.path) == 3


def test_a_long_fixed_step_tunnels():
    flown = fly([(2.5, 4.5)], 5, (2.5, 9), 90, 1.0, speed=180, time_step=1 / 60)
    assert flown.tunnelled
    assert flown.path[-1] == pytest.approx((2.5, 0))
    assert not fly([(2.5, 4.5)], 5, (2.5, 9), 90, 1.0, speed=30, time_step=1 / 60).tunnelled


def test_the_longest_step_cannot_leave_the_field():
    x, y = fly([], 15, (7.5, 18), 10, 1.0, speed=100, time_step=1).path[-1]
    assert y < 0.5
    assert abs(x) < 200


def snake(rows):
    """One chain, which crosses the whole board in every second row."""
    cells = [(0, 0)]
    for row in range(1, rows):
        cells += [(row, c) for c in ([0], range(15), [13], range(15))[(row - 1) % 4]]
    return [(c + 0.5 + row % 2 / 2, 0.5 + row * H) for row, c in cells]


def test_a_long_chain_hangs_by_one_bubble_and_falls_without_it():
    chain = snake(20)
    assert drop(chain, []).fallen == ()
    assert drop(chain, [0]).fallen == tuple(range(1, len(chain)))


def test_a_loose_bubble_is_not_caught_by_those_below_it():
    chain = snake(5)
    assert drop([*chain, (7.5, 0.6)], []).fallen == (len(chain),)


@pytest.mark.parametrize("rows", [1, 3, 8, 32])
def test_gems_pile_up_in_order_from_the_floor(rows):
    spaced = [(row, 0) for row in range(-rows, rows, 2)]
    assert fall([*spaced, (-1, 1)], rows).rows == (*range(rows), rows - 1)


@pytest.mark.parametrize(("rows", "gap"), [(24, 23), (32, 1), (32, 3), (32, 16), (32, 31)])
def test_a_tall_column_lands_without_crushing(rows, gap):
    fallen = fall([(row, 0) for row in range(-gap, rows - gap)], rows, record=True)
    assert fallen.rows == tuple(range(rows))
    assert min(b - a for frame in fallen.frames for a, b in itertools.pairwise(frame)) > 0.7


def test_gems_fall_through_holes_and_land_on_blockers():
    gems = [(-2, 0), (-1, 0), (0, 0), (0, 1), (3, 1)]
    fallen = fall(gems, 6, record=True, holes=[(1, 0), (3, 0), (5, 0)], blockers=[(2, 1)])
    assert fallen.rows == (0, 2, 4, 1, 5)
    assert fallen.frames[0] == (-2, -1, 0, 0, 3)
    assert max(frame[3] for frame in fallen.frames) < 1.2


def test_the_engines_know_no_rule():
    modules = ", ".join(
        f"physics_lab.engines.{m}" for m in ("bubble_drop", "bubble_flight", "gem_fall")
    )
    script = f"import sys, {modules}; sys.exit('rules' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_heavy_mass_on_a_long_thread_is_held():
    thread = [(0.5 + row % 2 / 2, 0.5 + row * H) for row in range(44)]
    mass = [(c + 0.5 + row % 2 / 2, 0.5 + row * H) for row in range(44, 64) for c in range(30)]
    assert drop(thread + mass, []).fallen == ()
    assert drop(thread + mass, [20]).fallen == tuple(range(21, 644))
