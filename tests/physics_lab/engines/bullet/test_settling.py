"""The engine with real gaps, and with bodies that used to mislead it. Values are from paper."""

import math
import random
from pathlib import Path

import pytest

import physics_lab
from benchmarks.judging import simulated
from physics_lab.engines.bullet.engine import BULLET, Bullet
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.stability import decide
from physics_lab.engines.rigid.tilting import weakest
from physics_lab.engines.rigid.world import Settings
from physics_lab.kinds.stack import hostile

FAULTS = Path(__file__).parents[3] / "faults"


def fault(name):
    return physics_lab.load(FAULTS / name)[0]


def answer(*blocks, **keys):
    return simulated(physics_lab.make_case("stack", blocks=list(blocks), **keys)).answer


def box(size, x, bottom, **keys):
    return {"size": size, "position": [x, 0, bottom + size[2] / 2]} | keys


@pytest.mark.parametrize(
    ("name", "stands", "falls", "how"),
    [
        ("rocks-2mm.json", False, False, {"tips"}),
        ("slides-3mm.json", False, False, {"slides"}),
        ("topples-on-step.yaml", False, True, {"tips"}),
        ("under-a-ceiling.json", False, True, {"slides"}),
        ("sliver.yaml", False, True, {"tips"}),
        ("corbel.yaml", True, False, set()),
        ("harmonic-31.yaml", True, False, set()),
        ("tall-post.json", True, False, set()),
    ],
)
def test_stands_settles_or_falls(name, stands, falls, how):
    seen = simulated(fault(name)).answer
    assert (seen.stands, seen.falls, seen.doubt) == (stands, falls, None)
    assert {movement.how for movement in seen.movements} == how
    assert (seen.settles_by is None) is falls


# The bridge turns by 2/220 about its edge, and its far top corner is 266 mm from there.
@pytest.mark.parametrize(
    ("name", "distance"),
    [("rocks-2mm.json", 2.42), ("chain-of-gaps.json", 2.42), ("slides-3mm.json", 3)],
)
def test_how_far_it_settles(name, distance):
    assert simulated(fault(name)).answer.settles_by == pytest.approx(distance, rel=0.05)


@pytest.mark.parametrize(("limit", "falls"), [(2, True), (3.05, "marginal"), (4, False)])
def test_the_settle_limit_parts_a_slide_from_a_fall(limit, falls):
    seen = simulated(fault("slides-3mm.json").changed(settle_limit=limit)).answer
    assert (seen.stands, seen.falls, bool(seen.doubt)) == (False, falls, falls == "marginal")


def test_a_wide_limit_lets_a_long_drop_settle():
    seen = answer(box([1, 1, 1], 0, 0.5), settle_limit=0.8)
    assert (seen.falls, seen.movements[0].how) == (False, "unsupported")
    assert seen.settles_by == pytest.approx(0.5, rel=0.02)


@pytest.mark.parametrize(("height", "falls"), [(400, False), (900, True)])
def test_momentum_carries_a_tall_box_over_a_step(height, falls):
    # At 900 the tilted pose balances, but the drop frees enough energy to carry it over.
    supports = box([400, 300, 300], -200, 0), box([400, 300, 298], 200, 0)
    assert answer(*supports, box([60, 300, height], 4, 300), settle_limit=100).falls is falls


def test_a_carton_that_jams_between_its_neighbours_has_settled():
    # Its corner needs 2.4 mm to swing past, and has 1.5.
    seen = simulated(fault("between-neighbours.yaml")).answer
    assert (seen.fate, seen.doubt, seen.movements[0].names) == ("settles", None, ("flat carton",))


def test_overlaps_within_the_tolerance_are_no_movement():
    row = [box([1, 1, 1 + extra], x, -0.003) for x, extra in ((-0.498, 0.004), (0.498, 0.008))]
    seen = answer(*row, box([1, 1, 1], 0.1, 0.999))
    assert (seen.stands, seen.settles_by, seen.movements) == (True, 0, ())


def test_what_only_rides_on_a_tipping_block_is_not_named():
    seen = answer(box([1, 1, 1], 0, 0), box([1, 1, 1], 0.7, 1), box([1, 1, 1], 0.7, 2))
    assert [(m.blocks, m.how) for m in seen.movements] == [((1,), "tips")]
    assert seen.fall.blocks == (1, 2)


def test_an_unrelated_post_does_not_blur_a_fall():
    case = fault("beside-a-post.yaml")
    seen, alone = (simulated(c).answer for c in (case, case.changed(blocks=case.blocks[:2])))
    assert seen.falls is True
    assert seen.resolution == alone.resolution < 0.04


def test_a_light_block_that_carries_nothing_falls_as_quickly_as_any():
    under_a_bridge = box([1, 1, 0.5], 0, 0, fixed=True), box([1, 1, 0.5], 0.52, 0.5, mass=1e-3)
    piers = (box([1, 1, 1.09], x, 0, fixed=True) for x in (-3, 3))
    seen = answer(*under_a_bridge, *piers, box([7, 1, 1], 0, 1.09, mass=100))
    assert (seen.stands, seen.fall.blocks) == (False, (1,))


def test_a_thin_light_sheet_slides_at_the_angle_of_friction():
    found = weakest(BULLET, [build_scene(fault("slip-sheet.yaml").to_blocks(), 0.5)])
    assert (found.degrees, found.doubt) == (
        pytest.approx(math.degrees(math.atan(0.5)), abs=1),
        None,
    )


def test_where_the_solver_is_too_soft_it_says_so():
    class Coarse(Bullet):
        refinements = (Settings(48, 2), Settings(72, 2), Settings(96, 2))

    scene = build_scene(fault("harmonic-31.yaml").to_blocks(), 0.5)
    found = decide(Coarse(), scene)
    assert (found.stands, found.falls) == ("marginal", "marginal")
    assert "too tall" in found.doubt
    assert "too tall" in weakest(Coarse(), [scene]).doubt


def test_loads_are_weighed_at_every_step_of_a_build():
    # By the lever rule: 10 + 2 / 2 - 0, less what the supports' width lets the other one take.
    (over,) = simulated(fault("overload-in-build.json")).answer.overloads
    assert (over.block, over.step) == (0, 4)
    assert 8.5 < over.load <= 11


def test_a_later_fall_is_not_hidden_by_a_step_that_settles():
    seen = answer(box([1, 1, 1], 0, 0.03), box([1, 1, 1], 0.8, 1.03), build=True)
    assert (seen.falls, seen.failing_step) == (True, 2)


def test_noise_counts_falls_and_neither_settling_nor_unclear_runs():
    noise = {"mass": 0.1, "simulations": 3}
    for drop, share, unclear in ((0.05, 0, 0), (0.1, 0, 3), (0.2, 1, 0)):
        seen = answer(box([1, 1, 1], 0, drop), noise=noise)
        assert (seen.collapse_probability, seen.unclear_samples) == (share, unclear)


@pytest.mark.parametrize("seed", range(3))
def test_a_sound_pallet_of_uneven_cartons_settles_by_a_few_millimetres(seed):
    case = physics_lab.make_case("stack", **hostile.FAMILIES["interlocked"](random.Random(seed)))
    seen = simulated(case).answer
    assert seen.falls is False
    assert seen.settles_by < 0.06 * seen.settings.block_width
