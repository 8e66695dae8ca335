"""How much a pile has to spare: its margin, and the friction that it needs."""

import math

from rules.stack.block import smallest_side
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import load_path
from rules.stack.statics.balance import Balance
from rules.stack.statics.bracket import Bracket, level_margin, plainest
from rules.stack.statics.rest import Statics
from rules.stack.verdict import Stands

# Each trial costs a step with friction, so these are coarser than a margin that needs none.
_MARGIN_STEP, _FRICTION_STEP = 0.01, 2e-4  # A share of the marginal band, and a coefficient.
_LEAST_SHARE, _SHARE_PER_BLOCK = 0.001, 4e-5  # Of the figure itself, if that is more.

# Blocks in a pile. Beyond this many, each trial takes ten seconds or more. If forces straight
# against gravity can act, the margin is then theirs, which is never too large.
_TOO_MANY = 500

_FRICTIONS = (1.0, 3.0)  # No surfaces are rougher than the last.


def margin(statics: Statics, conditions: Conditions) -> float | None:
    """Friction can only add to the margin of forces straight against gravity, and seldom does."""
    scene, band = statics.scene, statics.scene.tolerances.band
    step = _MARGIN_STEP * band

    def balance(inset: float) -> Balance:
        biased = conditions.biased(inset)
        return statics.helped(biased, weakest) if weakest else statics.balance(biased)

    def holds(inset: float) -> bool:
        return balance(inset).holds

    def near(inset: float) -> float:
        return max(step, _share(scene) * abs(inset))

    patches = statics.sheared(conditions.biased(band))
    # On a slope, each trial of a large pile is one program for the whole.
    rough = any(conditions.lean) and len(scene.blocks) > load_path.SMALL
    low = level_margin(patches, rough * _share(scene)) if patches else None
    if (
        low is not None
        and len(scene.blocks) > _TOO_MANY
        and (low > band or not statics.holds(conditions.biased(-band)))
    ):
        return low
    weakest = None if low is None else statics.level(conditions.biased(low + near(low)))
    if low is not None and not holds(low + near(low)):
        return low
    far = 2 * scene.span() * (1 + math.hypot(*conditions.lean))
    if low is None and not (holds(-band) or holds(-far)):
        return None
    # A point has no edges to move in. A body on points counts as a box does on its whole face.
    free = [block for i, block in enumerate(scene.blocks) if i not in scene.fixed]
    ceiling = max(block.width if scene.patches else smallest_side([block]) for block in free) / 2
    low, high = -far if low is None else low + near(low), ceiling
    if overhangs := statics.overhangs:
        bound = Bracket(lambda inset: overhangs.falling(conditions.biased(inset)), low, high)
        bound.probe(high - step / 2000)
        bound.close(step / 1000)
        under = bound.low - near(bound.low)
        if under <= low or (bound.low < ceiling - step and holds(under)):
            return plainest(bound.low - step / 1000, bound.high + step / 1000)
        high = bound.high
    bracket = Bracket(balance, low, high)
    if weakest:
        bracket.ascend(band)
    else:
        bracket.probe(band)
        bracket.descend(band)
        bracket.probe(high - near(high))
    bracket.close(step, _share(scene))
    return plainest(bracket.low - step / 2, bracket.high + step / 2)


def friction_needed(statics: Statics, conditions: Conditions, stands: Stands) -> float | None:
    """The search starts from what the verdict has found, so the two cannot disagree."""
    scene = statics.scene
    inset = -scene.tolerances.noise

    def balance(friction: float) -> Balance:
        return statics.balance(conditions._replace(inset=inset, uniform=friction))._replace(
            beyond=None
        )

    def holds(friction: float) -> bool:
        return balance(friction).holds

    # Forces straight against gravity need just this much, and a stack that is not braced no less.
    steepness = math.hypot(*conditions.lean)
    enough = steepness * (1 + 1e-9)
    smoothest, roughest = scene.frictions
    low = smoothest if stands is False else 0.0
    high = roughest if stands is True else math.inf
    level = statics.level(conditions._replace(inset=inset, uniform=enough))
    if low <= enough and level and level.holds:
        if steepness < _FRICTION_STEP or not holds(steepness - _FRICTION_STEP):
            return float(f"{steepness:.7g}")
        high = min(high, steepness)
    if high == math.inf:
        if low >= _FRICTIONS[-1] or not holds(_FRICTIONS[-1]):
            return None
        high = _FRICTIONS[-1]
    if not low and holds(0.0):
        return 0.0
    bracket = Bracket(lambda smoothness: balance(-smoothness), -high, -low)
    for friction in (low, *_FRICTIONS):
        bracket.probe(-friction - _FRICTION_STEP)
    bracket.close(_FRICTION_STEP, _share(scene))
    return plainest(min(_FRICTION_STEP / 100 - bracket.high, -bracket.low), -bracket.low)


def _share(scene: Scene) -> float:
    return max(_LEAST_SHARE, _SHARE_PER_BLOCK * len(scene.blocks))
