"""What the exact rule, with no engine, says comes of a tap or a move."""

from dataclasses import dataclass

from rules.jenga.actions import FINGER, HAND, Aim, Outcome, Physics, Standing, on_top
from rules.jenga.dragging import Pull, Puller, drags
from rules.jenga.pull import tipping_margin
from rules.jenga.resting import Rest, at_rest, reach_in
from rules.jenga.uneven import Place, Tower


@dataclass(frozen=True)
class ByRule(Physics):
    friction: float

    @property
    def name(self) -> str:
        return "rule"

    def lay(self, tower: Tower) -> Standing | None:
        rest = at_rest(tower)
        return None if rest is None else Standing(tower, rest.poses())

    def tap(self, now: Standing, place: Place) -> Outcome:
        force, block = probe_force(now.tower, place, self.friction), now.tower.places.index(place)
        return Outcome("tapped", now, block, FINGER if force is None else min(force, FINGER), 0.0)

    def move(self, now: Standing, place: Place, aim: Aim) -> Outcome:
        tower, pull = now.tower, pull_of(now.tower, place)
        if (rest := at_rest(tower)) is None:
            return Outcome("dragged", now, pull.block, None, 0.0)
        drawn = Puller(self.friction, reach_in(tower), strength=HAND).draw(rest, pull)
        force = min(drawn.force, HAND)
        if drawn.fell or tipping_margin(tower.flat(), pull.block, pull.direction, force)[0] < 0:
            return Outcome("dragged", now, pull.block, force, drawn.moved)
        left = tower.lying_at([(*block.position[:2], block.yaw) for block in drawn.blocks])
        if not drawn.out:
            stuck = self.lay(left)
            return Outcome(
                "stuck" if stuck else "dragged", stuck or now, pull.block, force, drawn.moved
            )
        if rest.loads[pull.block] and at_rest(left.without(place)) is None:
            return Outcome("dragged", now, pull.block, force, drawn.moved)
        built, order = on_top(left, place, aim)
        block = order.index(pull.block)
        if (laid := self.lay(built)) is None:
            poses = tuple(now.poses[old] for old in order)
            return Outcome("toppled", Standing(built, poses), block, force, drawn.moved)
        return Outcome("laid", laid, block, force, drawn.moved)


def prospect(tower: Tower, rest: Rest, place: Place, friction: float) -> tuple[float, str]:
    """Return the force that starts a block, and what comes of that, in one word.

    The tower "falls" without it or is tipped by the force. Otherwise the block is "stuck" for a
    hand, or "drags" others from the start, or "slides" alone.
    """
    pull = pull_of(tower, place)
    if not rest.loads[pull.block]:
        return friction, "slides"
    slip = Puller(friction, reach_in(tower)).slip(rest, pull)
    tips = tipping_margin(rest.blocks, pull.block, pull.direction, min(slip.force, HAND))[0] < 0
    left = tower.without(place)
    if tips or at_rest(left) is None:
        return slip.force, "falls"
    return slip.force, "stuck" if slip.force > HAND else "drags" if drags(slip, pull) else "slides"


def pull_of(tower: Tower, place: Place) -> Pull:
    return Pull(tower.places.index(place), tower.axis(place), tower.block[0])


def probe_force(tower: Tower, place: Place, friction: float) -> float | None:
    """Return the force that starts a block along its length; None if the tower falls anyway."""
    if (rest := at_rest(tower)) is None:
        return None
    pull = pull_of(tower, place)
    if not rest.loads[pull.block]:
        return friction
    return Puller(friction, reach_in(tower)).slip(rest, pull).force
