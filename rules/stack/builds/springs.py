"""The first proof of `load_path` for many careless builds at once, with arrays for numbers.

It needs no compiled code, and leaves nothing in doubt unless a stack is near the edge.
"""

import numpy as np
from numpy.typing import NDArray

from rules.bodies.polygon import Point
from rules.bodies.setting import GROUND, Deck
from rules.stack.contacts.boxes import Patches
from rules.stack.planner import network as nw
from rules.stack.planner.network import Floats
from rules.stack.statics import load_path

Flags = NDArray[np.bool_]


def held_by_springs(contacts: Patches, table: Floats, deck: Deck | None, lean: Point) -> Flags:
    """Tell which builds are held, given their boxes as a network has them: (builds, boxes, 12)."""
    columns = table.T
    bearing = _bearing(columns, deck)
    # The force on each block and its two moments. The ground's are last.
    loads = np.zeros((len(contacts.blocks) + 1, 3, len(table)))
    masses = columns[nw.MASS]
    loads[:-1] = np.stack([masses, masses * columns[nw.COM_X], masses * columns[nw.COM_Y]], axis=1)
    held = np.ones(len(table), bool)
    for i in contacts.top_down:
        if not (lowers := [contacts.patches[k].lower for k in contacts.under[i]]):
            return np.zeros(len(table), bool)
        x0, x1, y0, y1 = (np.maximum(bearing[i], bearing[lowers]) + contacts.band).swapaxes(0, 1)
        area = np.maximum(-x1 - x0, 0) * np.maximum(-y1 - y0, 0)
        z = contacts.blocks[i].bottom
        x = np.concatenate([x0, -x1, -x1, x0]) + lean[0] * z
        y = np.concatenate([y0, y0, -y1, -y1]) + lean[1] * z
        force, mx, my = loads[i]
        shares, valid = _shares(np.tile(area, (4, 1)), x - mx / force, y - my / force)
        held &= valid
        passed = force * np.reshape([shares, shares * x, shares * y], (3, 4, len(lowers), -1))
        loads[lowers] += passed.sum(axis=1).swapaxes(0, 1)
    return held


def _bearing(columns: Floats, deck: Deck | None) -> Floats:
    """Return a rectangle along x and y that fits inside each block, and then the ground's.

    It is given as the least x, minus the greatest, and the same for y, so that larger is less.
    """
    x, y, cos, sin = (columns[k] for k in (nw.X, nw.Y, nw.COS, nw.SIN))
    length, width = columns[nw.LENGTH] / 2, columns[nw.WIDTH] / 2
    along, askew = np.abs(cos) >= np.abs(sin), np.minimum(np.abs(cos), np.abs(sin))
    a, b = np.where(along, length, width), np.where(along, width, length)
    a, b = a - b * askew, b - a * askew
    bearing = np.empty((len(x) + 1, 4, x.shape[1]))
    bearing[:-1] = np.stack([x - a, -(x + a), y - b, -(y + b)], axis=1)
    bearing[GROUND].T[:] = (0, -deck[0], 0, -deck[1]) if deck else -np.inf
    return bearing


def _shares(stiffness: Floats, u: Floats, v: Floats) -> tuple[Floats, Flags]:
    """Return each spring's share of a load at (0, 0), and for which builds that is valid."""
    shares, valid = np.zeros_like(u), np.zeros(u.shape[1], bool)
    left, pressed = np.arange(u.shape[1]), np.ones(u.shape, bool)
    for _ in range(load_path.ROUNDS):
        k = stiffness * pressed
        ku, kv = k * u, k * v
        moments = (each.sum(axis=0) for each in (k, ku, kv, ku * u, ku * v, kv * v))
        a, b, c, determinant, least = load_path.pressure_plane(*moments)
        pressure, regular = a + b * u + c * v, determinant > least
        done = regular & ((pressure >= 0) == pressed).all(axis=0)
        shares[:, left[done]] = (k * pressure)[:, done] / determinant[done]
        valid[left[done]] = True
        if not (again := regular & ~done).any():
            break
        left, pressed = left[again], pressure[:, again] >= 0
        stiffness, u, v = stiffness[:, again], u[:, again], v[:, again]
    return shares, valid
