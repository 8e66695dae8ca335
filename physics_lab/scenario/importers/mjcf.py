"""Stacks from a MuJoCo scene: its free bodies, among everything else held still."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.phrases import listed, number
from physics_lab.engines.mujoco.mjcf import Plane, Pose, Scene, Tree
from physics_lab.engines.mujoco.mjcf_files import MAX_BYTES
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.importers.doubt import Doubt, Reading, holds
from physics_lab.scenario.importers.imported import Imported
from physics_lab.scenario.importers.pallets import outline
from physics_lab.scenario.importers.shapes.bodies import (
    Piece,
    Rigid,
    blocks_of,
    lowest,
    pose_of,
    primitive,
)
from physics_lab.scenario.importers.shapes.frictions import Frictions, bracket
from physics_lab.scenario.importers.shapes.hulls import Array, hull_of
from physics_lab.scenario.importers.stacks import stack_case
from rules.bodies import Box
from rules.stack.block import default_settle_limit

MAX_KEYFRAMES = 100

_UP = np.array([0.0, 0.0, 1.0])
_STEEPEST_FLOOR = 80  # Degrees. A plane that is steeper is a wall.
_DIGITS = 11  # Of gravity's slant. Beyond them is the noise of turning it.
_NO_LOAD = ("friction", "pose_error", "settle_limit", "tolerance")  # Keys that push nothing.

# What a stack cannot hold, and how it is judged without.
_UNMATCHED = {
    "cone": ("pyramidal friction cone", "With a round cone, as real friction has"),
    "rolling": ("friction against rolling and spinning", "With sliding friction only"),
    "velocity": ("keyframe's velocities", "With every body at rest"),
    "joints": ("joints that nothing drives", "With those joints locked"),
}


def read_mjcf(
    path: Path,
    keys: Mapping[str, Any],
    encoding: str | None = None,
    keyframe: str | None = None,
    ignore: Collection[str] = (),
) -> Imported:
    """Return a stack for each keyframe, or else one, in the file's units."""
    scene = Scene(read_text(path, MAX_BYTES, encoding), path, MAX_BLOCKS)
    chosen = _keyframes(scene.keyframes, keyframe, path)
    cases, notes = [], []
    for key in chosen:
        name = (
            path.stem if key is None or len(chosen) == 1 else f"{path.stem} {scene.keyframes[key]}"
        )
        try:
            stack = _Stack(scene, key, path, keys)
            cases.append(stack.case(name, ignore))
        except InputError as error:
            if isinstance(error, Doubt) or keyframe or key is None:
                raise
            others = (n for k, n in enumerate(scene.keyframes) if k != key)
            readings = [Reading(f"In the keyframe {n!r}", {"keyframe": n}) for n in others]
            readings.append(Reading("In the bodies' own poses", {"keyframe": "none"}))
            raise Doubt(
                f"{error} That is in the keyframe {scene.keyframes[key]!r}.", readings, None
            ) from None
        notes += stack.notes
    if scene.keyframes and not keyframe:
        names = listed([repr(name) for name in scene.keyframes])
        notes.append(
            f"Poses are from the keyframes: {names}. For the bodies' own, add --keyframe none."
        )
    if scene.frozen:
        notes.append(f"Frozen in their pose: {listed(scene.frozen)}.")
    if scene.ghosts:
        notes.append(f"Not taken for blocks, since they touch nothing: {listed(scene.ghosts)}.")
    if scene.has_margins:
        notes.append("Geoms have a margin. Here blocks touch at their faces.")
    return Imported(cases, [outline(cases), *dict.fromkeys(notes)])


def _keyframes(names: list[str], wanted: str | None, path: Path) -> Sequence[int | None]:
    if wanted is None and len(names) > MAX_KEYFRAMES:
        cause = f"has over the limit of {MAX_KEYFRAMES} keyframes."
        raise InputError(f"{cause} Pick one with --keyframe.", path)
    if wanted is None:
        return range(len(names)) or [None]
    if wanted not in (*names, "none"):
        raise InputError(unknown("keyframe", wanted, [*names[:MAX_KEYFRAMES], "none"]), path)
    return [names.index(wanted) if wanted in names else None]


class _Stack:
    """One pose of a scene, turned and moved so that its floor is the ground."""

    def __init__(self, scene: Scene, key: int | None, path: Path, keys: Mapping[str, Any]) -> None:
        self._scene, self._key, self._path, self._keys = scene, key, path, keys
        self._pose = pose = scene.pose(key)
        self._geoms = {geom.number: geom for tree in pose.trees for geom in tree.geoms}
        self.notes: list[str] = []
        rigids = list(map(_rigid, pose.trees))
        free = [rigid.points for rigid in rigids if rigid.mass]
        reach = max(float(np.linalg.norm(np.ptp(points, axis=0))) for points in free)
        self._floor, frame = self._ground(pose, rigids, reach)
        loose, far = np.vstack(free), []
        for n, wall in pose.planes.items():
            if n != self._floor and ((loose - wall.point) @ wall.normal).min() < reach:
                self.notes.append(f"A fixed block stands for {wall.name}, a plane.")
                rigids.append(_slab(n, wall, loose, reach))
            elif n != self._floor:
                far.append(wall.name)
        if far:
            self.notes.append(f"Left out, as too far away to hold anything: {listed(far)}.")
        self._blocks = blocks_of([rigid.moved(frame) for rigid in rigids], path)
        x, y, z = frame[:3, :3] @ scene.gravity
        self._lean = [round(float(each / z), _DIGITS) + 0.0 for each in (x, y)]
        if any(self._lean):
            self.notes.append(
                "Gravity is not square to the floor, which `acceleration` stands for."
            )

    def case(self, name: str, ignore: Collection[str]) -> StackCase:
        """Raises Doubt if what the stack cannot hold could change its verdict."""
        present = {self._floor, *(piece.source for piece, _ in self._blocks)}
        contacts = {pair: mu for pair, mu in self._pose.frictions.items() if {*pair} <= present}
        touching = {n for pair in contacts for n in pair}
        free = (piece.source for piece, block in self._blocks if "fixed" not in block)
        contacts |= {(n, n): self._geoms[n].friction for n in free if n not in touching}
        smooth, rough = bracket(contacts, self._floor)
        case = self._with(name, smooth)
        if missed := smooth.missed(contacts):
            a, b = (
                self._geoms[n].name or f"geom {n}" if n in self._geoms else "a plane"
                for n in missed[0]
            )
            cause = "friction for each block cannot match MuJoCo's at every contact"
            example = f"{smooth.at(missed[0]):g} for {contacts[missed[0]]:g} between {a} and {b}"
            if "friction" not in ignore and holds(case) != holds(self._with(name, rough)):
                reading = Reading(f"With less, as in {example}", {"ignore": ["friction"]})
                raise Doubt(f"one {cause}, and the verdict depends on it.", [reading], self._path)
            self.notes.append(f"One {cause}, so {len(missed)} got less: {example}.")
        ignored = {*ignore, *["cone"] * ("friction" in self._keys)}
        if unmatched := {*self._pose.unmatched} - ignored:
            self._try_out(self._with(name, smooth, _NO_LOAD), unmatched, ignored)
        for each in (each for each in self._pose.unmatched if each != "joints"):
            self.notes.append(f"The stack is without the file's {_UNMATCHED[each][0]}.")
        return case

    def _with(self, name: str, frictions: Frictions, only: Collection[str] = ()) -> StackCase:
        """Return the case with the user's keys, or `only` some of them."""

        def refuse(message: str, index: int | None) -> InputError:
            geom = None if index is None else self._geoms.get(self._blocks[index][0].source)
            return InputError(message, self._path, geom.line if geom else None)

        keys = {key: value for key, value in self._keys.items() if not only or key in only}
        own = frictions.own if "friction" not in keys else {}
        blocks = [
            block | ({"friction": own[piece.source]} if piece.source in own else {})
            for piece, block in self._blocks
        ]
        data: dict[str, Any] = {"friction": frictions.usual}
        data |= {"acceleration": self._lean} if any(self._lean) else {}
        return stack_case(name, data | {"blocks": blocks} | keys, refuse)

    def _try_out(self, case: StackCase, unmatched: set[str], ignored: set[str]) -> None:
        """Run the file in MuJoCo as it is, and as the stack has it."""
        limit = case.settle_limit or default_settle_limit(case.written_blocks())

        def falls(without: set[str]) -> bool:
            return self._scene.collapses(self._key, limit, without | ignored)

        fell = falls(set())
        if unmatched == {"cone"} and not fell:
            return  # A round cone holds whatever the pyramid in it does.
        if falls(unmatched) == fell or holds(case) != fell:
            return
        blamed = sorted(each for each in unmatched if falls({each}) != fell) or sorted(unmatched)
        what, ways = zip(*(_UNMATCHED[each] for each in blamed), strict=True)
        readings = [Reading("; ".join(ways), {"ignore": blamed})]
        if blamed == ["cone"] and not any(block.friction is not None for block in case.blocks):
            least = {"friction": round(case.friction / math.sqrt(2), 4)}
            readings.append(
                Reading("With the least friction that the pyramid has", {"keys": least})
            )
        effect = "falls" if fell else "holds"
        cause = f"in MuJoCo it {effect}, because of the file's {' and '.join(what)}."
        if fell and blamed == ["cone"]:
            cause = "in MuJoCo, the file's own pyramidal friction cone lets it slide."
        question = f"{cause} A stack cannot have that, and would be judged otherwise."
        raise Doubt(question, readings, self._path)

    def _ground(self, pose: Pose, rigids: list[Rigid], reach: float) -> tuple[int | None, Array]:
        """Return the plane that is the floor, if one is, and the move that puts it at z = 0."""
        up = -np.array(self._scene.gravity) / np.linalg.norm(self._scene.gravity)
        level = {n: round(float(up @ plane.normal), 9) for n, plane in pose.planes.items()}
        floors = [n for n in level if level[n] > math.cos(math.radians(_STEEPEST_FLOOR))]
        floor = max(floors, key=lambda n: (level[n], up @ pose.planes[n].point), default=None)
        if floor is None:
            normal = np.sign(up) * (np.arange(3) == np.abs(up).argmax())
        else:
            normal = np.array(pose.planes[floor].normal)
        frame = pose_of(turn := _turn_up(normal))
        if turn.magnitude() > 1e-12:
            self.notes.append("The scene was turned, so that its floor is level and z is up.")
        if floor is not None:
            frame[2, 3] = -float(normal @ pose.planes[floor].point)
            if abs(frame[2, 3]) > 1e-11 * reach:
                self.notes.append(
                    f"The ground is at {number(-frame[2, 3], 4)} in the file, and at 0 here."
                )
        elif pose.planes or not all(rigid.mass for rigid in rigids):
            # Out of reach, so that what leaves a table falls, as it does in MuJoCo.
            turned = [rigid.moved(frame) for rigid in rigids]
            frame[2, 3] = -min(lowest(turned), lowest([r for r in turned if r.mass]) - reach)
            self.notes.append("The scene has no floor, so the ground was put below everything.")
        else:
            self.notes.append("The scene has no floor, so the ground was put through its origin.")
        return floor, frame


def _rigid(tree: Tree) -> Rigid:
    pieces = []
    for geom in tree.geoms:
        if geom.points is None:
            own = primitive(geom.shape, geom.half_size.tolist(), geom.pose)
        else:
            own = [Piece(geom.points, geom.pose)]
        density = geom.density if geom.mass is None else geom.mass / sum(map(_volume, own))
        pieces += [
            replace(p, name=geom.name, density=p.density * density, source=geom.number) for p in own
        ]
    return Rigid(tree.name, pieces, tree.mass, tree.centre_of_mass)


def _volume(piece: Piece) -> float:
    form = hull_of(piece.form) if isinstance(piece.form, np.ndarray) else piece.form
    return float(form.volume * piece.density)


def _slab(number: int, wall: Plane, loose: Array, reach: float) -> Rigid:
    """Return a block whose face covers as much of a plane as the free bodies could touch."""
    middle, normal = (loose.min(axis=0) + loose.max(axis=0)) / 2, np.array(wall.normal)
    side = float(np.linalg.norm(np.ptp(loose, axis=0))) + 2 * reach
    centre = middle - normal * ((middle - wall.point) @ normal + reach / 2)
    pose = pose_of(_turn_up(normal).inv(), centre)
    return Rigid(
        "wall", [Piece(Box((side, side, reach)), pose, "wall", source=number)], None, centre
    )


def _turn_up(direction: Array) -> Any:
    """Return the least rotation that makes a direction point up."""
    axis = np.cross(direction, _UP)
    if (sine := float(np.linalg.norm(axis))) < 1e-12:
        return Rotation.from_rotvec((0 if direction[2] > 0 else math.pi, 0, 0))
    return Rotation.from_rotvec(axis * math.atan2(sine, direction[2]) / sine)
