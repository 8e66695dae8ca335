"""Paint a stack of boxes from its drawing."""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike
from PIL.Image import Image

from physics_lab.engines.poses import rotations
from physics_lab.show.paint.sheet import GOOD, GROUND, INK, PAPER, Point, Sheet
from physics_lab.show.paint.solids import Camera, paint_boxes
from physics_lab.show.view import Drawing
from rules.stack.polygon import hull

_BLOCK, _GIVES_WAY, _FORCE = "#e6c99a", "#e8762b", "#00694d"
_MARKED = {"fixed": "#aab2bf", "overloaded": "#b468ac", "pulled": "#56b4e9"}
_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))


def azimuth(drawing: Drawing) -> float:
    """Return the degrees from which the stack is best seen."""
    return float(22 + 90 * drawing["across"])


def block_colours(drawing: Drawing, rule: str, own_evidence: bool = False) -> list[str]:
    gives_way = drawing["seen"].get(rule, {}).get("gives_way")
    colours = dict.fromkeys(range(len(drawing["sizes"])), _BLOCK)
    if gives_way and (gives_way["by"] == rule or not own_evidence):
        colours |= dict.fromkeys(gives_way["blocks"], _GIVES_WAY)
    for name, colour in _MARKED.items():
        colours |= dict.fromkeys(drawing[name], colour)
    return list(colours.values())


def paint_rule(drawing: Drawing, rule: str, size: int) -> Image:
    colours = block_colours(drawing, rule, own_evidence=True)
    sheet, camera = _scene(drawing, drawing["start"][: drawing["judged"]], colours, size)
    balance = drawing["seen"].get(rule, {}).get("balance")
    key = ["orange blocks give way"] if _GIVES_WAY in colours else []
    if rule == drawing["exact"] and drawing["forces"]:
        _paint_forces(sheet, camera, drawing)
        key.append("contact forces")
    if balance and (balance["by"] == rule or rule == drawing["exact"]):
        _paint_balance(sheet, camera, balance, drawing["gravity"])
        key.insert(0, "centre of mass, support")
    sheet.caption("; ".join(key))
    return sheet.finished()


def paint_moment(drawing: Drawing, time: float | None, poses: ArrayLike, size: int) -> Image:
    colours = block_colours(drawing, drawing["exact"])
    sheet, _ = _scene(drawing, poses, colours, size)
    when = "as built" if time is None else f"{time:.1f} s"
    sheet.caption(f"orange blocks give way; {when}" if _GIVES_WAY in colours else when)
    return sheet.finished()


def _scene(
    drawing: Drawing, given: ArrayLike, colours: list[str], size: int
) -> tuple[Sheet, Camera]:
    sheet, camera = Sheet(size), Camera(drawing["bounds"], azimuth(drawing), size)
    poses = np.array(given, float).reshape(-1, 7)
    sizes = np.array(drawing["sizes"])[: len(poses)]
    halves = rotations(poses).transpose(0, 2, 1) * sizes[:, :, None] / 2
    for corners in poses[:, None, :3] + _CORNERS @ halves:
        shadow = corners - corners[:, 2:] * (0.25 * camera.light[:2] @ np.eye(2, 3) + (0, 0, 1))
        sheet.polygon(hull(((x, y) for x, y in camera.flat(shadow)), 0.01), GROUND)
    paint_boxes(sheet, camera, poses[:, :3], halves, colours)
    return sheet, camera


def _paint_balance(sheet: Sheet, camera: Camera, balance: Drawing, gravity: Point) -> None:
    centre, height = np.array(balance["centre"]), balance["height"]
    if balance["polygon"]:
        corners = camera.flat([(x, y, height) for x, y in balance["polygon"]])
        sheet.polygon(corners, f"{GOOD}30", GOOD, 2)
    drop = (height - centre[2]) / min(gravity[2], -0.05)
    top, foot = camera.flat([centre, centre + drop * np.array(gravity)])
    sheet.line([top, foot], PAPER, 4)
    sheet.dashes([top, foot], INK, 2)
    sheet.circle(foot, 4.5, INK, PAPER)
    sheet.circle(top, 9, PAPER, INK, 1.5)
    for start in (0, 180):
        sheet.sector(top, 9, start, start + 90, INK)


def _paint_forces(sheet: Sheet, camera: Camera, drawing: Drawing) -> None:
    longest = 0.9 * min(float(np.median(np.array(drawing["sizes"])[:, 2])), 1)
    for x, y, z, share in drawing["forces"]:
        tail, tip = camera.flat([(x, y, z - longest * max(math.sqrt(share), 0.15)), (x, y, z)])
        head = min(7, 0.6 * (tail[1] - tip[1]))
        barbs = [(tip[0] + side * 0.6 * head, tip[1] + head) for side in (-1, 1)]
        sheet.line([tail, (tip[0], tip[1] + head)], _FORCE, head / 3)
        sheet.polygon([tip, *barbs], _FORCE)
