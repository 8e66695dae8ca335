"""What an MJCF file may hold that a stack cannot. Each such thing is refused by name."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from physics_lab.core.errors import InputError
from physics_lab.engines.mujoco.library import mujoco
from physics_lab.engines.mujoco.mjcf_files import describe, line_of

Problem = tuple[Any, str]  # An element, and what is wrong with it.

_SWITCHES = ("gravity", "contact", "constraint")
_NOT_CONVEX = (mujoco.mjtGeom.mjGEOM_HFIELD, mujoco.mjtGeom.mjGEOM_SDF)
_MOST_NAMED = 10
_LARGEST = 1e50  # The cube of a length must still be a number.


def refuse(problems: Iterable[Problem], path: Path) -> None:
    errors = (
        str(InputError(f"{describe(element)} {cause}", path, line_of(element)))
        for element, cause in itertools.islice(problems, _MOST_NAMED)
    )
    if messages := list(dict.fromkeys(errors)):
        raise InputError(messages[0], others=messages[1:])


def unmodelled(spec: Any, model: Any, solid: Any, loose: Any) -> Iterator[Problem]:
    """`solid` tells the geoms that collide, and `loose` the bodies that the stack lets move."""
    option = spec.option
    for switch in _SWITCHES:
        if option.disableflags & int(getattr(mujoco.mjtDisableBit, f"mjDSBL_{switch.upper()}")):
            yield option, f"disables {switch}, without which there is no stack. Enable it."
    if not option.gravity.any():
        yield option, "has no gravity, without which there is no stack. Give it some."
    if option.wind.any() and (option.density or option.viscosity):
        yield option, "has wind, which cannot be modelled. Remove it, and give `forces`."
    for geom in (geom for geom in spec.geoms if solid[geom.id]):
        if geom.type in _NOT_CONVEX:
            shape = geom.type.name.partition("_")[2].lower()
            yield geom, f"has the type {shape}, which cannot be modelled. Use convex shapes."
        elif geom.adhesion or geom.surfacevel.any():
            yield geom, "has adhesion or surfacevel, which cannot be modelled. Remove that."
    for body in spec.bodies:
        if body.gravcomp and loose[body.id]:
            yield body, "has gravcomp, which cannot be modelled. Remove that."
    for joint in spec.joints:
        free = joint.type == mujoco.mjtJoint.mjJNT_FREE and loose[joint.parent.id]
        if free and (joint.stiffness.any() or joint.frictionloss):
            yield joint, "has stiffness or frictionloss, which cannot be modelled. Remove that."
    ties = [each for each in spec.equalities if len({*tied(model, each.id)}) > 1]
    ties = [each for each in ties if loose[tied(model, each.id)].any()]
    pulls = (each for each in spec.tendons if loose[_wrapped(model, each.id)].any())
    for element in (*ties, *pulls, *spec.flexes):
        yield element, "cannot be modelled: a stack is only loose and fixed bodies. Remove it."


def tied(model: Any, equality: int) -> list[int]:
    """Return the roots of the two bodies that an equality holds together, if it does."""
    kinds = (mujoco.mjtEq.mjEQ_CONNECT, mujoco.mjtEq.mjEQ_WELD)
    if not model.eq_active0[equality] or int(model.eq_type[equality]) not in map(int, kinds):
        return []
    ends = [model.eq_obj1id[equality], model.eq_obj2id[equality]]
    if model.eq_objtype[equality] == mujoco.mjtObj.mjOBJ_SITE:
        ends = model.site_bodyid[ends]
    return [int(root) for root in model.body_rootid[ends]]


def wild_numbers(spec: Any, model: Any, data: Any) -> Iterator[Problem]:
    masses = model.body_mass[model.geom_bodyid]
    centres = data.subtree_com[model.body_rootid[model.geom_bodyid]]
    centres[masses == 0] = 0
    numbers = np.c_[data.geom_xpos, data.geom_xmat, model.geom_size, model.geom_friction]
    wild = ~(np.abs(np.c_[numbers, masses, centres]) < _LARGEST).all(axis=1)
    cause = "has a size, pose, mass or friction that is too large, or no number. Check them."
    return ((geom, cause) for geom in spec.geoms if wild[geom.id])


def passing(
    spec: Any, model: Any, data: Any, solid: Any, loose: Any, near: Any
) -> Iterator[Problem]:
    """Find a loose geom that is within `near` of another, and would pass through it."""
    bodies, types, affinities = model.geom_bodyid, model.geom_contype, model.geom_conaffinity
    roots, geoms = model.body_rootid[bodies], {geom.id: geom for geom in spec.geoms}
    paired = {frozenset(pair) for pair in zip(model.pair_geom1, model.pair_geom2, strict=True)}
    radii = np.where(model.geom_rbound > 0, model.geom_rbound, np.inf)  # A plane's is 0.
    for a in np.flatnonzero(solid & loose[bodies]):
        apart = ((types[a] & affinities) | (types & affinities[a])) == 0
        if model.nexclude:
            low, high = np.minimum(bodies, bodies[a]), np.maximum(bodies, bodies[a])
            apart |= np.isin((low << 16) + high, model.exclude_signature)
        others = np.flatnonzero(apart & solid & (roots != roots[a]))
        distances = np.linalg.norm(data.geom_xpos[others] - data.geom_xpos[a], axis=1)
        for b in others[distances < radii[others] + radii[a] + near[a]]:
            gap = mujoco.mj_geomDistance(model, data, a, b, 2 * near[a], None)
            if gap < near[a] and {a, b} not in paired and not (b > a and loose[bodies[b]]):
                remedy = "Let them collide, or make one collide with nothing."
                yield geoms[a], f"passes through {describe(geoms[b])} in MuJoCo. {remedy}"


def _wrapped(model: Any, tendon: int) -> Any:
    """Return the bodies of the sites through which a tendon runs, if it can pull at all."""
    driven = model.actuator_trntype == mujoco.mjtTrn.mjTRN_TENDON
    pulls = model.tendon_limited[tendon] or model.tendon_stiffness[tendon].any()
    pulls = pulls or tendon in model.actuator_trnid[driven, 0]
    start = model.tendon_adr[tendon]
    wraps = slice(start, start + model.tendon_num[tendon] * bool(pulls))
    sites = model.wrap_objid[wraps][model.wrap_type[wraps] == mujoco.mjtWrap.mjWRAP_SITE]
    return model.site_bodyid[sites]
