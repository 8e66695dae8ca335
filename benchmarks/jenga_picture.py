"""Make the README's picture, from the game that `physics-lab play jenga --real` plays.

python -m benchmarks jenga_picture
"""

import numpy as np
from PIL import Image
from rich.console import Console

from benchmarks.common import ROOT
from physics_lab.engines.poses import placed
from physics_lab.show.games import game_in_text
from physics_lab.show.jenga.notation import RealJengaNotation
from physics_lab.show.paint.sheet import Sheet
from physics_lab.show.paint.solids import Camera, Surface, paint_solids
from physics_lab.work.play.real_jenga import RealMatch
from rules.bodies import Box
from rules.jenga import resting

SIZE, WOOD, LOOSE, PULLED = 560, "#d9b277", "#4fb783", "#e8553e"


def panel(tower, poses, colours, caption, width, top):
    sheet, meshes = Sheet(SIZE), [Box(block.size).mesh for block in tower.flat()]
    corners = placed(np.array([mesh.vertices for mesh in meshes]), np.array(poses))
    middle = (corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2 * (1, 1, 0)
    camera = Camera([np.add(middle, (-40, -40, 0)), np.add(middle, (40, 40, top))], 35, SIZE)
    surfaces = (Surface(mesh.faces, 6) for mesh in meshes)
    paint_solids(sheet, camera, zip(surfaces, corners, colours, strict=True))
    sheet.caption(caption)
    return sheet.finished().crop(((SIZE - width) // 2, 0, (SIZE + width) // 2, SIZE))


def coloured(tower, pulled=None):
    loose = resting.loose(tower, resting.at_rest(tower))
    return [
        PULLED if n == pulled else LOOSE if place in loose else WOOD
        for n, place in enumerate(tower.places)
    ]


def main():
    match = RealMatch("jenga", ("tapper",), RealJengaNotation().describe, "real", with_films=True)
    game, start = match.set_up(0)
    played = match.play(game, start, 0)
    Console(width=100).print(*game_in_text(match, match.record(game, played, 0)), sep="\n")

    end = played.states[-1]
    middle = next(state for state in played.states if state.played == played.score // 2)
    frames, top = end.last.frames, 15 * len(end.layers)
    lean = np.abs(frames - frames[0])[:, :, 2]
    falling = frames[np.argmax(np.delete(lean, end.last.block, axis=1).max(axis=1) > 45)]
    panels = [
        panel(
            start.tower, start.poses, coloured(start.tower), "Green blocks carry nothing", 250, top
        ),
        panel(
            middle.tower,
            middle.poses,
            coloured(middle.tower),
            f"After {middle.played} moves",
            250,
            top,
        ),
        panel(
            end.tower,
            falling,
            [PULLED if n == end.last.block else WOOD for n in range(len(falling))],
            f"Move {end.played}: the red block was loaded",
            380,
            top,
        ),
    ]
    picture = Image.fromarray(np.hstack(panels))
    picture.quantize(128).save(ROOT / "docs/images/jenga.png", optimize=True)


if __name__ == "__main__":
    main()
