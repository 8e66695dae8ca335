"""What each block bears, once a pile is at rest."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.bodies.polygon import Point
from rules.bodies.setting import GROUND
from rules.stack.contacts.boxes import Patches
from rules.stack.statics.balance import Balance, Push
from rules.stack.verdict import Force


class Loading(NamedTuple):
    forces: tuple[Force, ...]
    loads: Sequence[float]  # What rests on each block: the sum of those forces that are on no side.
    side_loads: Sequence[float]


def on_patches(patches: Patches, lean: Point, proof: Balance) -> Loading:
    """Return the forces straight against gravity, where `proof` has shown that there are some.

    Several supports share a load as springs would, or failing that, as the proof has it.
    """
    pushes = proof.pushes
    if any(len(under) > 1 for under in patches.under):
        from rules.stack.statics.sharing import shared  # NumPy and SciPy are slow to import.

        pushes = shared(patches.sheared(lean)) or pushes
    forces, loads = patch_forces(patches, pushes, lean), [0.0] * len(patches.blocks)
    for force in forces:
        if force.lower is not None:
            loads[force.lower] += force.magnitude
    return Loading(forces, loads, [0.0] * len(loads))


def patch_forces(patches: Patches, pushes: dict[int, Push], lean: Point) -> tuple[Force, ...]:
    """Return the forces of pushes that were found on the patches as sheared by `lean`."""
    forces = []
    for k, (force, x, y) in sorted(pushes.items()):
        lower, upper = patches.patches[k][:2]
        if force > 0:
            z = patches.blocks[upper].bottom
            point = (x - lean[0] * z, y - lean[1] * z, z)
            across = (0.0 - lean[0] * force, 0.0 - lean[1] * force)
            forces.append(Force(None if lower == GROUND else lower, upper, point, force, across))
    return tuple(forces)
