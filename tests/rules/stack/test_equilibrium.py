import json
import random
from concurrent.futures import ThreadPoolExecutor

import highspy
import pytest

from physics_lab.kinds.stack.generate import FAMILIES, random_stack
from rules.stack import Block, SolverError, equilibrium, vertical
from rules.stack.contacts.boxes import Patches
from rules.stack.statics import load_path, program


def bricks(*places, **keys):
    """2 × 1 × 1 bricks at (x, course)."""
    return [Block((2, 1, 1), (x, 0, course + 0.5), **keys) for x, course in places]


def diamond(reach, x=0.0, course=0):
    """One brick, two that hang out by `reach`, and one across their tails.

    Each tail carries half a brick at its inner end, 2 − reach inside the edge, against its own
    weight at reach − 1 outside. They hold while (2 − reach) / 2 > reach − 1: a reach under 4/3.
    """
    return bricks((x, course), (x - reach, course + 1), (x + reach, course + 1), (x, course + 2))


def test_one_block_has_half_its_width_to_spare_and_presses_under_its_centre():
    found = equilibrium([Block(size=(2, 1, 1), position=(0, 0, 0.5))])
    assert (found.stands, found.margin, found.gives_way) == (True, 0.5, ())
    (force,) = found.forces
    assert (force.lower, force.upper, force.point, force.magnitude) == (None, 0, (0, 0, 0), 2)


@pytest.mark.parametrize(
    ("x", "stands"), [(0.8, True), (0.99, True), (0.995, "marginal"), (1.01, False), (1.5, False)]
)
@pytest.mark.parametrize("rule", [equilibrium, vertical])
def test_the_margin_of_an_overhang_is_its_distance_to_the_edge(rule, x, stands):
    found = rule(bricks((0, 0), (x, 1)))
    assert found.stands == stands
    assert found.margin == pytest.approx(1 - x, abs=1e-6)


def test_blocks_that_balance_in_pairs_topple_together():
    found = equilibrium(bricks((0, 0), (0.8, 1), (1.6, 2)))
    assert (found.stands, found.gives_way, found.forces) == (False, (1, 2), ())


def test_a_bridge_shares_its_weight_by_the_lever_rule():
    pillars = [Block((0.1, 1, 1), (x, 0, 0.5)) for x in (-1, 3)]
    found = equilibrium([*pillars, Block((6.2, 1, 1), (0, 0, 1.5), mass=8)])
    shares = {force.lower: force.magnitude for force in found.forces if force.upper == 2}
    assert shares == pytest.approx({0: 6, 1: 2}, abs=0.1)
    assert found.margin == pytest.approx(0.05)  # Then the pillars' patches vanish.


@pytest.mark.parametrize("reach", [1.25, 1.3, 1.4, 1.6])
def test_a_counterweight_that_must_press_in_just_the_right_place(reach):
    # With patches inset by d: (2 − reach − 2d) / 2 = reach − 1 + d.
    assert vertical(diamond(reach)).margin == pytest.approx((4 - 3 * reach) / 4, abs=1e-6)


def test_a_fixed_block_can_push_down_but_never_hold_up():
    wall = bricks((0, 0), (0, 2), fixed=True)
    beam = Block((8, 1, 1), (3, 0, 1.5))
    assert equilibrium([*wall, beam]).stands is True
    assert equilibrium([wall[1], beam]).stands is False


def test_there_is_no_margin_in_mid_air_or_when_nothing_can_move():
    floating = equilibrium(bricks((0, 0), (0, 2)))
    assert (floating.stands, floating.margin, floating.gives_way) == (False, None, (1,))
    for blocks in ([], bricks((0, 5), fixed=True)):
        assert (equilibrium(blocks).stands, equilibrium(blocks).margin) == (True, None)


@pytest.mark.parametrize(("reach", "stands"), [(1.3, True), (1.36, False)])
def test_a_light_mechanism_is_not_lost_under_a_heavy_neighbour(reach, stands):
    heavy = bricks((10, 0), (10, 1), mass=1e8)
    assert equilibrium(diamond(reach) + heavy, friction=0).stands is stands


@pytest.mark.parametrize("family", FAMILIES)
def test_the_forces_push_and_balance_every_block(family):
    stacks = [random_stack(random.Random(seed), family) for seed in range(40)]
    standing = [(blocks, found) for blocks in stacks if (found := vertical(blocks)).stands is True]
    assert len(standing) >= 10
    for blocks, found in standing:
        forces = found.forces
        assert all(force.magnitude > 0 for force in forces)
        for i, block in enumerate(blocks):
            if not block.fixed:
                pushes = [((f.upper == i) - (f.lower == i)) * f.magnitude for f in forces]
                moments = [
                    sum(p * f.point[n] for p, f in zip(pushes, forces, strict=True)) for n in (0, 1)
                ]
                weight = [block.mass * v for v in (1, *block.centre_of_mass[:2])]
                assert [sum(pushes), *moments] == pytest.approx(weight, abs=1e-6)


@pytest.mark.parametrize("family", ["wall", "pallet"])
def test_passing_loads_down_and_mending_them_equals_one_whole_program(family):
    outcomes = set()
    for seed in range(150):
        contacts = Patches(random_stack(random.Random(seed), family, edge=True))
        shapes = [patch.inset(0.013, contacts.noise) for patch in contacts.patches]
        whole = program.solve(contacts, shapes, contacts.top_down)
        assert load_path.balance(contacts, 0.013, whole=0).holds == whole.holds
        outcomes.add(whole.holds)
    assert outcomes == {True, False}


@pytest.mark.parametrize(("reach", "stands"), [(1.3, True), (1.4, False)])
def test_a_large_stack_is_decided_where_it_is_weak(reach, stands, monkeypatch):
    wall = bricks(
        *((2.1 * n + 0.7 * (course % 2), course) for n in range(20) for course in range(21))
    )
    sizes, solve = [], program.solve
    monkeypatch.setattr(program, "solve", lambda *a: sizes.append(len(a[2])) or solve(*a))
    assert vertical(wall + diamond(reach, 21, 21)).stands is stands
    assert 0 < max(sizes) < 30


def test_a_solver_that_gives_up_is_an_error_and_not_a_fall(monkeypatch):
    monkeypatch.setattr(
        highspy.Highs, "getModelStatus", lambda _: highspy.HighsModelStatus.kUnknown
    )
    with pytest.raises(SolverError, match="Unknown"):
        equilibrium(diamond(1.3))


def test_it_works_in_a_program_that_runs_highs_on_several_threads():
    def after_their_own_solve():
        theirs = highspy.Highs()
        theirs.setOptionValue("output_flag", False)
        theirs.setOptionValue("threads", 2)
        theirs.addVar(0, 1)
        assert theirs.run() == highspy.HighsStatus.kOk
        return equilibrium(diamond(1.3)).stands

    with ThreadPoolExecutor(1) as fresh:  # Each thread has a scheduler of its own.
        assert fresh.submit(after_their_own_solve).result() is True


@pytest.mark.parametrize(
    ("name", "differences"),
    [
        (
            "gravity_world_model",
            {"gwm-2518": True, "gwm-2754": "marginal", "gwm-3968": "marginal"},
        ),
        ("overhang", {}),
        ("packingsolver", {}),
        ("bed_bpp_pallets", {}),
    ],
)
def test_outside_labels(outside, name, differences):
    data = json.loads(outside(f"cases/{name}.json").read_text())
    found = {}
    for case in data["cases"]:
        blocks = [Block(**block) for block in case["blocks"]]
        stands = equilibrium(blocks, data["tolerance"], friction=data.get("friction", 0.5)).stands
        if stands != case.get("expect", {"stands": False})["stands"]:
            found[case["name"]] = stands
    assert found == differences
