"""Rigid bodies of any shape, in any pose. Geometry only: nothing here gives a verdict."""

from rules.bodies.body import Body
from rules.bodies.rotations import from_rotation
from rules.bodies.setting import SteadyForce
from rules.bodies.shapes import Box, Cylinder, Hull, Shape, Sphere

__all__ = ["Body", "Box", "Cylinder", "Hull", "Shape", "Sphere", "SteadyForce", "from_rotation"]
