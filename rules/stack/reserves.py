"""How much a scene has to spare: its margin, and the friction that it needs."""

import math
from collections.abc import Callable

from rules.stack.attempts import Attempt, Statics
from rules.stack.block import smallest_side
from rules.stack.scene import ABOUT_TO_SLIDE, Conditions
from rules.stack.statics.margin import Bracket, level_margin, plainest

# Of the marginal band. Each halving costs a program with friction, so it is coarser than the
# margin of a stack that needs none.
_MARGIN_PRECISION = 0.01

_FRICTION_PRECISION = 2e-4  # Of a coefficient, or as a share of one above 1.
_FRICTIONS = (1.0, 4.0, 16.0, 100.0)  # No surfaces are rougher than the last.


def margin(
    statics: Statics, conditions: Conditions, attempt: Callable[[float], Attempt]
) -> float | None:
    scene = statics.scene
    if scene.rigid:
        return None
    step = _MARGIN_PRECISION * scene.band
    far = 2 * scene.span() * (1 + math.hypot(*conditions.lean))
    share = 0.005 if scene.large and any(conditions.lean) else 0.0
    contacts = statics.sheared(conditions._replace(degrees=-ABOUT_TO_SLIDE))
    low = level_margin(contacts, share) if contacts else None
    # Friction could only add to this, at a cost out of all proportion in a large stack.
    if low is not None and scene.large and (low >= scene.band or not attempt(-scene.band).holds):
        return low
    if low is not None and not attempt(low + step).holds:
        return low
    if low is None and not (attempt(-scene.band).holds or attempt(-far).holds):
        return None
    # A point has no edges to move in. A body on points counts as a box does on its whole face.
    free = [block for i, block in enumerate(scene.blocks) if i not in scene.fixed]
    ceiling = (
        max(smallest_side([block]) if not scene.patches else block.width for block in free) / 2
    )
    bracket = Bracket(
        lambda inset: (attempt(inset).holds, None), -far if low is None else low + step, ceiling
    )
    if statics.overhangs:
        tipping = statics.overhangs.tipping
        bound = Bracket(
            lambda inset: (not any(tipping(conditions.lean, inset)), None), bracket.low, ceiling
        )
        bound.close(step / 1000)
        if bound.high < ceiling and attempt(bound.low - step).holds:
            return plainest(bound.low - step / 1000, bound.high + step / 1000)
        bracket.high = bound.high
    bracket.probe(bracket.high - step)
    bracket.probe(scene.band)
    bracket.descend(scene.band)
    bracket.close(*((scene.band / 4, 0.05) if scene.large else (step, 0.002)))
    return plainest(bracket.low - step / 2, bracket.high + step / 2)


def friction_needed(statics: Statics, conditions: Conditions) -> float | None:
    scene = statics.scene

    def holds(friction: float, inset: float = -scene.hair) -> bool:
        return statics.attempt(conditions._replace(uniform=friction), inset).holds

    if holds(0.0):
        return 0.0
    # Forces straight against gravity need just this much, and a stack that is not braced no less.
    steepness = math.hypot(*conditions.lean)
    low, high = 0.0, math.inf
    for friction in sorted((steepness * (1 + 1e-9), scene.friction, *_FRICTIONS)):
        if holds(friction):
            high = friction
            break
        low = friction
    else:
        return None
    if high <= steepness * (1 + 1e-9) and not holds(high - _FRICTION_PRECISION):
        return float(f"{steepness:.7g}")
    bracket = Bracket(lambda friction: (not holds(friction), None), low, high)
    bracket.close(_FRICTION_PRECISION, _FRICTION_PRECISION)
    return plainest(bracket.low, bracket.high) or bracket.high
