"""The objects in a mesh file, as triangles."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from physics_lab.core import extras
from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import MAX_BODIES
from physics_lab.scenario.files.text import read_bytes
from physics_lab.scenario.importers.shapes.hulls import Array

with extras.importing("mesh", "a mesh"):
    import manifold3d
    import trimesh

MAX_BYTES = 64 * 2**20
MAX_TRIANGLES = 600_000  # The finest scans of the YCB set have 524,288.
SUFFIXES = (".obj", ".stl", ".gltf", ".glb", ".ply", ".off", ".dae")

Faces = NDArray[np.intp]


class MeshObject(NamedTuple):
    name: str  # Empty if the file has no objects, but only triangles.
    vertices: Array
    faces: Faces


def read_objects(path: Path) -> list[MeshObject]:
    """Return them in the file's own frame and order."""
    if (suffix := path.suffix.lower()) not in SUFFIXES:
        raise InputError(f"is no mesh. Give a file that ends in {', '.join(SUFFIXES)}.", path)
    raw = read_bytes(path, MAX_BYTES)
    if suffix == ".stl" and len(raw) == 84 + 50 * (count := int.from_bytes(raw[80:84], "little")):
        _refuse_over(count, 1, path)
    objects = list(_obj(raw, path) if suffix == ".obj" else _scene(raw, path))
    if not objects:
        raise InputError("has no faces. Give a mesh, and not only points or lines.", path)
    if not all((np.abs(each.vertices) < 1e30).all() for each in objects):
        raise InputError("has a vertex that is too large, or no number. Mend it.", path)
    return objects


def _refuse_over(triangles: int, objects: int, path: Path) -> None:
    if triangles > MAX_TRIANGLES:
        raise InputError(f"has over the limit of {MAX_TRIANGLES:,} triangles. Simplify it.", path)
    if objects > MAX_BODIES:
        raise InputError(f"has over the limit of {MAX_BODIES:,} objects. Split it.", path)


def _scene(raw: bytes, path: Path) -> Iterator[MeshObject]:
    form = path.suffix.lower()[1:]
    if form in ("gltf", "glb") and re.search(rb"_draco_mesh_compression|_meshopt_compression", raw):
        raise InputError("is compressed. Export it again without Draco or meshopt.", path)
    try:
        scene = trimesh.load_scene(
            io.BytesIO(raw),
            form,
            resolver=trimesh.resolvers.FilePathResolver(str(path)),
            process=False,
            skip_materials=True,
            merge_primitives=True,
            ignore_broken=form == "dae",  # Which is about missing pictures.
        )
        nodes: list[tuple[str, Any, Any]] = [
            (str(node), scene.graph[node][0], scene.geometry[scene.graph[node][1]])
            for node in scene.graph.nodes
            if scene.graph[node][1] is not None
        ]
        nodes = [each for each in nodes if len(getattr(each[2], "faces", ()))]
        _refuse_over(sum(len(mesh.faces) for *_, mesh in nodes), len(nodes), path)
        for node, pose, mesh in nodes:
            mesh.vertices[mesh.faces]  # Raises IndexError for a vertex that is not there.
            vertices = trimesh.transform_points(mesh.vertices, pose)
            if form == "dae" and mesh.units:
                vertices = vertices * trimesh.units.unit_conversion(mesh.units, "m")
            named = len(nodes) > 1 or form in ("gltf", "glb")
            yield MeshObject(node if named else "", vertices, np.array(mesh.faces))
    except InputError:
        raise
    except Exception as error:  # Each of trimesh's readers fails in its own way.
        cause = f"cannot be read as {form.upper()} ({str(error)[:100] or type(error).__name__})."
        raise InputError(f"{cause} Check that it is whole, or export it again.", path) from None


def _obj(raw: bytes, path: Path) -> Iterator[MeshObject]:
    """trimesh's own reader fills in concave polygons, and joins objects that share a name."""
    _refuse_over(raw.count(b"\nf "), raw.count(b"\no "), path)
    points: list[list[float]] = []
    parts: list[tuple[str, str, list[list[int]]]] = [("", "", [])]  # With their object and group.
    text = raw.decode("utf-8-sig", "backslashreplace")  # Only names can be other than ASCII.
    for number, line in enumerate(re.sub(r"\\\r?\n", " ", text).splitlines(), 1):
        word, *rest = line.partition("#")[0].split() or [""]
        try:
            if word == "v":
                x, y, z = map(float, rest[:3])
                points.append([x, y, z])
            elif word == "f":
                ends = [int(corner.partition("/")[0]) for corner in rest]
                face = [n - 1 if n > 0 else len(points) + n for n in ends]
                if len(face) < 3 or not 0 <= min(face) <= max(face) < len(points):
                    raise ValueError
                parts[-1][2].extend([face] if len(face) == 3 else _triangles(face, points))
            elif word in ("o", "g"):
                name = line.strip()[2:].strip() or f"line {number}"
                parts.append(
                    (f"{name}\n{number}", "", []) if word == "o" else (parts[-1][0], name, [])
                )
        except ValueError:
            expected = "three numbers" if word == "v" else "three or more of the vertices above"
            raise InputError(f"{word}: expected {expected}.", path, number) from None
        if word == "surf":
            raise InputError("has curved surfaces. Export it as a polygon mesh.", path, number)
    parts = [part for part in parts if part[2]]
    _refuse_over(sum(len(faces) for *_, faces in parts), 1, path)
    vertices = np.array(points)
    by_object, by_group = dict[str, list[list[int]]](), dict[str, list[list[int]]]()
    for owner, group, faces in parts:
        by_object.setdefault(owner, []).extend(faces)
        by_group.setdefault(group, []).extend(faces)
    # Some programs write each object as a group. Others use groups for patches of one surface.
    if len(by_object) == 1 and len(by_group) > 1:
        _refuse_over(0, len(by_group), path)
        if all(_is_closed(vertices[faces]) for faces in by_group.values()):
            by_object = by_group
    for name, faces in by_object.items():
        used, numbers = np.unique(faces, return_inverse=True)
        yield MeshObject(name.partition("\n")[0], vertices[used], numbers.reshape(-1, 3))


def _triangles(face: list[int], points: list[list[float]]) -> list[list[int]]:
    corners = np.array([points[n] for n in face])
    corners -= corners[0]
    normal = np.cross(corners[:-1], corners[1:])
    if (normal[1:] @ (whole := normal.sum(axis=0)) >= 0).all():  # A fan covers it.
        return [[face[0], face[k - 1], face[k]] for k in range(2, len(face))]
    axis = int(np.abs(whole).argmax())
    plane = [(axis + 1) % 3, (axis + 2) % 3][:: 1 if whole[axis] > 0 else -1]
    found = manifold3d.triangulate([np.ascontiguousarray(corners[:, plane])])
    return [[face[k] for k in triangle] for triangle in np.asarray(found).tolist()]


def _is_closed(triangles: Array) -> bool:
    areas = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return bool(np.linalg.norm(areas.sum(axis=0)) < 0.01 * np.linalg.norm(areas, axis=1).sum())
