"""Pymunk hangs bubbles from the ceiling with joints, takes some away and sees what falls.

Lengths are in diameters, and y grows down from the ceiling.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pymunk

Point = tuple[float, float]

TIME_STEP = 1 / 30  # Seconds.
_GRAVITY = 30.0  # Diameters per second squared.

# Diameters to spare between bubbles that touch. The next nearest are at least 0.2 further apart.
_SLACK = 0.01

# The ceiling's pull travels a few joints in each step, so the far end of a chain falls freely at
# first. Once it has reached no new bubble for this many steps, it has reached all that it will.
_QUIET_STEPS = 40

# Share of the speed of free fall. Bubbles that only hold each other lose none of it at all.
_SLOWED = 1e-6


@dataclass(frozen=True)
class Dropped:
    """Which bubbles fell, by their place in the input."""

    fallen: tuple[int, ...]
    frames: tuple[tuple[Point, ...], ...]  # Their centres in each of the first steps, if recorded.


def drop(
    bubbles: Sequence[Point], removed: Collection[int], record: bool = False, touching: float = 1.0
) -> Dropped:
    """Join bubbles up to `touching` apart, remove those numbered in `removed`, and let go."""
    space = pymunk.Space()
    space.gravity = 0, _GRAVITY
    bodies = _hang(space, bubbles, touching)
    gone = dict.fromkeys(bodies.pop(number) for number in removed)
    cut = [joint for joint in space.constraints if joint.a in gone or joint.b in gone]
    space.remove(*cut, *gone)

    plumb = pymunk.Body(1, math.inf)  # Joined to nothing, it measures a free fall.
    space.add(plumb)
    frames: list[dict[int, Point]] = []
    falling, quiet = bodies, 0
    while falling and quiet < _QUIET_STEPS:
        if record and len(frames) < _QUIET_STEPS:
            frames.append({n: (body.position.x, body.position.y) for n, body in falling.items()})
        space.step(TIME_STEP)
        free_speed = plumb.velocity.y * (1 - _SLOWED)
        free = {n: body for n, body in falling.items() if body.velocity.y > free_speed}
        falling, quiet = free, quiet + 1 if len(free) == len(falling) else 0
    return Dropped(tuple(falling), tuple(tuple(frame[n] for n in falling) for frame in frames))


def _hang(space: pymunk.Space, bubbles: Sequence[Point], touching: float) -> dict[int, pymunk.Body]:
    bodies = {}
    for number, (x, y) in enumerate(bubbles):
        body = bodies[number] = pymunk.Body(1, math.inf)  # No turning, so one joint holds firm.
        body.position = x, y
        touched = space.point_query((x, y), touching + _SLACK - 0.5, pymunk.ShapeFilter())
        anchors = sorted((hit.shape.body for hit in touched if hit.shape.body), key=_position)
        joints = [pymunk.PivotJoint(a, body, (a.position + body.position) / 2) for a in anchors]
        if y < 0.5 + _SLACK:
            joints.append(pymunk.PivotJoint(space.static_body, body, (x, 0)))
        for joint in joints:
            joint.max_bias = 0  # Pulling stretched joints back would make long chains whip.
        space.add(body, pymunk.Circle(body, 0.5), *joints)
    space.remove(*space.shapes)  # With collisions, a loose bubble could rest on one that hangs.
    return bodies


def _position(body: pymunk.Body) -> pymunk.Vec2d:
    return body.position
