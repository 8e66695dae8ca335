"""What MuJoCo's loader finds in an MJCF file, as plain values in the file's own frame."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from physics_lab.core.errors import InputError
from physics_lab.engines.mujoco.library import mujoco, silence
from physics_lab.engines.mujoco.mjcf_limits import (
    describe,
    line_of,
    refuse_what_cannot_be_modelled,
    refuse_wild_numbers,
)
from rules.bodies import Body, Box, Cylinder, Shape, Sphere
from rules.bodies.vectors import Vector, vector

_NEAR = 0.1  # Of a geom's least half size. What is this near may settle on it, so friction counts.
_TRACE = 1e-6  # Of its body's mass, for a geom that has none. A block must weigh something.
_MEMORY = 2**28  # Bytes for finding contacts.

_PLACE = re.compile(r",? ?(?:id \d+, )?line (?:number=)?(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Plane:
    name: str
    point: Vector
    normal: Vector


@dataclass(frozen=True)
class Model:
    gravity: Vector
    bodies: dict[int, Body]  # By MuJoCo's number for the geom, as are the rest.
    planes: dict[int, Plane]
    lines: dict[int, int | None]  # Unknown in a file that is included.
    frictions: dict[tuple[int, int], float]  # Of the pairs that touch, as MuJoCo mixes them.
    notes: list[str]


def read_model(text: str, path: Path, most_geoms: int) -> Model:
    """`text` is that of the file at `path`. MuJoCo reads what it includes."""
    silence()
    # MuJoCo goes by a file's ending, and reads only UTF-8.
    alias = f"{path.absolute()}.xml"
    try:
        spec = mujoco.MjSpec.from_file(alias, include={alias: text.encode()})
        refuse_what_cannot_be_modelled(spec, path, most_geoms)
        notes = list(_left_out(spec))
        _prepare(spec)
        model = spec.compile()
        data = mujoco.MjData(model)
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        refuse_wild_numbers(spec, model, data, path)
        frictions = _frictions(model, data)
    except InputError:
        raise
    except mujoco.FatalError:
        cause = "has more geoms that touch or overlap than MuJoCo has room for."
        raise InputError(f"{cause} Check the positions, or split the scene.", path) from None
    except ValueError as error:
        place = _PLACE.search(message := str(error).replace(alias, path.name))
        cause = "; ".join(filter(None, _PLACE.sub("", message).splitlines()))[:400]
        line = int(place[1]) or None if place and "<include" not in text else None
        remedy = "Mend that or, if this is a part of a scene, import the file that includes it."
        raise InputError(f"MuJoCo cannot load it: {cause}. {remedy}", path, line) from None
    geoms = {geom.id: geom for geom in spec.geoms if _collides(geom)}
    planes = {
        n: Plane(_listed(geom), vector(data.geom_xpos[n]), vector(data.geom_xmat[n][2::3]))
        for n, geom in geoms.items()
        if geom.type == mujoco.mjtGeom.mjGEOM_PLANE
    }
    solid = {n: geom for n, geom in geoms.items() if n not in planes}
    lines = {n: line_of(geom) for n, geom in geoms.items()}
    bodies = dict(sorted(_bodies(model, data, solid)))
    return Model(vector(model.opt.gravity), bodies, planes, lines, frictions, notes)


def _listed(geom: Any) -> str:
    line = None if geom.name else line_of(geom)
    return f"{describe(geom)} on line {line}" if line else describe(geom)


def _collides(geom: Any) -> bool:
    return bool(geom.contype or geom.conaffinity)


def _left_out(spec: Any) -> Iterator[str]:
    """Say what differs in the lab, where that could change what users see in MuJoCo."""
    if ghosts := [_listed(geom) for geom in spec.geoms if not _collides(geom)]:
        yield f"Not taken for blocks, since they touch nothing: {', '.join(ghosts)[:300]}."
    if any(geom.condim > 3 for geom in spec.geoms):
        yield "Friction against spinning and rolling (condim 4 or 6) is not modelled."
    if any(geom.margin for geom in spec.geoms):
        yield "Geoms have a margin. Here blocks touch at their faces."
    if any(body.explicitinertial for body in spec.bodies):
        yield "Of an <inertial>, the mass and its centre are kept. The inertia is the shape's."
    if spec.keys:
        yield "The bodies are where the file puts them. Keyframes were not used."


def _prepare(spec: Any) -> None:
    """Remove what is only drawn, so that a scene opens without its picture files."""
    for material in spec.materials:
        material.textures = [""] * len(material.textures)
    for drawn in (*spec.lights, *spec.textures, *spec.skins):
        spec.delete(drawn)
    spec.compiler.discardvisual = spec.compiler.fusestatic = False  # Both remove geoms' names.
    spec.memory, spec.nstack, spec.nconmax, spec.njmax = _MEMORY, -1, -1, -1
    spec.option.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
    spec.option.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_MIDPHASE)


def _frictions(model: Any, data: Any) -> dict[tuple[int, int], float]:
    margins = _NEAR * np.where(model.geom_size > 0, model.geom_size, np.inf).min(axis=1)
    planes = model.geom_type == mujoco.mjtGeom.mjGEOM_PLANE
    usual = np.median(margins[~planes])
    model.geom_margin, model.opt.o_margin = np.where(planes, usual, margins), 2 * usual
    mujoco.mj_collision(model, data)
    found = data.contact
    sliding = np.where(
        (found.dim > 1) & (found.friction[:, 0] > mujoco.mjMINMU), found.friction[:, 0], 0
    )
    return {(a, b): mu for (a, b), mu in zip(found.geom.tolist(), sliding.tolist(), strict=True)}


def _bodies(model: Any, data: Any, geoms: dict[int, Any]) -> Iterator[tuple[int, Body]]:
    """Yield a body for each geom. Those that move as one have MuJoCo's mass and its centre."""
    trees: dict[int, list[int]] = {}
    for n in geoms:
        trees.setdefault(model.body_rootid[model.geom_bodyid[n]], []).append(n)
    for root, members in trees.items():
        fixed = not model.body_dofnum[root]
        shapes = [_shape(geoms[n].type, 2 * model.geom_size[n]) for n in members]
        masses, offset = [None] * len(members), np.zeros(3)
        if not fixed:
            shares = _shares([geoms[n] for n in members], shapes)
            masses = (shares * model.body_subtreemass[root]).tolist()
            offset = data.subtree_com[root] - shares @ data.geom_xpos[members]
        grouped = len(members) > 1 and not fixed
        group = (model.body(root).name or f"body {root}") if grouped else ""
        for n, shape, mass in zip(members, shapes, masses, strict=True):
            mujoco.mju_mat2Quat(quaternion := np.zeros(4), data.geom_xmat[n])
            com = offset @ data.geom_xmat[n].reshape(3, 3)
            owner = geoms[n].parent.name if model.geom_bodyid[n] else ""
            name = geoms[n].name or owner
            placed = (data.geom_xpos[n].tolist(), quaternion.tolist(), mass, com.tolist())
            yield n, Body(shape, *placed, fixed, name, float(geoms[n].friction[0]), group)


def _shares(geoms: list[Any], shapes: list[Shape]) -> Any:
    """Return each geom's share of its body's mass."""
    volumes = np.array([shape.volume for shape in shapes])
    own = np.array([geom.mass for geom in geoms])
    masses = np.where(np.isnan(own), volumes * [geom.density for geom in geoms], own)
    masses = np.maximum(masses, _TRACE * masses.sum()) if masses.any() else volumes
    return masses / math.fsum(masses)


def _shape(kind: Any, doubled: Any) -> Shape:
    x, y, z = doubled.tolist()
    if kind == mujoco.mjtGeom.mjGEOM_BOX:
        return Box((x, y, z))
    return Cylinder(x / 2, y) if kind == mujoco.mjtGeom.mjGEOM_CYLINDER else Sphere(x / 2)
