"""Name the blocks with which a movement starts, as against those that only ride on them."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from rules.bodies.body import Body
from rules.bodies.shapes import Cylinder, Sphere
from rules.bodies.vectors import Vector, dot
from rules.stack.path import Path
from rules.stack.scene import Scene
from rules.stack.touch import Contact, find_contacts
from rules.stack.verdict import How, Movement

_NOTICED = 0.1  # Share of the largest movement, below which a block is not named.
_RIDES = 0.5  # A block rides if it moves against a support by less than this share of its travel.
_BEARS = 0.05  # The least upward part of the normal of a contact that supports.


def moving(scene: Scene, path: Path) -> list[int]:
    least = max(_NOTICED * path.travel.max(), scene.band / 50)
    return [int(i) for i in np.flatnonzero(path.travel > least)]


def movements(scene: Scene, path: Path) -> Iterator[Movement]:
    """Yield a movement for each part that does not just ride, the one that goes farthest first."""
    contacts = find_contacts(path.start, scene.hair, scene.deck, scene.container)
    moved = set(moving(scene, path))
    parts = [part for part in path.parts.members if moved.intersection(part)]
    for part in sorted(
        parts, key=lambda part: -round(max(path.travel[list(part)]) / scene.band, 3)
    ):
        supports = [found for contact in contacts if (found := _support(contact, part))]
        if how := _how(path, part, supports, moved):
            yield Movement(
                part, how, scene.rounded(max(path.travel[list(part)])) if path.rests else None
            )


def _support(contact: Contact, part: tuple[int, ...]) -> tuple[int, int, Contact] | None:
    """Return the block of a part that a contact holds up, and what holds it."""
    if contact.second in part and contact.normal[2] > _BEARS:
        return contact.second, contact.first, contact
    if contact.first in part and contact.normal[2] < -_BEARS:
        return contact.first, contact.second, contact
    return None


def _how(
    path: Path, part: tuple[int, ...], supports: list[tuple[int, int, Contact]], moved: set[int]
) -> How | None:
    if not supports:
        return "unsupported"
    slips, swings, rolls = [], [], False
    for own, other, contact in supports:
        before, against = path.start[own], partial(_against, path, own, other)
        swings.append(max(map(against, before.mesh.vertices)))
        if other in moved and swings[-1] < _RIDES * path.travel[own]:
            return None
        slips.append(min(map(against, contact.points)))
        rolls |= _round_toward(before, contact)
    if min(slips) > 0.5 * max(swings):
        return "slides"
    return "rolls" if rolls else "tips"


def _against(path: Path, own: int, other: int, at: Vector) -> float:
    """Return how far apart two bodies have carried a point that they shared at the start."""
    mine, theirs = (
        at if i < 0 else path.bodies[i].to_world(path.start[i].to_local(at)) for i in (own, other)
    )
    return math.dist(mine, theirs)


def _round_toward(body: Body, contact: Contact) -> bool:
    if isinstance(body.shape, Cylinder):
        return abs(dot(body.axes[2], contact.normal)) < 0.1
    return isinstance(body.shape, Sphere)
