"""The way through the exact rule, for one pile: contacts, statics, and motion if it is not at rest.

Each question is asked twice. *Careful* conditions have contacts that are a little smaller and
smoother than they are written, and a shorter settle limit. *Hopeful* ones err the other way. The
first gives the worst that can become of the pile, and the second the best.
"""

from functools import cached_property
from typing import TYPE_CHECKING

from rules.bodies.polygon import Point
from rules.stack.contacts.boxes import Patches
from rules.stack.scene import Conditions, Scene
from rules.stack.statics import shortcuts
from rules.stack.statics.rest import FEW, Statics
from rules.stack.tolerances import NEAR_LIMIT, NUDGE
from rules.stack.verdict import End, Stands, Verdict

if TYPE_CHECKING:
    from rules.stack.motion.path import Path

# Steps to the settle limit. Long ones take more momentum at each impact, as real impacts may.
_CAREFUL_STRIDES, _HOPEFUL_STRIDES = 16, 8

_ON_THE_EDGE = "it is on the edge of tipping or sliding"
_STANDS = Verdict("stands", "stands", settles_by=0.0)
_FALLS = Verdict("falls", "falls")


class Judging:
    def __init__(self, scene: Scene, conditions: Conditions) -> None:
        self.scene, self.conditions, tolerances = scene, conditions, scene.tolerances
        self.closed = Statics(scene, tolerances.touch)  # As if the gaps within it were not there.
        self.touching = Statics(scene, min(tolerances.slop, tolerances.touch), self.closed)
        band = tolerances.band - tolerances.noise
        self.careful, self.hopeful = conditions.biased(band), conditions.biased(-band)
        self.path: Path | None = None  # That shows what the verdict says, if it took one.
        self.landed: Patches | None = None  # What boxes rest on after they drop straight down.

    @cached_property
    def verdict(self) -> Verdict:
        scene, touching, careful, hopeful = self.scene, self.touching, self.careful, self.hopeful
        if (level := touching.level(careful)) and level.holds:
            return _STANDS
        if drop := shortcuts.straight_drop(scene, careful):
            distance, self.landed = drop
            return Verdict("stands", "stands", settles_by=scene.tolerances.rounded(distance))
        if self._surely_falls(hopeful):
            return _FALLS
        exact = self.closed.exact
        if exact and touching.holds(careful):
            return self._if_nudged()
        if exact and self._surely_falls(careful) and touching.holds(hopeful):
            return Verdict("falls", "stands", settles_by=0.0, doubt=_ON_THE_EDGE)
        if exact and not touching.holds(hopeful) and self._falls_at_best():  # As it mostly does.
            return _FALLS
        return self._followed()

    @cached_property
    def stands(self) -> Stands:
        """The verdict's, without following a pile whose faces meet, but cannot hold it."""
        level = self.touching.level(self.careful)
        if (level and level.holds) or not self.closed.exact or self.touching.holds(self.careful):
            return self.verdict.stands
        may_stand = self.closed.holds(self.hopeful) or self.touching.holds(self.hopeful)
        return may_stand and self.verdict.stands

    def _surely_falls(self, conditions: Conditions) -> bool:
        level = self.closed.level(conditions)
        if level and level.holds:
            return False
        toppling = shortcuts.toppling(self.closed, conditions, level and level.gives_way)
        return shortcuts.slides_away(self.scene, conditions) or any(toppling)

    def _if_nudged(self) -> Verdict:
        """Tell a ball on a level face, which rests wherever it is put, from one on another ball."""
        nudged = self.conditions.nudged(NUDGE)._replace(degrees=1.0)
        if self.scene.patches or self.touching.friction.on_faces or self.touching.holds(nudged):
            return _STANDS
        path = self.follow(self.conditions, nudge=NUDGE)
        if path.rests:
            return _STANDS
        self.path = path
        doubt = "it is balanced on a point or an edge, and a touch would upset it"
        return Verdict("falls", "stands", settles_by=0.0, doubt=doubt)

    def _falls_at_best(self) -> bool:
        """In a large pile, try first whether the weak part falls even if the rest is fixed."""
        weak = self.touching.around(self.touching.first_to_go(self.hopeful))
        self.path = self.follow(self.hopeful, weak) if weak else None
        if not self.path or self.path.rests is not False:
            self.path = self._hopeful_path
        return self.path.rests is False

    def _followed(self) -> Verdict:
        self.path = careful = self.follow(self.careful)
        worst, moved = self._end(careful, self.careful), careful.travel.max()
        if worst == "stands" and not careful.moved and not self.scene.patches:
            return self._if_nudged()
        if worst == "stands" or self.touching.holds(self.hopeful):
            best: End = "stands"
            if worst == "falls" or (worst != best and self.touching.holds(self.conditions)):
                moved = 0.0  # What is on the edge of moving is not said to have moved.
        elif careful.rests:
            best = self._end(careful, self.hopeful)
        elif self._hopeful_path.rests is False:
            self.path = self._hopeful_path
            return _FALLS
        else:
            best, moved = (
                self._end(self._hopeful_path, self.hopeful),
                self._hopeful_path.travel.max(),
            )
            best = "settles" if best == "falls" else best
        doubt = None if worst == best else self._doubt(worst, best, moved)
        return Verdict(worst, best, settles_by=self.scene.tolerances.rounded(moved), doubt=doubt)

    def _end(self, path: "Path", conditions: Conditions) -> End:
        if not path.rests:
            return "falls"
        slight = path.is_slight(self.closed.friction.contacts)
        return "stands" if slight and self.closed.holds(conditions) else "settles"

    def _doubt(self, worst: End, best: End, moved: float) -> str:
        if worst == "settles":
            return "it has almost nothing to spare, but would not move far"
        if best == "stands":
            return _ON_THE_EDGE
        if self._hopeful_path.rests is None:
            return "it creeps, and was not seen either to rest or to fall"
        limit = self.scene.tolerances.settle_limit
        if moved > (1 - 3 * NEAR_LIMIT) * limit:
            return "it moves by about the settle limit"
        return "it may come to rest, or its momentum may carry it on"

    @cached_property
    def _hopeful_path(self) -> "Path":
        return self.follow(self.hopeful)

    def follow(
        self, conditions: Conditions, part: Statics | None = None, nudge: Point | None = None
    ) -> "Path":
        from rules.stack.motion.path import Path  # NumPy is slow to import.

        mechanics, tolerances = (part or self.closed).mechanics, self.scene.tolerances
        compile = not self.closed.exact or len(mechanics.parts) > FEW
        if compile:
            self.closed.compile = self.touching.compile = True
        care = (conditions.inset > 0) - (conditions.inset < 0)
        strides = _HOPEFUL_STRIDES if care < 0 else _CAREFUL_STRIDES
        limit = max(tolerances.settle_limit * (1 - care * NEAR_LIMIT), tolerances.slop)
        return Path(mechanics, conditions, strides, compile).follow(limit, nudge)
