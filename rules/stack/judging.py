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
from rules.stack.statics.program import LARGE
from rules.stack.statics.rest import Statics
from rules.stack.tolerances import (
    CAREFUL,
    FEW,
    FINE,
    HOPEFUL,
    NEAR_LIMIT,
    NUDGE,
    ROUGH,
    SHORTFALL,
    SWING,
    Pace,
)
from rules.stack.verdict import End, Verdict

if TYPE_CHECKING:
    from rules.stack.motion.path import Path

_ON_THE_EDGE = "it is on the edge of tipping or sliding"
_LITTLE_TO_SPARE = "it has almost nothing to spare, but would not move far"
_BALANCED = "it is balanced on a point or an edge, and a touch would upset it"
_PERFECT_FIT = "it jams only if it fits perfectly"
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
        scene, touching, careful = self.scene, self.touching, self.careful
        if (level := touching.level(careful)) and level.holds:
            return _STANDS
        if drop := shortcuts.straight_drop(scene, careful):
            distance, self.landed = drop
            return Verdict("stands", "stands", settles_by=scene.tolerances.rounded(distance))
        if self.closed.exact:
            return self._without_gaps() or self._followed()
        return _FALLS if len(scene.blocks) > LARGE and self._weak_part_falls() else self._followed()

    def _without_gaps(self) -> Verdict | None:
        """Statics tells whether such a pile moves. One that does has mostly nothing to land on."""
        touching, careful, hopeful = self.touching, self.careful, self.hopeful
        if self._surely_falls(hopeful):
            return _FALLS
        if touching.holds(careful):
            return self._if_disturbed()
        if touching.holds(hopeful):
            edge = Verdict("falls", "stands", settles_by=0.0, doubt=_ON_THE_EDGE)
            return edge if self._surely_falls(careful) else None
        if not self._weak_part_falls() and not self.scene.container:  # Walls stop most things.
            self.path = self.follow(hopeful, ROUGH)
        return _FALLS if self.path and self.path.rests is False else None

    def _surely_falls(self, conditions: Conditions) -> bool:
        level = self.closed.level(conditions)
        if level and level.holds:
            return False
        toppling = shortcuts.toppling(self.closed, conditions, level and level.gives_way)
        return shortcuts.slides_away(self.scene, conditions) or any(toppling)

    def _if_disturbed(self) -> Verdict:
        """Tell a ball on a level face, which rests wherever it is put, from one on another ball.

        Likewise tell a book that is pressed to a wall from a row that jams only by a perfect fit.
        """
        friction = self.touching.friction
        nudged = self.conditions.nudged(NUDGE)._replace(degrees=1.0)
        if friction.hangs:
            path, doubt = self.path or self.follow(self.careful, CAREFUL), _PERFECT_FIT
        elif self.scene.patches or friction.on_faces or self.touching.holds(nudged):
            return _STANDS
        else:
            path, doubt = self.follow(self.conditions, CAREFUL, nudge=NUDGE), _BALANCED
        if path.rests:
            return _STANDS
        self.path = path
        return Verdict("falls", "stands", settles_by=0.0, doubt=doubt)

    def _weak_part_falls(self) -> bool:
        """Tell whether a small part of a large pile falls even if all the rest is fixed."""
        weak = self.touching.around(self.touching.first_to_go(self.hopeful))
        self.path = self.follow(self.hopeful, HOPEFUL, weak) if weak else None
        return self.path is not None and self.path.rests is False

    def _followed(self) -> Verdict:
        self.path = path = self.follow(self.careful, CAREFUL)
        if path.rests and self._is_coarse(path):
            self.path = path = self.follow(self.careful, FINE)
        worst: End = "settles" if path.rests else "falls"
        if path.rests and path.is_slight and self.closed.holds(self.careful):
            if not path.moved:
                return self._if_disturbed()
            return Verdict("stands", "stands", settles_by=self._rounded(path))
        on_the_edge = self.touching.holds(self.hopeful)
        # A rest on no new contact proves little: a hinge that opens has its edge back, since only
        # flat contacts are inset, and friction may lock a wedge by chance.
        unexplained = path.rests and self.closed.exact and not (self.scene.patches or path.landed)
        if unexplained and (on_the_edge or path.is_slight):
            worst = "falls"
        if on_the_edge:
            # What is on the edge of moving is not said to have moved.
            still = worst == "falls" or self.touching.holds(self.conditions)
            doubt = _ON_THE_EDGE if worst == "falls" else _LITTLE_TO_SPARE
            return Verdict(
                worst, "stands", settles_by=0.0 if still else self._rounded(path), doubt=doubt
            )
        if not path.rests and (path := self.follow(self.hopeful, HOPEFUL)).rests is False:
            self.path = path
            return _FALLS
        if worst == "settles" and path.hangs and (tight := self.follow(self.hopeful, FINE)).rests:
            path = tight
        best: End = "stands" if path.rests and path.is_slight else "settles"
        why = None if worst == best else self._doubt(worst, best, path)
        return Verdict(worst, best, settles_by=self._rounded(path), doubt=why)

    def _is_coarse(self, path: "Path") -> bool:
        """Tell whether finer steps could take a pile much farther than this, or past its limit.

        What hangs was caught as it dropped, and that takes a whole stride.
        """
        limit = self.scene.tolerances.settle_limit
        swung, far = path.swings.max() > SWING * limit, path.travel.max() > SHORTFALL * limit
        return bool(swung or far) or path.hangs

    def _rounded(self, path: "Path") -> float:
        return self.scene.tolerances.rounded(path.travel.max())

    def _doubt(self, worst: End, best: End, path: "Path") -> str:
        if worst == "settles":
            return _LITTLE_TO_SPARE
        if best == "stands":
            return _ON_THE_EDGE
        if path.rests is None:
            return "it creeps, and was not seen either to rest or to fall"
        limit = self.scene.tolerances.settle_limit
        if path.travel.max() > (1 - 3 * NEAR_LIMIT) * limit:
            return "it moves by about the settle limit"
        return "it may come to rest, or its momentum may carry it on"

    def follow(
        self,
        conditions: Conditions,
        pace: Pace,
        part: Statics | None = None,
        nudge: Point | None = None,
    ) -> "Path":
        from rules.stack.motion.path import Path  # NumPy is slow to import.

        mechanics, tolerances = (part or self.closed).mechanics, self.scene.tolerances
        compile = not self.closed.exact or len(mechanics.parts) > FEW
        if compile:
            self.closed.compile = self.touching.compile = True
        care = (conditions.inset > 0) - (conditions.inset < 0)
        limit = max(tolerances.settle_limit * (1 - care * NEAR_LIMIT), tolerances.slop)
        return Path(mechanics, conditions, pace, compile).follow(limit, nudge)
