"""Pymunk flies a bubble between two walls, until it touches the ceiling or another bubble.

Lengths are in diameters, and y grows down from the ceiling.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pymunk

Point = tuple[float, float]

# Diameters. Each default step goes this far past the free distance, so that shapes do overlap
# and the engine reports a collision. It bounds the error of each bounce and of the stop.
_OVERSHOOT = 1e-8

_LEFT, _RIGHT, _CEILING, _BUBBLE, _SHOT = 1, 2, 4, 8, 16  # Collision types and filter categories.
_ONLY = {kind: pymunk.ShapeFilter(mask=kind) for kind in (_LEFT, _RIGHT, _CEILING, _BUBBLE)}


@dataclass(frozen=True)
class Flown:
    """What became of a shot."""

    path: tuple[Point, ...]  # The centre at the launcher, at each bounce and where it stopped.
    tunnelled: bool  # Whether a fixed step carried it through a bubble with no collision.


def fly(
    bubbles: Sequence[Point],
    width: float,
    launcher: Point,
    angle: float,
    contact: float,
    speed: float,
    time_step: float | None = None,
) -> Flown:
    """Shoot at `angle` degrees and `speed` diameters a second, past bubbles at these centres.

    With no `time_step`, each step is as long as the engine's own distance queries prove safe.
    """
    radius = contact / 2
    stride = 0.0 if time_step is None else speed * time_step
    space = _arena(bubbles, width, launcher[1], radius, thickness=10 + 4 * stride)
    shot = pymunk.Body(1, math.inf)
    shot.position = launcher
    shot.velocity = speed * math.cos(math.radians(angle)), -speed * math.sin(math.radians(angle))
    space.add(shot, _tagged(pymunk.Circle(shot, radius), _SHOT))

    stops: list[Point] = []

    def stop(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> None:
        stops.append((shot.position.x, shot.position.y))
        arbiter.process_collision = False

    space.on_collision(_SHOT, _CEILING, begin=stop)
    space.on_collision(_SHOT, _BUBBLE, begin=stop)
    space.on_collision(_SHOT, _LEFT, pre_solve=_bounce_once)
    space.on_collision(_SHOT, _RIGHT, pre_solve=_bounce_once)

    path = [launcher]
    tunnelled = False
    while True:
        before, heading = shot.position, shot.velocity
        space.step(time_step or _safe_time(space, shot, radius))
        if stops:
            return Flown((*path, stops[0]), tunnelled)
        if shot.velocity.y > -1e-9 * speed:
            raise RuntimeError("Pymunk lost the shot: it no longer rises.")
        if shot.velocity.x * heading.x < 0:
            path.append((shot.position.x, shot.position.y))
        if time_step and not tunnelled:
            tunnelled = _crosses_bubble(space, before, shot.position, radius - _OVERSHOOT)


def _arena(
    bubbles: Sequence[Point], width: float, depth: float, radius: float, thickness: float
) -> pymunk.Space:
    """Build the fixed shapes. A centre meets walls and ceiling at 0.5, whatever the radius."""
    space = pymunk.Space()
    inset = 0.5 - radius
    left, right, top, bottom = -thickness, width + thickness, -thickness, depth + thickness
    for kind, box in (
        (_LEFT, pymunk.BB(left, 3 * top, inset, bottom)),
        (_RIGHT, pymunk.BB(width - inset, 3 * top, right, bottom)),
        (_CEILING, pymunk.BB(left, top, right, inset)),
    ):
        space.add(_tagged(pymunk.Poly.create_box_bb(space.static_body, box), kind))
    space.add(*(_tagged(pymunk.Circle(space.static_body, radius, at), _BUBBLE) for at in bubbles))
    return space


def _tagged(shape: pymunk.Shape, kind: int) -> pymunk.Shape:
    shape.elasticity = 1  # The engine multiplies those of two shapes, and its default is 0.
    shape.collision_type = kind
    shape.filter = pymunk.ShapeFilter(categories=kind)
    return shape


def _bounce_once(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> None:
    """Let a shot leave a wall that it still overlaps. The solver would turn it back again."""
    arbiter.process_collision = arbiter.bodies[0].velocity.dot(arbiter.normal) > 0


def _safe_time(space: pymunk.Space, shot: pymunk.Body, radius: float) -> float:
    """Return a time in which the shot can at most just begin to overlap something."""
    position, velocity = shot.position, shot.velocity
    wall = _RIGHT if velocity.x > 0 else _LEFT
    closing = {wall: abs(velocity.x), _CEILING: abs(velocity.y), _BUBBLE: velocity.length}
    time = math.inf
    for kind, speed in closing.items():
        nearest = space.point_query_nearest(position, math.inf, _ONLY[kind])
        if nearest is not None and speed:
            time = min(time, max(nearest.distance - radius, 0) / speed)
    return time + _OVERSHOOT / velocity.length


def _crosses_bubble(
    space: pymunk.Space, start: pymunk.Vec2d, end: pymunk.Vec2d, radius: float
) -> bool:
    # A segment query on the space skips shapes whose boxes its centre line misses.
    swept = pymunk.BB.newForCircle((start + end) / 2, start.get_distance(end) / 2 + radius)
    near = space.bb_query(swept, _ONLY[_BUBBLE])
    return any(shape.segment_query(start, end, radius) is not None for shape in near)
