"""Ends of a motion of upright boxes that are sure without following it."""

import math
from collections.abc import Collection, Iterator

from rules.stack.contacts.boxes import Patches
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import load_path
from rules.stack.statics.overhang import Group, Overhangs
from rules.stack.statics.rest import Statics


def straight_drop(scene: Scene, conditions: Conditions) -> tuple[float, Patches] | None:
    """Return how far boxes drop, if they stand on the patches that then close first, and those."""
    patches, tolerances = scene.patches, scene.tolerances
    if not patches or patches.widest_gap <= tolerances.slop or any(b.group for b in scene.blocks):
        return None
    drops = [0.0] * (len(scene.blocks) + 1)  # The last is the ground's.

    def room(k: int) -> float:
        return max(patches.gap(patches.patches[k]), 0.0) + drops[patches.patches[k].lower]

    for i in reversed(patches.top_down):
        drops[i] = min(map(room, patches.under[i]), default=math.inf)
    farthest, aside = max(drops), math.hypot(*conditions.lean)
    if farthest > tolerances.settle_limit / 2 or farthest * aside > tolerances.band:
        return None
    if aside > conditions.friction(scene.frictions[0]):
        return None
    closed = patches.keeping(
        [
            p
            for k, p in enumerate(patches.patches)
            if abs(room(k) - drops[p.upper]) <= tolerances.slop
        ]
    )
    holds = load_path.balance(closed.sheared(conditions.lean), conditions.inset).holds
    return (farthest * math.hypot(1, aside), closed) if holds else None


def slides_away(scene: Scene, conditions: Conditions) -> bool:
    """Tell whether all slides, with nothing in its way within the settle limit."""
    patches = scene.patches
    return bool(patches and Overhangs(scene, patches, _reach(scene)).slides_off(conditions))


def toppling(
    closed: Statics, conditions: Conditions, seeds: Collection[int] | None
) -> Iterator[Group]:
    """Yield the groups that tip, and that nothing can stop within the settle limit.

    Faces must meet exactly. Over gaps, what is under a group may rock, and bring it back.
    """
    scene, reach = closed.scene, _reach(closed.scene)
    if not (closed.overhangs and closed.patches and closed.exact):
        return
    for group in closed.overhangs.tipping(conditions, seeds, slivers=True):
        boxes = {i: closed.patches.boxes[i] for i in group.members}
        x0, x1, y0, y1, _, z1 = zip(*boxes.values(), strict=True)
        across, tall = math.hypot(max(x1) - min(x0), max(y1) - min(y0)), max(z1) - group.height
        if reach > max(tall, across / 2):  # It might topple, and lie within the limit.
            continue
        # The foot of a tall group has not gone far when its top passes the limit.
        shares = {i: math.hypot(across, box[5] - group.height) / tall for i, box in boxes.items()}
        shorter = {i: max(share * reach, closed.reach) for i, share in shares.items() if share < 1}
        wider = Overhangs(scene, closed.patches, reach, shorter)
        seed = min(boxes, key=lambda i: (boxes[i][4], i))
        if any(seed in each.members for each in wider.tipping(conditions, [seed], slivers=True)):
            yield group


def _reach(scene: Scene) -> float:
    return max(scene.tolerances.settle_limit, scene.tolerances.touch)
