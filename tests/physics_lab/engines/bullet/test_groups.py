"""PyBullet reads a group from a file. What it then has is measured with a probe."""

import math
import random
from pathlib import Path

import numpy as np
import pytest

import physics_lab
from benchmarks.judging import simulated
from physics_lab.engines.bullet import clients, shapes
from physics_lab.engines.bullet.library import pybullet
from physics_lab.engines.rigid.bodies import joined
from rules.bodies import Body, Box, Cylinder, Hull, Sphere, from_rotation

FAULTS = Path(__file__).parents[3] / "faults"
PROBE = 0.1  # Its radius.


def piece(rng, n):
    """Pieces are far enough apart that a probe beside one is nearest to that one."""
    size = [rng.uniform(0.5, 1) for _ in range(3)]
    shape = (Box(size), Sphere(size[0] / 2), Cylinder(size[0] / 2, size[2]))[n % 3]
    if n % 20 == 3:
        shape = Hull([rng.uniform(-0.5, 0.5) for _ in range(3)] for _ in range(12))
    at = [4 * k + rng.random() for k in (n % 6, n // 6 % 6, n // 36)]
    return Body(shape, at, from_rotation([rng.uniform(-180, 180) for _ in range(3)]))


def worst_error(pieces, articulated):
    """Hold a ball 0.2 off each piece in three places, and ask the engine how far off it is."""
    client = clients.borrow()
    try:
        group = shapes.create(client, joined(list(enumerate(pieces)), pieces), articulated, False)
        ball = pybullet.createCollisionShape(pybullet.GEOM_SPHERE, PROBE, physicsClientId=client)
        errors = []
        for each in pieces:
            for way in np.array([(0.6, 0.48, 0.64), (-0.8, 0.36, 0.48), (0, -0.6, -0.8)]):
                at = each.support_point(tuple(way)) + (0.2 + PROBE) * way
                near = pybullet.getClosestPoints(
                    -1,
                    group,
                    0.3,
                    collisionShapeA=ball,
                    collisionShapePositionA=at.tolist(),
                    physicsClientId=client,
                )
                errors.append(abs(min((point[8] for point in near), default=math.inf) - 0.2))
        return max(errors)
    finally:
        clients.give_back(client)


# The engine rounds corners by its margin of 0.001, and sharp ones lose a few times that.
ROUNDED = 0.005


@pytest.mark.parametrize(
    "counts", [(1, 2, 17, 40, 45, 200), pytest.param(range(1, 201), marks=pytest.mark.slow)]
)
def test_every_piece_of_a_group_is_where_it_was_written(counts):
    for count in counts:
        rng = random.Random(count)
        pieces = [piece(rng, n) for n in range(count)]
        assert worst_error(pieces, articulated=count % 2 == 0) < ROUNDED, count


def test_a_hull_of_500_points_is_whole_in_a_group():
    points = np.random.default_rng(0).normal(size=(500, 3))
    stone = Body(Hull((points / np.linalg.norm(points, axis=1, keepdims=True)).tolist()))
    assert worst_error([stone, Body(Sphere(1), (5, 1, 2))], False) < ROUNDED


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("degrees", [0.2, 89.8, 90])
def test_a_long_piece_keeps_its_turn_at_right_angles_to_the_group(axis, degrees):
    heavy = Body(Box((1, 2, 3)), mass=1e9)
    turn = from_rotation([degrees * (k == axis) for k in range(3)])
    assert worst_error([heavy, Body(Box((20, 21, 22)), (40, 0, 0), turn, 1)], False) < ROUNDED


@pytest.mark.parametrize("name", ["group-of-40.json", "group-of-45.json"])
def test_wrapped_cartons_stand(name):
    assert simulated(physics_lab.load(FAULTS / name)[0]).answer.stands is True
