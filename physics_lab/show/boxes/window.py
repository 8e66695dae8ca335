"""Play a stack's drawing in PyBullet's own window."""

import math
from collections.abc import Callable

import numpy as np

from physics_lab.engines.bullet.window import Window
from physics_lab.show.boxes import picture
from physics_lab.show.boxes.film import moments
from physics_lab.show.paint.sheet import GROUND
from physics_lab.show.paint.solids import Surface
from physics_lab.show.view import Drawing


def play(drawing: Drawing, once: bool, opened: Callable[[], None]) -> None:
    frames = [(seconds, poses) for seconds, (_, poses) in moments(drawing)]
    reach = 3 * math.dist(*drawing["bounds"])
    floor = drawing["deck"] or [(-reach, -reach, -1), (reach, reach, 0)]
    colours = picture.block_colours(drawing, picture.replayed_moves(drawing))
    with Window(drawing["bounds"], picture.azimuth(drawing)) as window:
        for shape, size, colour in zip(drawing["shapes"], drawing["sizes"], colours, strict=True):
            mesh = drawing["meshes"][shape]
            vertices = np.array(mesh["vertices"]) * size
            window.add(*Surface(mesh["faces"], mesh["flat"]).triangles(vertices), colour)
        for box, colour in ((floor, GROUND), (drawing["container"], picture.WALL)):
            if box:
                surface, corners = picture.cuboid(box)
                window.add(*surface.triangles(corners), colour, moves=False)
        opened()
        window.play(frames)
        while not once:
            window.play(frames)
