"""How much a pile has to spare: its margin, and the friction that it needs."""

import math
from collections.abc import Callable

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

_MANY = 150  # Blocks. A dozen trials of more may take NumPy far longer than the compiler does.

_FRICTIONS = (1.0, 3.0)  # No surfaces are rougher than the last.


def margin(statics: Statics, conditions: Conditions) -> float | None:
    """Friction can only add to the margin of forces straight against gravity, and seldom does.

    A trial of a large pile is dear. So the search runs on the part that is weakest, with all the
    rest fixed, and the whole is asked only to confirm that, or to show a weaker part.
    """
    scene, band = statics.scene, statics.scene.tolerances.band
    step = _MARGIN_STEP * band

    def whole(inset: float) -> Balance:
        biased = conditions.biased(inset)
        return statics.helped(biased, suspects) if suspects else statics.balance(biased)

    def part(inset: float) -> Balance:
        return statics.locally(conditions.biased(inset), suspects)

    def near(inset: float) -> float:
        return max(step, _share(scene) * abs(inset))

    patches = statics.sheared(conditions.biased(band))
    # On a slope, each trial of a large pile is one program for the whole.
    rough = any(conditions.lean) and len(scene.blocks) > load_path.SMALL
    level = level_margin(patches, rough * _share(scene)) if patches else None
    far = 2 * scene.span() * (1 + math.hypot(*conditions.lean))
    low = -far if level is None else level + near(level)
    suspects = None if level is None else statics.level(conditions.biased(low))
    # A point has no edges to move in. A body on points counts as a box does on its whole face.
    free = [block for i, block in enumerate(scene.blocks) if i not in scene.fixed]
    high = max(block.width if scene.patches else smallest_side([block]) for block in free) / 2
    sure = band - scene.tolerances.noise  # The verdict has mostly tried this already.
    if low < sure and statics.holds(conditions.biased(sure)):
        low = sure
    elif not ((level is None and whole(-band).holds) or whole(low).holds):
        return level
    elif low < sure:
        high = sure
    while statics.overhangs:
        # Without a part to solve, the bound comes from a formula, and can be had more finely.
        solved = suspects and statics.around(suspects.gives_way)
        fine, bound = step if solved else step / 1000, Bracket(part, low, high)
        bound.probe(high - fine / 2)
        bound.close(fine, _LEAST_SHARE if solved else 0.0)
        under = bound.low - near(bound.low)
        if under <= low or (found := whole(under)).holds:
            return plainest(bound.low - fine, bound.high + fine)
        high, known = under, set(suspects.gives_way if suspects else ())
        if known.issuperset(found.gives_way) or not statics.around({*known, *found.gives_way}):
            break
        suspects = Balance({}, {*known, *found.gives_way})
    bracket = _search(statics, whole, low, high)
    if level is None:
        bracket.descend(band)
        bracket.probe(high - near(high))
    else:
        bracket.ascend(band)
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
    bracket = _search(statics, lambda smoothness: balance(-smoothness), -high, -low)
    for friction in (low, *_FRICTIONS):
        bracket.probe(-friction - _FRICTION_STEP)
    bracket.close(_FRICTION_STEP, _share(scene))
    return plainest(min(_FRICTION_STEP / 100 - bracket.high, -bracket.low), -bracket.low)


def _search(
    statics: Statics, trial: Callable[[float], Balance], low: float, high: float
) -> Bracket:
    statics.compile |= len(statics.scene.blocks) > _MANY
    return Bracket(trial, low, high)


def _share(scene: Scene) -> float:
    return max(_LEAST_SHARE, _SHARE_PER_BLOCK * len(scene.blocks))
