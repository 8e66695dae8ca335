"""Paint a stack from its drawing."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from physics_lab.core.phrases import number
from physics_lab.engines.poses import Array, placed
from physics_lab.show.boxes.meshes import BOX, mesh_of, vertices_at
from physics_lab.show.paint.sheet import GOOD, GROUND, INK, PAPER, QUIET, Sheet
from physics_lab.show.paint.solids import Camera, Indices, Surface, paint_solids
from physics_lab.show.view import Drawing
from rules.bodies.polygon import hull

_BLOCK, _GIVES_WAY, _SETTLES, _FORCE = "#e6c99a", "#e8762b", "#86cdb4", "#00694d"
_MARKED = {"fixed": "#aab2bf", "overloaded": "#b468ac", "pulled": "#56b4e9"}
_TIED = ("#b8935c", "#97805f", "#b5ad6e")
DECK, WALL = "#cbd3de", "#9aa3b230"
_KEY = {
    _GIVES_WAY: "orange gives way",
    _SETTLES: "green settles",
    _MARKED["overloaded"]: "purple is overloaded",
    _TIED[0]: "brown is tied",
}

Moves = dict[str, Any] | None  # As in a drawing.


def azimuth(drawing: Drawing) -> float:
    """Return the degrees from which the stack is best seen."""
    return float(22 + 90 * drawing["across"])


def block_colours(drawing: Drawing, moves: Moves) -> list[str]:
    colours = dict.fromkeys(range(len(drawing["start"])), _BLOCK)
    for group, colour in zip(drawing["groups"], itertools.cycle(_TIED)):
        colours |= dict.fromkeys(group["blocks"], colour)
    for how, blocks in moves["blocks"].items() if moves else ():
        colours |= dict.fromkeys(blocks, _SETTLES if how == "settles" else _GIVES_WAY)
    for name, colour in _MARKED.items():
        colours |= dict.fromkeys(drawing[name], colour)
    return list(colours.values())


def replayed_moves(drawing: Drawing) -> Moves:
    """Return what moves in the film or, if there is none, by the exact rule."""
    moves: Moves = (drawing["film"] or drawing["seen"].get(drawing["exact"], {})).get("moves")
    return moves


def paint_rule(drawing: Drawing, rule: str, size: int) -> Image:
    seen, exact = drawing["seen"].get(rule, {}), rule == drawing["exact"]
    moves, balance = seen.get("moves"), seen.get("balance")
    moves = moves if moves and moves["by"] == rule else None
    colours = block_colours(drawing, moves)
    sheet, camera, owners = _scene(drawing, drawing["start"][: drawing["judged"]], colours, size)
    key = [words for colour, words in _KEY.items() if colour in colours]
    if exact and (forces := drawing["forces"]):
        for force in forces:
            tip, tail = camera.flat([force[:3], force[3:6]])
            x, y = np.clip(tip, 0, size - 1).astype(int)
            if not drawing["crowded"] or owners[y, x] in force[6:]:
                sheet.arrow(tail, tip, _FORCE, 7)
        key.append("forces in sight" if drawing["crowded"] else "contact forces")
    if balance and (balance["by"] == rule or exact):
        _paint_balance(sheet, camera, balance)
        key.insert(0, "centre of mass, support")
    if exact:
        _paint_gravity(sheet, camera, drawing["gravity"])
    _paint_labels(sheet, camera, moves, drawing["start"])
    sheet.caption("; ".join(key))
    return sheet.finished()


def paint_moment(drawing: Drawing, moment: tuple[float | None, ArrayLike], size: int) -> Image:
    time, poses = moment
    colours = block_colours(drawing, replayed_moves(drawing))
    sheet, camera, _ = _scene(drawing, poses, colours, size)
    _paint_gravity(sheet, camera, (drawing["film"] or drawing)["gravity"])
    key = [words for colour, words in _KEY.items() if colour in colours]
    sheet.caption("; ".join([*key, "as built" if time is None else f"{time:.1f} s"]))
    return sheet.finished()


def _scene(
    drawing: Drawing, poses: ArrayLike, colours: list[str], size: int
) -> tuple[Sheet, Camera, Indices]:
    sheet, camera = Sheet(size), Camera(drawing["bounds"], azimuth(drawing), size)
    surfaces = [Surface(mesh["faces"], mesh["flat"]) for mesh in drawing["meshes"]]
    blocks = vertices_at(drawing, poses)
    solids = list(zip((surfaces[n] for n in drawing["shapes"]), blocks, colours, strict=False))
    if drawing["deck"]:
        solids.append((*cuboid(drawing["deck"]), DECK))
    for corners in () if drawing["deck"] else blocks:
        shadow = corners - corners[:, 2:] * (0.25 * camera.light[:2] @ np.eye(2, 3) + (0, 0, 1))
        sheet.polygon(hull(((x, y) for x, y in camera.flat(shadow)), 0.01), GROUND)
    far, near = _walls(camera, drawing["container"])
    for wall in far:
        sheet.polygon(wall, WALL, QUIET)
    owners = paint_solids(sheet, camera, solids)
    for wall in near:
        sheet.polygon(wall, None, QUIET)
    _paint_pushes(sheet, camera, drawing, np.asarray(poses, float))
    return sheet, camera, owners


def cuboid(box: Sequence[Sequence[float]]) -> tuple[Surface, Array]:
    mesh = mesh_of(BOX)
    vertices = np.where(np.array(mesh["vertices"]) < 0, box[0], box[1])
    return Surface(mesh["faces"], mesh["flat"]), vertices


def _walls(camera: Camera, container: Any) -> tuple[list[Any], list[Any]]:
    """Return the outlines of a container's sides: those behind the load, and those before it."""
    sides: tuple[list[Any], list[Any]] = [], []
    if container:
        surface, corners = cuboid(container)
        for face, normal in zip(surface.faces, surface.normals(corners), strict=True):
            if normal[2] < 0.5:  # It has no lid.
                sides[bool(normal @ camera.near > 0)].append(camera.flat(corners[list(face)]))
    return sides


def _paint_pushes(sheet: Sheet, camera: Camera, drawing: Drawing, poses: Array) -> None:
    for push in drawing["pushes"]:
        if push["on"] < len(poses):
            point = placed(np.array([[push["at"]]]), poses[[push["on"]]])[0, 0]
            tip, tail = camera.flat([point, point - push["arrow"]])
            sheet.arrow(tail, tip, INK, 10)
            beyond = 11 if tail[1] > tip[1] + 9 else -11
            sheet.tag(number(push["mass"], 4), (tail[0], tail[1] + beyond), tail)


def _paint_labels(sheet: Sheet, camera: Camera, moves: Moves, poses: Any) -> None:
    labels = moves["labels"] if moves else ()
    by_height = sorted((camera.flat([poses[block][:3]])[0][::-1], text) for block, text in labels)
    for n, ((y, x), text) in enumerate(by_height):
        sheet.tag(text, (0 if x < sheet.size / 2 else sheet.size, 76 + 22 * n), (x, y))


def _paint_gravity(sheet: Sheet, camera: Camera, gravity: dict[str, Any]) -> None:
    if any(gravity["way"][:2]):
        way = (camera.seen(gravity["way"]) - camera.seen((0, 0, 0)))[:2]
        sheet.arrow((52, 24), ((52, 24) + 34 * way / np.linalg.norm(way)).tolist(), INK, 7)
        sheet.text((52, 14), gravity["label"], 11, INK)


def _paint_balance(sheet: Sheet, camera: Camera, balance: dict[str, Any]) -> None:
    if balance["polygon"]:
        corners = camera.flat([(x, y, balance["height"]) for x, y in balance["polygon"]])
        sheet.polygon(corners, f"{GOOD}30", GOOD, 2)
    top, foot = camera.flat([balance["centre"], balance["foot"]])
    sheet.line([top, foot], PAPER, 4)
    sheet.dashes([top, foot], INK, 2)
    sheet.circle(foot, 4.5, INK, PAPER)
    sheet.circle(top, 9, PAPER, INK, 1.5)
    for start in (0, 180):
        sheet.sector(top, 9, start, start + 90, INK)
