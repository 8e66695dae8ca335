"""Tell when a block without `mass` cannot have been meant to weigh its volume."""

from collections.abc import Callable, Collection, Sequence
from statistics import median_low

from physics_lab.core.errors import FieldError
from physics_lab.core.phrases import number
from rules.bodies import SteadyForce
from rules.stack.block import Solid, as_body, free_parts

# In a sketch without units, blocks have volumes of about this much, and one may well be a hundred
# times as heavy as the rest.
_SKETCHED, _FAR = (0.1, 100), 100

# Blocks that are larger or smaller are in millimetres, inches or metres. There, water has a density
# of 0.000001 kg/mm³, 0.036 lb/in³ or 1,000 kg/m³, so this many times off 1 is a sign of a unit.
_FAR_IN_UNITS = 25


def missing_mass(
    blocks: Sequence[Solid],
    unweighed: Collection[int],
    forces: Sequence[SteadyForce],
    limits: Collection[float],
    name: Callable[[int], str],
) -> FieldError | None:
    """Return the error, if other masses, forces or limits are in a unit in which density is not 1.

    Masses that are given settle it. Forces and limits speak only if there are none.
    """
    free = sorted(i for part in free_parts(blocks) for i in part)
    if not (bare := [i for i in free if i in unweighed]):
        return None
    index = next((force.on for force in forces if force.on in bare), bare[0])
    volumes = [blocks[i].mass for i in bare]
    typical = median_low(volumes)
    least = 1 / (_FAR_IN_UNITS if typical > _SKETCHED[1] else _FAR)
    most = _FAR_IN_UNITS if min(volumes) < _SKETCHED[0] else _FAR
    strongest = max((abs(part) for force in forces for part in force.force), default=0)
    limit = median_low(limits or [0])
    if given := [blocks[i] for i in free if i not in unweighed]:
        density = median_low(block.mass / as_body(block).shape.volume for block in given)
        if least <= float(f"{density:.6g}") <= most:
            return None
        clash = f"where the blocks that have a mass have a density of about {number(density, 2)}"
    elif strongest and not least * typical <= strongest <= _FAR_IN_UNITS * sum(volumes):
        clash = f"beside a force of {number(strongest, 4)}"
    elif limit and not least * typical <= limit <= max(most * max(volumes), sum(volumes)):
        clash = f"beside a `max_load` of {number(limit, 4)}"
    else:
        return None
    others = ("", ", nor has one more", f", nor have {len(bare) - 1:,} more")[min(len(bare), 3) - 1]
    cause = (
        f"has no mass{others}. It would weigh its volume, {number(blocks[index].mass, 4)}, {clash}."
    )
    remedy = "Give it a `mass`, or give the case a `density` (1, if that is meant)."
    return FieldError(f"{name(index)} {cause} {remedy}", "blocks", index)
