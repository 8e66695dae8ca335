"""A stack of one object, from its URDF file."""

import math
import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

import numpy as np
from scipy.spatial.transform import Rotation

from physics_lab.core.errors import InputError
from physics_lab.core.phrases import listed
from physics_lab.kinds.stack.case import MAX_BODIES
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.importers.doubt import Doubt, Reading
from physics_lab.scenario.importers.imported import Imported
from physics_lab.scenario.importers.pallets import outline
from physics_lab.scenario.importers.shapes.bodies import (
    Piece,
    Rigid,
    density_of,
    lowest,
    pose_of,
    primitive,
    stack_of,
)
from physics_lab.scenario.importers.shapes.hulls import Array

if TYPE_CHECKING:
    from physics_lab.scenario.importers.shapes.solids import Shell

MAX_BYTES = 8 * 2**20

_HALF_SIZES = {  # The attributes of each primitive, how many numbers each has, and their factor.
    "box": [("size", 3, 0.5)],
    "cylinder": [("radius", 1, 1.0), ("length", 1, 0.5)],
    "capsule": [("radius", 1, 1.0), ("length", 1, 0.5)],
    "sphere": [("radius", 1, 1.0)],
}


class _Link(NamedTuple):
    name: str
    body: str  # The first link of those that move with it.
    primitives: list[Piece]
    shells: "list[Shell]"
    friction: float | None
    mass: float
    centre_of_mass: Array


def read_urdf(
    path: Path,
    keys: Mapping[str, Any],
    encoding: str | None = None,
    convex: bool = False,
    ignore: Collection[str] = (),
) -> Imported:
    """Return the object on the ground, in metres and kilograms, with its joints locked at 0."""
    file = _File(path, encoding)
    links = list(file.links())
    if shells := [shell for link in links for shell in link.shells]:
        from physics_lab.scenario.importers.shapes.solids import refuse_many_concave

        refuse_many_concave([] if convex else shells, path)
    bodies: dict[str, list[_Link]] = {}
    for link in links:
        bodies.setdefault(link.body, []).append(link)
    solid = {
        name: own for name, own in bodies.items() if any(k.primitives or k.shells for k in own)
    }
    if not solid:
        raise InputError("has no <collision>, so it touches nothing. Add one.", path)
    rigids, notes = [], []
    for name, own in solid.items():
        pieces = [piece for link in own for piece in _pieces(link, convex)]
        mass = math.fsum(link.mass for link in own)
        if mass and "inertial" not in ignore:
            centre = np.average([k.centre_of_mass for k in own], 0, [k.mass for k in own])
        else:
            volume, centre = _uniform(own, path)
            mass = mass or volume * density_of(keys)
            notes.append(f"{name} is taken to be equally dense throughout.")
        rigids.append(Rigid(name, pieces, mass, centre))
        if not rigids[-1].holds_its_centre():
            reading = Reading("It is equally dense throughout", {"ignore": ["inertial"]})
            cause = f"the <inertial> of {name!r} puts its centre of mass outside it."
            raise Doubt(f"{cause} Mend its <origin>.", [reading], path)
    case = stack_of(rigids, lowest(rigids), path, keys)
    if file.locked:
        notes.append(f"Joints that are frozen at 0: {listed(file.locked)}.")
    said = ["It is loose, with z up and its lowest point on the ground.", outline([case]), *notes]
    return Imported([case], said)


def _pieces(link: _Link, convex: bool) -> Iterator[Piece]:
    hulls = (Piece(points, np.eye(4)) for shell in link.shells for points in shell.pieces(convex))
    return (replace(p, name=link.name, friction=link.friction) for p in (*link.primitives, *hulls))


def _uniform(links: list[_Link], path: Path) -> tuple[float, Array]:
    """Return the volume and the centre of the links' shapes."""
    shapes = (piece for link in links for piece in link.primitives)
    parts = [(getattr(p.form, "volume", 0) * p.density, p.pose[:3, 3]) for p in shapes]
    if shells := [shell for link in links for shell in link.shells]:
        from physics_lab.scenario.importers.shapes.solids import volume_and_centre

        parts.append(volume_and_centre(shells))
    volumes, centres = zip(*parts, strict=True)
    if not sum(volumes) > 0:
        raise InputError(f"{links[0].name!r} has no volume. Give it an <inertial>.", path)
    return sum(volumes), np.average(centres, 0, volumes)


class _File:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self._path, self._place, self._triangles = path, "", 0
        self.locked: list[str] = []
        text = read_text(path, MAX_BYTES, encoding).strip()
        try:
            self._robot = fromstring(re.sub(r"(?s)\A<\?xml.*?\?>", "", text))
        except ParseError as error:
            cause = f"is not valid XML: {str(error).partition(': line')[0]}."
            raise InputError(f"{cause} Mend it.", path, error.position[0]) from None
        if any("xacro" in element.tag for element in self._robot.iter()) or "${" in text:
            raise InputError("is a xacro file. Run xacro on it, and import the result.", path)
        if self._robot.tag != "robot":
            raise InputError(f"is no URDF: it has <{self._robot.tag[:40]}> for <robot>.", path)
        if len(self._robot.findall("link/collision")) > MAX_BODIES:
            raise InputError(f"has over the limit of {MAX_BODIES:,} collisions. Split it.", path)

    def links(self) -> Iterator[_Link]:
        """Yield each link, from the root outward, in the root's frame."""
        links = {link.get("name", ""): link for link in self._robot.findall("link")}
        below: dict[str, list[tuple[str, Element]]] = {name: [] for name in links}
        for joint in self._robot.findall("joint"):
            self._place = f"joint {joint.get('name', '')[:60]!r}"
            tags = (joint.find(end) for end in ("parent", "child"))
            ends = [None if tag is None else tag.get("link") for tag in tags]
            if ends[0] not in links or ends[1] not in links:
                raise self._error("its <parent> and <child> must each name a link.")
            below[str(ends[0])].append((str(ends[1]), joint))
        children = [child for own in below.values() for child, _ in own]
        roots = [name for name in links if name not in {*children}]
        if len(roots) != 1 or len(children) != len(self._robot.findall("link")) - 1:
            raise InputError(
                "its joints do not join its links into one tree. Mend them.", self._path
            )
        waiting, seen = [(roots[0], roots[0], np.eye(4))], 0
        while waiting:
            name, body, pose = waiting.pop()
            yield self._link(name, links[name], body, pose)
            seen += 1
            for child, joint in reversed(below[name]):
                self._place = f"joint {joint.get('name', '')[:60]!r}"
                if (kind := joint.get("type")) not in ("fixed", "floating"):
                    self.locked.append(joint.get("name", ""))
                waiting.append(
                    (child, child if kind == "floating" else body, pose @ self._origin(joint))
                )
        if seen < len(links):
            raise InputError("its joints form a loop. Mend them.", self._path)

    def _link(self, name: str, link: Element, body: str, pose: Array) -> _Link:
        self._place = f"link {name[:60]!r}"
        primitives: list[Piece] = []
        shells: list[Shell] = []
        for collision in link.findall("collision"):
            at, shape = pose @ self._origin(collision), collision.find("geometry/*")
            if shape is not None and shape.tag == "mesh":
                shells += self._shells(shape, at)
            elif shape is not None and shape.tag in _HALF_SIZES:
                sizes = _HALF_SIZES[shape.tag]
                half = [
                    n * by for key, count, by in sizes for n in self._numbers(shape, key, count)
                ]
                if min(half) <= 0:
                    raise self._error(f"the sizes of a <{shape.tag}> must be above 0.")
                primitives += primitive(shape.tag, half, at)
            else:
                raise self._error("a <geometry> must be a box, cylinder, capsule, sphere or mesh.")
        mass, friction = (
            None if (found := link.find(where)) is None else self._numbers(found, "value", 1)[0]
            for where in ("inertial/mass", "contact/lateral_friction")
        )
        if min(mass or 0, friction or 0) < 0:
            raise self._error("its mass and friction must not be below 0.")
        centre = (pose @ self._origin(link.find("inertial")))[:3, 3]
        return _Link(name, body, primitives, shells, friction, mass or 0.0, centre)

    def _shells(self, mesh: Element, pose: Array) -> "Iterator[Shell]":
        from physics_lab.scenario.importers.shapes.mesh_files import MAX_TRIANGLES, read_objects
        from physics_lab.scenario.importers.shapes.solids import shells_of

        uniform = len(mesh.get("scale", "").split()) == 1
        scale = self._numbers(mesh, "scale", 1 if uniform else 3, "1 1 1")
        objects = read_objects(source := self._located(mesh.get("filename", "")))
        self._triangles += sum(len(each.faces) for each in objects)
        if self._triangles > MAX_TRIANGLES:
            raise self._error(f"the meshes are over the limit of {MAX_TRIANGLES:,} triangles.")
        for each in objects:
            placed = (each.vertices * scale) @ pose[:3, :3].T + pose[:3, 3]
            if not (shells := shells_of(each._replace(vertices=placed), source)[0]):
                raise self._error(f"{each.name or source.name} is flat. Give it a thickness.")
            yield from shells

    def _located(self, name: str) -> Path:
        """Look beside the file, and for a package in the folders above and in those of ROS."""
        home, inner = self._path.absolute().parent, name.rpartition("://")[2]
        places = [home / inner]
        if name.startswith(("package://", "model://")):
            ros = map(Path, filter(None, os.environ.get("ROS_PACKAGE_PATH", "").split(os.pathsep)))
            places += [folder / inner for folder in (*home.parents, *ros)]
            places += [folder / inner.partition("/")[2] for folder in (home, *home.parents[:2])]
        else:
            places += [folder / inner for folder in home.parents[:2]]  # As PyBullet does.
        if found := next((place for place in places if os.path.isfile(place)), None):
            return found
        raise self._error(f"the mesh {name[:200]!r} is missing. Put it beside the file.")

    def _origin(self, element: Element | None) -> Array:
        if element is None or (origin := element.find("origin")) is None:
            return np.eye(4)
        turn = Rotation.from_euler("xyz", self._numbers(origin, "rpy", 3, "0 0 0"))
        return pose_of(turn, self._numbers(origin, "xyz", 3, "0 0 0"))

    def _numbers(self, element: Element, key: str, count: int, default: str = "") -> list[float]:
        text = element.get(key, default)
        try:
            numbers = [float(word) for word in text.split()]
        except ValueError:
            numbers = []
        if len(numbers) != count or not all(abs(number) < 1e30 for number in numbers):
            expected = "three numbers" if count == 3 else "a number"
            raise self._error(f"<{element.tag} {key}>: expected {expected}, not {text[:60]!r}.")
        return numbers

    def _error(self, message: str) -> InputError:
        return InputError(f"{self._place}: {message}", self._path)
