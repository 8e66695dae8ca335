"""The solvers of a step against paper and each other, and fast paths against the general one."""

import itertools
import random
import subprocess
import sys

import numpy as np
import pytest

from benchmarks.speed import large
from physics_lab.kinds.stack.generate import FAMILIES, random_stack
from physics_lab.work.sweeping.source import Source
from rules import tiers
from rules.bodies import Body, Box, Hull, from_rotation
from rules.stack import Block, equilibrium
from rules.stack.contacts.finder import find_contacts
from rules.stack.judging import Judging
from rules.stack.scene import Conditions, Scene
from rules.stack.solver import newton
from rules.stack.solver.factor import Pattern, factor, substitute
from rules.stack.solver.mechanics import Mechanics
from rules.stack.tolerances import CAREFUL, HOPEFUL, ROUGH

SLAB = [Block((4, 4, 1), (0, 0, 0.5))]


def first_step(blocks, conditions, compile):
    return Judging(Scene(blocks), conditions).touching.friction.step(conditions, compile)


@pytest.fixture(params=["arrays", "kernels", "general"])
def compile(request, monkeypatch):
    if request.param == "general":
        monkeypatch.setattr(newton, "_MOST_ITERATIONS", 1)
        monkeypatch.setattr("rules.stack.solver.step._MOVES", np.inf)
    return request.param == "kernels"


@pytest.mark.parametrize("lean", [0.3, 0.6, 0.9])
def test_a_slab_accelerates_by_what_friction_leaves_of_the_slope(lean, compile):
    step = first_step(SLAB, Conditions((0.8 * lean, 0.6 * lean)), compile)
    left = max(lean - 0.5, 0)
    assert step.motion[0, :3] / 2e4 == pytest.approx((0.8 * left, 0.6 * left, 0), abs=2e-3)
    assert step.forces.sum(axis=0)[2] == pytest.approx(16, rel=0.01)


def test_a_cube_starts_to_tip_as_a_pendulum_would(compile):
    # About the edge: a weight 0.1 outside, and an inertia of 1/6 + 0.1² + 0.5².
    table = Block((2, 2, 1), (-1, 0, 0.5), fixed=True)
    step = first_step([table, Block((1, 1, 1), (0.1, 0, 1.5))], Conditions(), compile)
    assert step.motion[0, 4] / 2e4 == pytest.approx(0.1 / (1 / 6 + 0.26), rel=0.01)


def test_the_sparse_factors_solve_what_numpy_does():
    rng, count = np.random.default_rng(0), 7
    pairs = np.array([(0, 1), (1, 2), (2, 3), (3, 0), (4, 2), (1, 5), (count, 6)])
    pattern, dense = Pattern.of(count, pairs), 20 * np.eye(6 * count).reshape(count, 6, count, 6)
    for a, b in pairs[:-1]:
        dense[a, :, b], dense[b, :, a], dense[a, :, a] = dense[a, :, a] * [
            [[0]],
            [[0]],
            [[1]],
        ] + rng.normal(size=(3, 6, 6))
    columns = np.argsort(pattern.columns[:, 0]).repeat(
        np.diff(pattern.columns[pattern.order])[:, 0]
    )
    lower = dense[pattern.rows, :, columns].transpose(0, 2, 1).copy()
    upper = dense[columns, :, pattern.rows]
    given = rng.normal(size=(count, 6))
    expected = np.linalg.solve(dense.reshape(6 * count, -1), given.ravel())
    factor(pattern, lower, upper)
    substitute(pattern, lower, upper, given)
    assert given.ravel() == pytest.approx(expected)


def test_python_and_machine_code_follow_a_pile_to_the_same_bits(monkeypatch):
    case = Source("stack", 1, ("heap", "step", "shapes"))

    def ends():
        piles = (Judging(Scene(case.case(n).to_blocks()), Conditions((0.2, 0.1))) for n in range(3))
        return [pile.follow(pile.hopeful, HOPEFUL).pose.centres.tobytes() for pile in piles]

    monkeypatch.setattr(tiers, "_spent", np.inf)
    compiled = ends()
    monkeypatch.setattr(tiers, "_spent", -np.inf)
    monkeypatch.setattr(tiers, "_loaded", set())
    assert ends() == compiled


def test_faces_that_meet_exactly_need_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    script = """
from benchmarks.speed import large
from rules.jenga import to_blocks
from rules.stack import equilibrium

towers = [to_blocks(layers) for layers in (["111"] * 18, ["111", "100", *["111"] * 28])]
found = [*map(equilibrium, towers), *(equilibrium(large.arch(7, t)) for t in (0.2, 0.05))]
found.append(equilibrium(large.cartons(56, 1), acceleration=(0.8, 0), container=(1200, 700, 900)))
print(*(each.fate for each in found), [(each.margin, each.loads, each.movements) for each in found])
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.startswith("stands falls stands falls stands")
    assert (done.stderr, list(tmp_path.rglob("*.nbc"))) == ("", [])


def piles_of_boxes():
    for family in FAMILIES:
        for seed in range(12):
            yield Scene(random_stack(random.Random(seed), family)), Conditions()
    hostile = Source("stack", 5, ("uneven", "step", "post", "slope", "overhang", "sheet"))
    for case in map(hostile.case, range(60)):
        yield Scene(case.to_blocks(), friction=case.friction), Conditions(case.lean)


def test_each_shortcut_proves_only_what_a_path_finds():
    seen = set()
    for whole, conditions in piles_of_boxes():
        for _, scene in whole.split():
            quick = Judging(scene, conditions)
            if (fate := quick.verdict.fate) != "marginal" and (
                not quick.path or quick.path.pace == ROUGH
            ):
                path = quick.follow(quick.careful if fate == "stands" else quick.hopeful, CAREFUL)
                assert (path.rests and path.is_slight) is (fate == "stands")
                assert fate == "stands" or path.rests is False
                seen.add(fate)
    assert seen == {"stands", "falls"}


def test_level_patches_are_the_contacts_that_the_general_finder_has():
    for scene, _ in piles_of_boxes():
        level = [c for c in find_contacts(scene.blocks, scene.tolerances.touch) if c.normal[2]]
        found = {
            frozenset(c[:2]): {(round(x, 5), round(y, 5)) for x, y, _ in c.points} for c in level
        }
        for patch in (p for p in scene.patches.patches if p.width > scene.tolerances.band):
            assert found.pop(frozenset(patch[:2])) == {
                (round(x, 5), round(y, 5)) for x, y in patch.corners
            }


def test_a_straight_drop_is_as_far_as_the_path_goes():
    scene = Scene([Block((400, 300, 200), (0, 0, z)) for z in (100.5, 301.5, 502.5)])
    pile = Judging(scene, Conditions())
    assert pile.verdict.settles_by == 2.5
    assert pile.follow(pile.careful, CAREFUL).travel.max() == pytest.approx(2.5, rel=0.02)


@pytest.mark.parametrize("count", [0, 120, pytest.param(600, marks=pytest.mark.slow), 1100])
def test_friction_adds_to_the_margin_at_any_size(count):
    # Two corbels lean on each other. Beside them, on the same slab, is a wall of any size.
    places = ((260, 30), (180, 90), (100, 150))
    corbel = [Block((200, 200, 60), (side * x, 0, z + 60)) for side in (-1, 1) for x, z in places]
    slab = Block((800, 12000, 60), (0, 5500, 30))
    wall = [
        Block((200, 200, 60), (0, 300 + 200 * (n % 50), 90 + 60 * (n // 50))) for n in range(count)
    ]
    alone = equilibrium([slab, *corbel], friction=0.7).margin
    assert alone > 1
    assert equilibrium([slab, *corbel, *wall], friction=0.7).margin == pytest.approx(
        alone, rel=0.01
    )


def test_a_box_that_exactly_fills_the_gap_between_two_tables_falls_through():
    tables = [Block((1, 1, 1), (x, 0, 0.5), fixed=True) for x in (-1, 1)]
    assert equilibrium([*tables, Block((1, 1, 1), (0, 0, 1.5))], friction=2).fate == "falls"


@pytest.mark.parametrize(("friction", "stands"), [(1.2, True), (0.9, False)])
def test_two_cards_lean_on_each_other_if_an_edge_can_lodge_on_a_face(friction, stands):
    # Each leans by 45°, so the level push between them is 45° off the normal of any face.
    card = Body(Box((0.1, 1, 3)), quaternion=from_rotation((0, -45, 0)))
    card = card.moved((-card.bounds[0], 0, -card.bottom))
    twin = card.moved(turn=(0, 0, np.pi), pivot=(0, 0, 0))
    assert equilibrium([card, twin], friction=friction).stands is stands


def test_the_forces_balance_each_carton_that_has_settled():
    found = equilibrium(blocks := large.uneven_cartons(24, 3, joint=0), friction=0.5)
    net = np.zeros((len(blocks) + 1, 3))
    for force in found.forces:
        net[force.upper] += force.vector
        net[-1 if force.lower is None else force.lower] -= force.vector
    assert found.settles_by > 1
    assert net[:-1] == pytest.approx(np.tile((0, 0, 5.0), (24, 1)), abs=0.05)


@pytest.mark.parametrize(("z", "what"), [(1.0, "block 0"), (-3, "the ground")])
def test_blocks_that_overlap_are_refused(z, what):
    with pytest.raises(ValueError, match=f"Block 1 overlaps {what}"):
        equilibrium([Block((1, 1, 1), (0, 0, 0.5)), Block((1, 1, 1), (0, 0, z))])


def test_a_box_in_a_wall_is_refused_and_one_beside_a_deck_is_not():
    with pytest.raises(ValueError, match=r"Block 0 overlaps a wall by 0\.3"):
        equilibrium([Block((1, 1, 1), (0.2, 1, 0.5))], container=(2, 2, 2))
    assert equilibrium([Block((1, 1, 1), (3, 1, 0))], deck=(2, 2)).fate == "falls"


def test_a_dome_needs_the_same_friction_however_finely_it_is_cut():
    def dome(rings, sectors):
        def edge(ring, sector):
            up, turn = np.radians(80) * ring / rings, 2 * np.pi * sector / sectors
            way = np.array([np.cos(up) * np.cos(turn), np.cos(up) * np.sin(turn), np.sin(up)])
            return [2.8 * way, 3.2 * way]

        stones = itertools.product(range(rings), range(sectors))
        edges = (itertools.product((r, r + 1), (s, s + 1)) for r, s in stones)
        return [Body(Hull([at for each in four for at in edge(*each)])) for four in edges]

    coarse, fine = (equilibrium(dome(*n), friction=0.6) for n in ((6, 16), (12, 30)))
    assert fine.friction_needed == pytest.approx(coarse.friction_needed, rel=0.05)


def test_a_pallet_that_stands_by_its_gaps_closing_needs_no_more_friction_than_it_has():
    case = Source("stack", 5, ("hostile", "mixed")).case(339)
    found = equilibrium(case.to_blocks(), friction=case.friction)
    assert found.stands is True
    assert 0 <= found.friction_needed <= case.friction


def test_cartons_that_sleep_while_others_settle_end_where_they_would_awake(monkeypatch):
    scene = Scene(large.uneven_cartons(240, 5))

    def follow():
        pile = Judging(scene, Conditions())
        return pile.follow(pile.careful, CAREFUL)

    held, only = [], Mechanics.only
    monkeypatch.setattr(Mechanics, "only", lambda *given: held.append(1) or only(*given))
    asleep = follow()
    monkeypatch.setattr(Mechanics, "only", lambda mechanics, parts: mechanics)
    awake = follow()
    assert (bool(held), asleep.rests, awake.rests) == (True, True, True)
    assert asleep.travel == pytest.approx(awake.travel, abs=0.2)  # Of up to 7 mm.


def test_what_bears_a_moving_block_stays_awake_with_all_that_it_carries():
    column = [Block((3, 1, 1), (0, 0, 0.5 + n)) for n in range(3)]
    towers = [Block((1, 1, 1), (x, 0, 3.5 + n)) for x in (-1, 1) for n in range(2)]
    mechanics = Mechanics(Scene([*column, *towers]))
    awake = mechanics.around(np.arange(7) == 3, [mechanics.finder.contacts(0.01)])
    assert awake.tolist() == [False, False, True, True, True, True, True]
