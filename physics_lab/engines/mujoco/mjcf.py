"""What MuJoCo's loader finds in an MJCF file, as plain values in the file's own frame."""

import copy
from collections.abc import Iterator, Set
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from physics_lab.core.errors import InputError
from physics_lab.engines.mujoco import mjcf_limits as limits
from physics_lab.engines.mujoco.library import mujoco
from physics_lab.engines.mujoco.mjcf_files import compiled, line_of, listed
from physics_lab.engines.mujoco.mjcf_trials import collapses
from physics_lab.engines.poses import Array
from rules.bodies.vectors import Vector, vector

_NEAR = 0.1  # Of a geom's least half size. What is this near may settle on it, so friction counts.
_LEVEL = 1e-6  # A contact whose normal is this near to gravity needs no friction.

_TRN = mujoco.mjtTrn


class Plane(NamedTuple):
    name: str
    point: Vector
    normal: Vector


class Geom(NamedTuple):
    number: int  # MuJoCo's.
    name: str
    shape: str  # Its word for the type.
    half_size: Array
    points: Array | None  # Of a mesh, in the geom's frame.
    pose: Array  # 4 × 4.
    mass: float | None  # If it has none, it has its volume times its density.
    density: float
    friction: float
    line: int | None  # Unknown in a file that is included.


class Tree(NamedTuple):
    """Geoms that move as one, or are fixed."""

    name: str
    geoms: list[Geom]
    mass: float | None  # None if it is fixed.
    centre_of_mass: Array


@dataclass(frozen=True)
class Pose:
    trees: list[Tree]
    planes: dict[int, Plane]  # By MuJoCo's number for the geom.
    frictions: dict[tuple[int, int], float]  # Of the pairs that touch, as MuJoCo mixes them.
    unmatched: list[str]  # What plays a part here, and has no like in a stack. See `collapses`.


class Scene:
    """A compiled file. A keyframe is known by its number, and None is the bodies' own pose."""

    def __init__(self, text: str, path: Path, most_geoms: int) -> None:
        self._path = path
        self._spec, model, self.ghosts = compiled(text, path, most_geoms)
        self._model, roots = model, model.body_rootid
        self._solid = (model.geom_contype | model.geom_conaffinity) != 0
        self._solid[np.r_[model.pair_geom1, model.pair_geom2]] = True
        free = model.jnt_type == mujoco.mjtJoint.mjJNT_FREE
        jointed = {*roots[model.jnt_bodyid[~free]].tolist()}
        floating = {*roots[model.jnt_bodyid[free]].tolist()}
        robots = self._driven(jointed) | self._held(floating, jointed)
        self._slack = np.isin(roots, [*jointed - robots])
        self._loose = np.isin(roots, [*floating - robots])
        self._loose &= np.isin(roots, roots[model.geom_bodyid[self._solid]])
        limits.refuse(limits.unmodelled(self._spec, model, self._solid, self._loose), path)
        if not self._loose.any():
            cause = "has no free body that collides."
            raise InputError(f"{cause} Give each loose body a <freejoint/> and a geom.", path)
        self.gravity = vector(model.opt.gravity)
        self.keyframes = [model.key(k).name or str(k) for k in range(model.nkey)]
        self.frozen = [self._name(root) for root in sorted(jointed | robots)]
        self.has_margins = bool(model.geom_margin[self._solid].any())

    def pose(self, keyframe: int | None) -> Pose:
        model = copy.copy(self._model)
        data = _posed(model, keyframe)
        limits.refuse(limits.wild_numbers(self._spec, model, data), self._path)
        planes = model.geom_type == mujoco.mjtGeom.mjGEOM_PLANE
        near = _NEAR * np.where(model.geom_size > 0, model.geom_size, np.inf).min(axis=1)
        near[planes] = np.median(near[~planes])
        through = limits.passing(self._spec, model, data, self._solid, self._loose, near)
        limits.refuse(through, self._path)
        found = self._contacts(model, data, near)
        used = self._loose[model.geom_bodyid[found.geom]].any(axis=1)
        rubs = (found.dim > 1) & (found.friction[:, 0] > mujoco.mjMINMU)
        sliding = np.where(rubs, found.friction[:, :2].min(axis=1), 0)
        frictions = dict(
            zip(map(tuple, found.geom[used].tolist()), sliding[used].tolist(), strict=True)
        )
        down = model.opt.gravity / np.linalg.norm(model.opt.gravity)
        upright = np.abs(found.frame[:, :3] @ down)
        slanted = (np.minimum(upright, 1 - upright) > _LEVEL) & rubs & used
        parts = {
            "cone": model.opt.cone == mujoco.mjtCone.mjCONE_PYRAMIDAL and slanted.any(),
            "rolling": (found.dim[used] > 3).any(),
            "velocity": data.qvel[self._loose[model.dof_bodyid]].any(),
            "joints": self._slack[model.geom_bodyid[found.geom[used]]].any(),
        }
        geoms = [geom for geom in self._spec.geoms if self._solid[geom.id]]
        surfaces = {
            g.id: Plane(listed(g), vector(data.geom_xpos[g.id]), vector(data.geom_xmat[g.id][2::3]))
            for g in geoms
            if planes[g.id]
        }
        trees = self._trees(data, [geom for geom in geoms if not planes[geom.id]])
        return Pose(list(trees), surfaces, frictions, [name for name in parts if parts[name]])

    def collapses(self, keyframe: int | None, limit: float, without: Set[str]) -> bool:
        """Tell whether a loose body moves by more than `limit` when MuJoCo runs the file."""
        model = copy.copy(self._model)
        data, watched = _posed(model, keyframe), self._solid & self._loose[model.geom_bodyid]
        return collapses(model, data, watched, self._loose, self._slack, limit, without)

    def _contacts(self, model: Any, data: Any, near: Array) -> Any:
        model.geom_margin, model.opt.o_margin = near, 2 * np.median(near)
        model.pair_margin = near[model.pair_geom1] + near[model.pair_geom2]
        model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_MIDPHASE)
        try:
            mujoco.mj_collision(model, data)
        except mujoco.FatalError:
            cause = "has more geoms that touch or overlap than MuJoCo has room for."
            raise InputError(f"{cause} Check the positions, or split it.", self._path) from None
        return data.contact

    def _driven(self, jointed: set[int]) -> set[int]:
        """Return the roots of the trees of joints that have an actuator: the robots."""
        model, bodies = self._model, []
        for kind, (target, _) in zip(
            model.actuator_trntype.tolist(), model.actuator_trnid, strict=True
        ):
            if kind == _TRN.mjTRN_TENDON.value:
                return jointed
            if kind in (_TRN.mjTRN_JOINT.value, _TRN.mjTRN_JOINTINPARENT.value):
                bodies.append(model.jnt_bodyid[target])
            else:
                bodies.append(
                    target if kind == _TRN.mjTRN_BODY.value else model.site_bodyid[target]
                )
        return jointed & {*model.body_rootid[bodies].tolist()}

    def _held(self, floating: set[int], jointed: set[int]) -> set[int]:
        """Return the free bodies that are welded to the world or a mocap body, as grippers are."""
        model, held = self._model, set()
        for weld in np.flatnonzero(model.eq_type == mujoco.mjtEq.mjEQ_WELD):
            ends = {*limits.tied(model, int(weld))}
            if ends - floating - jointed:
                held |= ends & floating
        return held

    def _name(self, root: int) -> str:
        return str(self._model.body(root).name or f"body {root}")

    def _trees(self, data: Any, geoms: list[Any]) -> Iterator[Tree]:
        model, members = self._model, dict[int, list[Geom]]()
        for geom in geoms:
            n, points, pose = geom.id, None, np.eye(4)
            if geom.type == mujoco.mjtGeom.mjGEOM_MESH:
                points = _hull_points(model, model.geom_dataid[n])
            pose[:3, :3], pose[:3, 3] = data.geom_xmat[n].reshape(3, 3), data.geom_xpos[n]
            name = geom.name or (geom.parent.name if model.geom_bodyid[n] else "")
            shape = geom.type.name.partition("_")[2].lower()
            mass = None if np.isnan(geom.mass) else geom.mass
            rest = mass, geom.density, float(geom.friction[0]), line_of(geom)
            made = Geom(n, name, shape, model.geom_size[n], points, pose, *rest)
            members.setdefault(int(model.body_rootid[model.geom_bodyid[n]]), []).append(made)
        for root, own in sorted(members.items()):
            total = float(model.body_subtreemass[root]) if self._loose[root] else None
            yield Tree(self._name(root), own, total, data.subtree_com[root].copy())


def _posed(model: Any, keyframe: int | None) -> Any:
    data = mujoco.MjData(model)
    if keyframe is not None:
        mujoco.mj_resetDataKeyframe(model, data, keyframe)
    mujoco.mj_kinematics(model, data)
    mujoco.mj_comPos(model, data)
    return data


def _hull_points(model: Any, mesh: int) -> Array:
    """MuJoCo collides a mesh as its convex hull, which `maxhullvert` may have made coarser."""
    start = model.mesh_vertadr[mesh]
    points = model.mesh_vert[start : start + model.mesh_vertnum[mesh]]
    if (graph := model.mesh_graphadr[mesh]) >= 0:
        count = model.mesh_graph[graph]
        points = points[model.mesh_graph[graph + 2 + count : graph + 2 + 2 * count]]
    return np.array(points, float)
