"""Inertia added to bodies that carry much, without weight, so that the solver converges.

PyBullet solves one contact at a time. Under a heavy load a light body takes up each correction
and passes little on, so it creeps, and a tall stack sags. Inertia changes no balance of forces, and
what is added is small beside that of the load with which the body moves.
"""

from typing import NamedTuple

from physics_lab.engines.rigid.scene import Scene
from physics_lab.engines.rigid.world import Settings

SHARE = 0.2  # Of the heaviest body on it: the least inertial mass that a body has.

# A body's moments of inertia are multiplied by this share of what it carries, over its own mass,
# up to a limit. Beyond that the load would topple noticeably later.
_TURNING, _MOST_TURNING = 0.5, 4.0

# Steps a second from which that is done. With coarser steps it makes a Jenga tower sway more.
_FINE = 1920


class ScaledMass(NamedTuple):
    mass: float  # Inertial, with its own.
    turning: float  # A factor on the moments that it would have at that mass.
    laden: bool  # Whether it carries over twice that mass.


def scaled_masses(scene: Scene, settings: Settings) -> list[ScaledMass]:
    carried = [0.0] * len(scene.bodies)
    for upper in reversed(range(len(carried))):
        for lower in (under := scene.supports[upper]):
            carried[lower] += (carried[upper] + scene.bodies[upper].mass) / len(under)
    masses = [
        max(b.mass, SHARE * load) for b, load in zip(scene.bodies, scene.heaviest, strict=True)
    ]
    most = _MOST_TURNING if settings.rate >= _FINE else 1
    return [
        ScaledMass(mass, min(max(_TURNING * load / mass, 1), most), load > 2 * mass)
        for mass, load in zip(masses, carried, strict=True)
    ]
