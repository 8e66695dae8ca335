"""Prove at once that many variants of a stack stand: the steps of a build, or careless builds.

It is the first proof of `load_path`, with an array in place of each number. A variant that it does
not prove may stand all the same, and must be judged by itself.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.stack import polygon
from rules.stack.block import smallest_side
from rules.stack.contacts import GROUND, MARGINAL, Contacts
from rules.stack.noise import Builds
from rules.stack.polygon import Point
from rules.stack.scene import ABOUT_TO_SLIDE, Conditions, Scene
from rules.stack.statics import Statics

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]

_FIRST_STEPS = 8
_PREFERRED = 30
_ROUNDS = 8
_IN_LINE = 1e-6  # As in `load_path`.


class Bed(NamedTuple):
    """The springs at a patch's corners, seen along gravity. The last axis is that of variants."""

    lower: int
    x: Array  # (corners, variants), or (corners, 1) if all variants are alike.
    y: Array
    stiffness: Array  # (variants,), and 0 where there is no such patch.

    def varying(self) -> Array:
        """Return all that may differ between variants, as rows."""
        alike = self.x.shape[1] == 1
        return self.stiffness[None] if alike else np.vstack([self.stiffness, self.x, self.y])

    def springs(self, variants: NDArray[np.intp]) -> Array:
        """Return the stiffness, x and y of each corner in some variants."""
        springs = np.empty((3, len(self.x), len(variants)))
        which = variants % self.x.shape[1]
        springs[0], springs[1], springs[2] = (
            self.stiffness[variants],
            self.x[:, which],
            self.y[:, which],
        )
        return springs


def sound_steps(scene: Scene, lean: Point, inset: float = 0.0) -> Flags:
    """Tell for each n whether the first n + 1 blocks are proved to stand, with that much margin."""
    count = len(scene.blocks)
    if (contacts := _flush(scene, lean)) is None:
        return np.zeros(count, bool)
    # The marginal band narrows as smaller blocks arrive. It is widest at the first steps, which
    # are too cheap to be worth a proof.
    inset = max(inset, MARGINAL * smallest_side(scene.blocks[:_FIRST_STEPS]))
    contacts = contacts.sheared(lean)
    placed = np.arange(count)[:, None] <= np.arange(count)
    beds: list[list[Bed]] = [[] for _ in range(count)]
    shapes = [patch.inset(inset, contacts.noise) for patch in contacts.patches]
    bases = [
        polygon.hull([at for k in under for at in shapes[k]], contacts.noise)
        for under in contacts.under
    ]
    for patch, shape in zip(contacts.patches, shapes, strict=True):
        # Stiffer springs draw the load to where the lower block is itself carried.
        base = bases[patch.lower] if contacts.is_free(patch.lower) else []
        safe = polygon.clip(shape, polygon.edges(base), contacts.noise) if shape and base else shape
        for corners, stiffness in ((safe, _PREFERRED), (shape if shape != safe else [], 1)):
            if corners:
                x, y = np.array(corners).T[..., None]
                each = stiffness * polygon.area(patch.corners) / len(corners)
                beds[patch.upper].append(Bed(patch.lower, x, y, each * placed[max(patch.lower, 0)]))
    masses = placed * np.array([block.mass for block in contacts.blocks])[:, None]
    x, y = np.array([contacts.centre(i) for i in range(count)]).T[..., None]
    sound = _descend(contacts.top_down, beds, masses, x, y)
    sound[: _FIRST_STEPS - 1] = False
    return sound


def sound_builds(scene: Scene, lean: Point, builds: Builds) -> Flags:
    """Tell which careless builds of a scene are proved to stand.

    A block bears only on the rectangle along x and y that fits inside it, however it is turned.
    """
    if scene.rigid or (contacts := _flush(scene, lean)) is None:
        return np.zeros(len(builds), bool)
    blocks = contacts.blocks
    x, y, yaw = (
        np.array([(*b.position[:2], b.yaw) for b in blocks]).T[..., None] + builds.errors[:3]
    )
    masses = np.array([block.mass for block in blocks])[:, None] * builds.errors[3]
    length, width, _ = np.array([block.size for block in blocks]).T[..., None] / 2
    u, v, w = np.array([block.com for block in blocks]).T[..., None]
    cos, sin = np.cos(np.radians(yaw)), np.sin(np.radians(yaw))
    along = np.abs(cos) >= np.abs(sin)
    a, b = np.where(along, length, width), np.where(along, width, length)
    askew = np.minimum(np.abs(cos), np.abs(sin))
    a, b = a - b * askew, b - a * askew
    inner = np.stack([x - a, -(x + a), y - b, -(y + b)], axis=1)  # Signed so that larger is less.
    ground = -np.array([0, scene.deck[0], 0, scene.deck[1]] if scene.deck else [np.inf] * 4)[
        :, None
    ]
    beds: list[list[Bed]] = [[] for _ in blocks]
    for patch in contacts.patches:
        below = ground if patch.lower == GROUND else inner[patch.lower]
        x0, x1, y0, y1 = np.maximum(inner[patch.upper], below) + scene.band
        area = np.maximum(-x1 - x0, 0) * np.maximum(-y1 - y0, 0)
        z = blocks[patch.upper].bottom
        corners = (
            np.array([x0, -x1, -x1, x0]) + lean[0] * z,
            np.array([y0, y0, -y1, -y1]) + lean[1] * z,
        )
        beds[patch.upper].append(Bed(patch.lower, *corners, area / 4))
    z = w + np.array([block.position[2] for block in blocks])[:, None]
    centres = x + cos * u - sin * v + lean[0] * z, y + sin * u + cos * v + lean[1] * z
    return _descend(contacts.top_down, beds, masses, *centres)


def _flush(scene: Scene, lean: Point) -> Contacts | None:
    """Return the patches that have no gap, if forces straight against gravity may act on them."""
    statics = Statics(scene, scene.noise)
    return statics.patches if statics.sheared(Conditions(lean, degrees=-ABOUT_TO_SLIDE)) else None


def _descend(
    top_down: Sequence[int], beds: list[list[Bed]], masses: Array, x: Array, y: Array
) -> Flags:
    # The force on each block and its two moments. The ground's are last.
    loads = np.zeros((len(masses) + 1, 3, masses.shape[1]))
    loads[:-1] = np.stack([masses, masses * x, masses * y], axis=1)
    sound = np.ones(masses.shape[1], bool)
    for i in top_down:
        loaded = np.flatnonzero(sound & (loads[i, 0] > 0))
        if not beds[i] or not len(loaded):
            sound[loaded] = False
            continue
        # From one step of a build to the next, most blocks feel no change.
        felt = np.concatenate([loads[i], *(bed.varying() for bed in beds[i])])[:, loaded]
        new = np.append(True, (felt[:, 1:] != felt[:, :-1]).any(axis=0))
        distinct, same_as = loaded[new], np.cumsum(new) - 1
        stiffness, px, py = np.concatenate([bed.springs(distinct) for bed in beds[i]], axis=1)
        force, mx, my = loads[i][:, distinct]
        shares, valid = _shares(stiffness, px - mx / force, py - my / force)
        sound[loaded] = valid[same_as]
        starts = np.cumsum([0, *(len(bed.x) for bed in beds[i][:-1])])
        passed = force * np.add.reduceat([shares, shares * px, shares * py], starts, axis=1)
        for n, bed in enumerate(beds[i]):
            loads[bed.lower][:, loaded] += passed[:, n, same_as]
    return sound


def _shares(stiffness: Array, u: Array, v: Array) -> tuple[Array, Flags]:
    """Return each spring's share of a load at (0, 0), and for which variants that is valid."""
    shares, valid = np.zeros_like(u), np.zeros(u.shape[1], bool)
    left, pressed = np.arange(u.shape[1]), np.ones(u.shape, bool)
    for _ in range(_ROUNDS):
        k = stiffness * pressed
        ku, kv = k * u, k * v
        s, sx, sy, sxx, sxy, syy = (a.sum(axis=0) for a in (k, ku, kv, ku * u, ku * v, kv * v))
        a, b, c = sxx * syy - sxy * sxy, sxy * sy - sx * syy, sx * sxy - sxx * sy
        determinant = s * a + sx * b + sy * c
        pressure = a + b * u + c * v
        regular = determinant > _IN_LINE * s * sxx * syy
        done = regular & ((pressure >= 0) == pressed).all(axis=0)
        shares[:, left[done]] = (k * pressure)[:, done] / determinant[done]
        valid[left[done]] = True
        if not (again := regular & ~done).any():
            break
        left, pressed = left[again], pressure[:, again] >= 0
        stiffness, u, v = stiffness[:, again], u[:, again], v[:, again]
    return shares, valid
