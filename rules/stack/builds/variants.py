"""Prove that many variants of a stack stand: the steps of a build, or careless builds.

The boxes are placed one by one, on the forces that `Stack` keeps. A variant that is not proved may
stand all the same, by friction or on a gap, and must be judged by itself.
"""

from collections.abc import Iterator

import numpy as np

from rules.bodies.polygon import Point
from rules.stack.block import Block
from rules.stack.builds.noise import Builds
from rules.stack.builds.springs import Flags, held_by_springs
from rules.stack.contacts.boxes import Patches
from rules.stack.gravity import LEVEL
from rules.stack.planner import network as nw
from rules.stack.planner.proof import Proof, Setting, row
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import load_path
from rules.stack.statics.loads import patch_forces
from rules.stack.statics.rest import Statics
from rules.stack.tolerances import ABOUT_TO_SLIDE

# Beyond this many boxes in one build, or in all builds together, it pays to load compiled kernels.
_LONG, _MANY = 100, 10_000


def unproved_steps(scene: Scene, lean: Point, margin: float = 0.0) -> Iterator[int]:
    """Yield each n for which the first n blocks are not proved to stand with that much margin."""
    total = len(scene.blocks)
    if (contacts := _flush(scene, lean)) is None:
        yield from range(1, total + 1)
        return
    boxes = contacts.blocks
    setting = Setting(scene.deck, tolerance=0.0, lean=lean, margin=margin, compile=total > _LONG)
    table = np.array([row(box, lean) for box in boxes])
    placed = Proof(setting).extend_while_held(table)
    wait = 1
    while placed < total:
        # Later boxes may steady it. Finding that out takes the solver, so ask ever less often.
        later = min(placed + 1 + wait, total)
        yield from range(placed + 1, later)
        if proof := _from_scratch(boxes[:later], setting):
            placed, wait = later + proof.extend_while_held(table[later:]), 1
        else:
            yield later
            placed, wait = later, 2 * wait


def sound_builds(scene: Scene, lean: Point, builds: Builds, every_step: bool = False) -> Flags:
    """Tell which careless builds are proved to stand: when finished, or after each block."""
    sound = np.zeros(len(builds), bool)
    if scene.rigid or (contacts := _flush(scene, lean)) is None:
        return sound
    boxes = contacts.blocks
    table = _rows(boxes, lean, builds)
    if not every_step:
        sound = held_by_springs(contacts, table, scene.deck, lean)
        table = table[:, np.argsort([box.bottom for box in boxes], kind="stable")]
    doubtful = np.flatnonzero(~sound)
    many = len(doubtful) * len(boxes) > _MANY
    if many or every_step:  # A few finished builds are as quickly judged by themselves.
        setting = Setting(scene.deck, tolerance=0.0, lean=lean, compile=many or len(boxes) > _LONG)
        for n in doubtful:
            sound[n] = Proof(setting).extend_while_held(table[n].copy()) == len(boxes)
    return sound


def _flush(scene: Scene, lean: Point) -> Patches | None:
    """Return the patches that have no gap, if forces straight against gravity may act on them."""
    statics = Statics(scene, scene.tolerances.noise)
    return statics.patches if statics.sheared(Conditions(lean, degrees=-ABOUT_TO_SLIDE)) else None


def _from_scratch(boxes: tuple[Block, ...], setting: Setting) -> Proof | None:
    contacts = Patches(boxes, 0.0, setting.deck).sheared(setting.lean)
    found = load_path.balance(contacts, max(contacts.band, setting.margin))
    if not found.holds:
        return None
    return Proof(setting).rebuilt(boxes, patch_forces(contacts, found.pushes, LEVEL))


def _rows(boxes: tuple[Block, ...], lean: Point, builds: Builds) -> nw.Floats:
    """Return each box's columns in a network, in each build: (builds, boxes, columns)."""
    dx, dy, turn, heavier = builds.errors.transpose(0, 2, 1)
    table = np.tile([row(box, lean) for box in boxes], (len(builds), 1, 1))
    spin = np.exp(1j * np.radians(turn))
    heading = (table[..., nw.COS] + 1j * table[..., nw.SIN]) * spin
    off_centre = [complex(*b.centre_of_mass[:2]) - complex(*b.position[:2]) for b in boxes]
    swing = np.array(off_centre) * (spin - 1)
    table[..., nw.X] += dx
    table[..., nw.Y] += dy
    table[..., nw.COM_X] += dx + swing.real
    table[..., nw.COM_Y] += dy + swing.imag
    table[..., nw.COS], table[..., nw.SIN] = heading.real, heading.imag
    table[..., nw.MASS] *= heavier
    return table
