"""Smaller and plainer versions of a stack that has other bodies than upright boxes, or forces."""

import contextlib
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import ValidationError

from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import StackCase, block_data
from physics_lab.kinds.stack.plainness import GRIDS, fineness, snapped, tidy
from rules.bodies import Body, Box, Hull, SteadyForce
from rules.bodies.rotations import to_rotation
from rules.bodies.vectors import ZERO, Vector, sub, vector
from rules.stack.block import as_body, block_width, rigid_parts, simplest

_SHIFTS = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5)  # Block widths.


class _Draft(NamedTuple):
    """Some of a case's bodies, by their indices in it, and its forces."""

    bodies: Mapping[int, Body]
    forces: tuple[SteadyForce, ...]

    def without(self, gone: Iterable[int]) -> "_Draft":
        kept = self.bodies.keys() - set(gone)
        return self._replace(bodies={i: self.bodies[i] for i in sorted(kept)})

    def with_body(self, index: int, body: Body) -> "_Draft":
        return self._replace(bodies={**self.bodies, index: body})

    def moved(self, which: Iterable[int], shift: Vector, yaw: float = 0.0) -> "_Draft":
        """Turn some bodies about the z axis and shift them, with the forces on them."""
        turn = (0.0, 0.0, math.radians(yaw))
        bodies = {i: self.bodies[i].moved(shift, turn, ZERO) for i in which}
        frame = Body(Box((1, 1, 1))).moved(shift, turn)
        forces = (
            SteadyForce(f.on, sub(frame.to_world(f.force), shift), frame.to_world(f.at))
            if f.on in bodies
            else f
            for f in self.forces
        )
        return _Draft({**self.bodies, **bodies}, tuple(forces))

    def keys(self) -> dict[str, Any]:
        place = {i: n for n, i in enumerate(self.bodies)}
        blocks = [tidy(block_data(simplest(body))) for body in self.bodies.values()]
        forces = [tidy(vars(f) | {"on": place[f.on]}) for f in self.forces if f.on in place]
        return {"blocks": blocks} | ({"forces": forces} if forces else {})


def smaller(case: StackCase) -> Iterator[StackCase]:
    return _valid(case, (draft.keys() for draft in _cuts(_draft(case))))


def rounder(case: StackCase) -> Iterator[StackCase]:
    draft, written = _draft(case), case.as_data()
    clutter = _clutter({key: written[key] for key in ("blocks", "forces") if key in written})
    versions = (other.keys() for other in _roundings(draft))
    return _valid(case, (keys for keys in versions if _clutter(keys) < clutter))


def shifted(case: StackCase) -> Iterator[StackCase]:
    """Yield the stack with its top, or one block, moved sideways: ever farther."""
    draft = _draft(case)
    free = {i: round(body.bottom, 6) for i, body in draft.bodies.items() if not body.fixed}
    tops = [tuple(i for i in free if free[i] >= z) for z in sorted({*free.values()}, reverse=True)]
    parts = dict.fromkeys([*tops, *((i,) for i in free)])
    width = block_width(case.to_blocks())
    for share in _SHIFTS:
        step = float(f"{share * width:.2g}")
        shifts = [(step, 0.0, 0.0), (-step, 0.0, 0.0), (0.0, step, 0.0), (0.0, -step, 0.0)]
        yield from _valid(case, (draft.moved(p, by).keys() for p in parts for by in shifts))


def _draft(case: StackCase) -> _Draft:
    return _Draft(dict(enumerate(map(as_body, case.to_blocks()))), case.steady_forces())


def _valid(case: StackCase, versions: Iterable[dict[str, Any]]) -> Iterator[StackCase]:
    rest = case.model_dump(exclude_unset=True, exclude={"expect", "forces", "pose_error"})
    for keys in versions:
        with contextlib.suppress(ValidationError, InputError):  # Bodies overlap, or none is left.
            if not (other := StackCase.model_validate(rest | keys)).snapping:
                yield other


def _cuts(draft: _Draft) -> Iterator[_Draft]:
    bottoms = {i: round(body.bottom, 6) for i, body in draft.bodies.items()}
    heights = sorted(set(bottoms.values()))[1:]
    for height in heights:
        yield draft.without(i for i in bottoms if bottoms[i] >= height)
    for height in reversed(heights):
        upper = draft.without(i for i in bottoms if bottoms[i] < height)
        drop = min(body.bottom for body in upper.bodies.values())
        yield upper.moved(upper.bodies, (0, 0, -drop))
    yield from (draft.without(p) for p in rigid_parts(list(draft.bodies.values())) if len(p) > 1)
    for i, body in reversed(list(draft.bodies.items())):
        yield (rest := draft.without([i]))
        if above := [k for k in rest.bodies if bottoms[k] >= round(body.top, 6)]:
            yield rest.moved(above, (0, 0, body.bottom - body.top))
    for n in range(len(draft.forces)):
        yield draft._replace(forces=draft.forces[:n] + draft.forces[n + 1 :])


def _roundings(draft: _Draft) -> Iterator[_Draft]:
    yield draft  # With measured poses as they were snapped.
    for body in draft.bodies.values():
        yield draft.moved(draft.bodies, ZERO, -to_rotation(body.quaternion)[2])
        yield draft.moved(draft.bodies, (-body.position[0], -body.position[1], 0))
    for i, body in draft.bodies.items():
        yield from (draft.with_body(i, plainer) for plainer in _plainer(body))
        for grid in GRIDS:
            x, y = (snapped(value, grid) - value for value in body.position[:2])
            yield from (draft.moved([i], shift) for shift in ((x, 0, 0), (0, y, 0)))
    for n, force in enumerate(draft.forces):
        for grid in GRIDS:
            push, at = (vector([snapped(x, grid) for x in v]) for v in (force.force, force.at))
            for other in (replace(force, force=push), replace(force, at=at)):
                yield draft._replace(forces=(*draft.forces[:n], other, *draft.forces[n + 1 :]))


def _plainer(body: Body) -> Iterator[Body]:
    x0, x1, y0, y1, z0, z1 = body.bounds
    box = Box((snapped(x1 - x0, 0.01) or x1 - x0, snapped(y1 - y0, 0.01) or y1 - y0, z1 - z0))
    middle = (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2
    yield Body(box, middle, fixed=body.fixed, friction=body.friction, group=body.group)
    yield replace(body, mass=body.shape.volume)
    yield replace(body, com=ZERO)
    yield replace(body, friction=None)
    yield replace(body, group="")
    yield replace(body, fixed=False)
    if isinstance(body.shape, Hull):
        corners = body.shape.mesh.vertices
        for fewer in (corners, *(corners[:k] + corners[k + 1 :] for k in range(len(corners)))):
            with contextlib.suppress(ValueError):  # It has become flat.
                hull = Hull(fewer)
                even = body.mass == body.shape.volume
                yield replace(body, shape=hull, mass=hull.volume if even else body.mass)
    yaw = to_rotation(body.quaternion)[2]
    for step in (360, 90, 15, 1):
        turn = (0.0, 0.0, math.radians(snapped(yaw, step) - yaw))
        yield body.moved(turn=turn, pivot=body.position)
    yield from (replace(body, mass=max(grid, snapped(body.mass, grid))) for grid in GRIDS)


def _clutter(value: Any) -> int:
    """Count the keys and digits that it takes to write something down."""
    if isinstance(value, dict):
        return sum(8 + _clutter(item) for item in value.values())
    if isinstance(value, list):
        return sum(1 + _clutter(item) for item in value)
    return fineness(value) + (value != 0) if isinstance(value, float | int) else 0
