"""Compile an MJCF file for what it says of physics, whichever version of MuJoCo it was made for."""

import contextlib
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.engines.mujoco.library import mujoco, silence

MAX_BYTES = 8 * 2**20  # Of a scene, and of each file that it includes.
MAX_MESH_BYTES = 64 * 2**20  # Of all the meshes that collide or weigh.

_MEMORY = 2**28  # Bytes for finding contacts.
_TRACE = 1e-12  # The mass and inertia of a link that has lost its only geom, which was drawn.

# Settings that MuJoCo no longer knows, and that never changed a body or whom it collides with.
_RETIRED = re.compile(
    rb"""\b(?:mpr_iterations|mpr_tolerance|apirate|impedance|reference|sensornoise|passive"""
    rb"""|convexhull|numarrows|collision(?=\s*=\s*.all))\s*=\s*(["']).*?\1"""
)
_SETTINGS = re.compile(rb"<(?:option|flag|compiler|quality)\b[^<>]*>")
_INCLUDE = re.compile(rb"""<include\s+file\s*=\s*(["'])(.*?)\1""")
_REPLICATE = re.compile(rb"""<replicate\b[^>]*?\bcount\s*=\s*["']\s*(\d{1,30})|</replicate""")
_PLACE = re.compile(r",? ?(?:id \d+, )?line (?:number=)?(\d+)", re.IGNORECASE)


def compiled(text: str, path: Path, most_geoms: int) -> tuple[Any, Any, list[str]]:
    """Return MuJoCo's spec and model, and the geoms that collide with nothing."""
    silence()
    alias = f"{path.absolute()}.xml"  # MuJoCo goes by a file's ending, and reads only UTF-8.
    files = {alias: text.encode()}
    _gather(files, path.absolute(), files[alias], path.absolute().parent)
    for name, content in files.items():
        _refuse_endless_copies(content, path if name == alias else Path(name), most_geoms)
        files[name] = _SETTINGS.sub(lambda tag: _RETIRED.sub(b"", tag[0]), content)
    try:
        spec = mujoco.MjSpec.from_file(alias, include=files)
        if len(spec.geoms) > most_geoms:
            raise InputError(f"has over the limit of {most_geoms:,} geoms. Split it.", path)
        ghosts = list(_strip(spec))
        _refuse_large_meshes(spec, path)
        return spec, spec.compile(), ghosts
    except InputError:
        raise
    except ValueError as error:
        place = _PLACE.search(message := str(error).replace(alias, path.name))
        cause = "; ".join(filter(None, _PLACE.sub("", message).splitlines()))[:400]
        line = int(place[1]) or None if place and len(files) == 1 else None
        remedy = "Mend that or, if this is a part of a scene, import the file that includes it."
        raise InputError(f"MuJoCo cannot load it: {cause}. {remedy}", path, line) from None


def describe(element: Any) -> str:
    """Name an element as the file does, or else by the body that it is in."""
    kind = type(element).__name__.removeprefix("Mjs").lower()
    if name := getattr(element, "name", ""):
        return f"the {kind} {name[:60]!r}"
    owner = getattr(getattr(element, "parent", None), "name", "")
    return f"the {kind} in {owner[:60]!r}" if owner not in ("", "world") else f"the {kind}"


def line_of(element: Any) -> int | None:
    number = getattr(element, "info", "").removeprefix("line ")
    return int(number) or None if number.isdigit() else None


def listed(element: Any) -> str:
    line = None if element.name else line_of(element)
    return f"{describe(element)} on line {line}" if line else describe(element)


def _gather(files: dict[str, bytes], path: Path, content: bytes, home: Path) -> None:
    """Add the files that one includes. MuJoCo says so if any is missing."""
    for _, name in _INCLUDE.findall(content):
        places = (folder / name.decode(errors="replace") for folder in (home, path.parent))
        with contextlib.suppress(OSError, ValueError, StopIteration):
            found = next(place for place in places if place.is_file())
            if str(found) not in files and len(str(found)) < 1000:
                with found.open("rb") as file:
                    files[str(found)] = file.read(MAX_BYTES + 1)
                _gather(files, found, files[str(found)], home)


def _refuse_endless_copies(content: bytes, path: Path, most: int) -> None:
    """MuJoCo makes the copies while it reads, before anything could count them."""
    if len(content) > MAX_BYTES:
        raise InputError(f"is over the limit of {MAX_BYTES >> 20} MB. Split it.", path)
    counts: list[int] = []
    for tag in _REPLICATE.finditer(content):
        counts = [*counts, int(tag[1])] if tag[1] else counts[:-1]
        if math.prod(counts) > most:
            cause = f"<replicate> makes over the limit of {most:,} copies. Make fewer."
            raise InputError(cause, path, content.count(b"\n", 0, tag.start()) + 1)


def _refuse_large_meshes(spec: Any, path: Path) -> None:
    files = {path.parent / spec.meshdir / mesh.file for mesh in spec.meshes if mesh.file}
    if sum(file.stat().st_size for file in files if file.is_file()) > MAX_MESH_BYTES:
        cause = f"has meshes over the limit of {MAX_MESH_BYTES >> 20} MB in all."
        raise InputError(f"{cause} Simplify those that collide.", path)


def _strip(spec: Any) -> Iterator[str]:
    """Remove what is only drawn, so that a scene opens without its pictures and visual meshes."""
    paired = {name for pair in spec.pairs for name in (pair.geomname1, pair.geomname2)}
    for geom in spec.geoms:
        if not (geom.contype or geom.conaffinity or geom.name in paired):
            yield listed(geom)
            if (geom.meshname or geom.hfieldname) and not _weighs(geom, spec):
                spec.delete(geom)
    for material in spec.materials:
        material.textures = [""] * len(material.textures)
    used = {getattr(each, "meshname", "") for each in (*spec.geoms, *spec.sites)}
    unused = [mesh for mesh in spec.meshes if (mesh.name or Path(mesh.file).stem) not in used]
    for drawn in (*spec.sensors, *spec.lights, *spec.textures, *spec.skins, *unused):
        spec.delete(drawn)
    compiler = spec.compiler
    compiler.discardvisual = compiler.fusestatic = False  # Both remove geoms' names.
    compiler.boundmass = compiler.boundmass or _TRACE
    compiler.boundinertia = compiler.boundinertia or _TRACE
    spec.memory, spec.nstack, spec.nconmax, spec.njmax = _MEMORY, -1, -1, -1
    spec.option.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)


def _weighs(geom: Any, spec: Any) -> bool:
    """Tell whether a geom adds to the mass of a free body."""
    root = geom.parent
    while root.parent is not None and root.parent.parent is not None:
        root = root.parent
    always = spec.compiler.inertiafromgeom == mujoco.mjtInertiaFromGeom.mjINERTIAFROMGEOM_TRUE
    return (
        any(joint.type == mujoco.mjtJoint.mjJNT_FREE for joint in root.joints)
        and (always or not geom.parent.explicitinertial)
        and bool(geom.density if math.isnan(geom.mass) else geom.mass)
    )
