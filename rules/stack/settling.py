"""Does a scene, with its real gaps, come to rest within the settle limit?"""

from functools import cache, cached_property
from typing import TYPE_CHECKING

from rules.bodies.polygon import Point
from rules.stack import shortcuts
from rules.stack.attempts import Attempt, Statics
from rules.stack.block import default_settle_limit
from rules.stack.outcome import Outcome
from rules.stack.scene import ABOUT_TO_SLIDE, Conditions, Scene
from rules.stack.verdict import Stands

if TYPE_CHECKING:
    from rules.stack.path import Path

_NEAR_LIMIT = 0.05  # Share of the settle limit within which a movement is too near to call.

# Steps to the settle limit. A coarse path takes more momentum at each impact, as real ones may
# do, so a stack that falls only along the fine one is marginal.
_FINE, _COARSE = 24, 8

_JAMMED = 4  # Tolerances. A shorter way to a neighbour is a slide or a lean, and no jam.
_LEANS = 0.01  # Of the lightest weight. A smaller push is the solver's rounding.

# A lean in no special direction, which upsets what is balanced on a point or an edge.
_NUDGE = (0.0016, 0.0009)

_ON_THE_EDGE = "it is on the edge of tipping or sliding"


class Settling:
    def __init__(self, closed: Statics, conditions: Conditions, limit: float | None) -> None:
        self._closed, self._scene = closed, closed.scene
        self._conditions, self._given_limit = conditions, limit

    @cached_property
    def _limit(self) -> float:
        given = self._given_limit
        return default_settle_limit(self._scene.blocks) if given is None else given

    def outcome(self, stands: Stands, found: Attempt) -> Outcome:
        """`stands` is the verdict with gaps closed, and `found` the attempt that decided it."""
        scene, conditions = self._scene, self._conditions
        by_weight_alone = found.pushes is not None
        if scene.rigid:
            return Outcome(False)
        if stands is True and by_weight_alone:
            if (drop := shortcuts.straight_drop(scene, conditions.lean, self._limit)) is not None:
                return Outcome(False, scene.rounded(drop))
        elif stands is True:
            if self._holds_as_it_is():
                return self._if_nudged()
        elif stands is False:
            if fall := shortcuts.sure_fall(scene, conditions, self._limit, -scene.band):
                return fall
        elif by_weight_alone and self._flush:
            fall = shortcuts.sure_fall(scene, conditions, self._limit, scene.band)
            if fall:
                return fall._replace(falls="marginal", distance=0.0, doubt=_ON_THE_EDGE)
        if found.weak and (path := self._follow(-1, scene=found.weak)).rests is False:
            return self._told(path, True)
        return self._bounded(stands)

    @property
    def _flush(self) -> bool:
        return shortcuts.is_flush(self._scene, self._limit)

    def _holds_as_it_is(self) -> bool:
        scene = self._scene
        if all(max(contact.gaps) <= scene.hair for contact in self._closed.program.contacts):
            return True
        careful = self._conditions._replace(degrees=-ABOUT_TO_SLIDE)
        return Statics(scene, scene.hair).attempt(careful, scene.band).holds

    def _if_nudged(self) -> Outcome:
        """Tell a ball on a level face, which rests wherever it is put, from one on another ball."""
        contacts = self._closed.program.contacts
        if self._scene.patches or all(s.flat for contact in contacts for s in contact.surfaces):
            return Outcome(False)
        x, y = self._conditions.lean
        nudged = self._conditions._replace(lean=(x + _NUDGE[0], y + _NUDGE[1]), degrees=1.0)
        if self._closed.attempt(nudged, 0.0).holds:
            return Outcome(False)
        path = self._follow(0, _NUDGE)
        if path.rests:
            return Outcome(False)
        doubt = "it is balanced on a point or an edge, and a touch would upset it"
        return self._told(path, "marginal", doubt)._replace(distance=0.0)

    def _bounded(self, stands: Stands) -> Outcome:
        """Follow it with every doubt against it, and with every doubt in its favour."""
        hopeful = cache(lambda: self._follow(-1))
        if stands is False and self._flush and hopeful().rests is False:  # As it mostly does.
            return self._told(hopeful(), True)
        careful = self._follow(1)
        if careful.rests and self._jams(careful):
            doubt = "it jams, and with the tolerance's worth of more room it falls"
            return self._told(careful, "marginal", doubt)
        if careful.rests:
            # What is on the edge of moving is not said to have moved.
            plain = self._follow(0) if stands == "marginal" else careful
            return self._told(plain if plain.rests else careful, False)
        if hopeful().rests is False:
            return self._told(hopeful(), True)
        moved = self._scene.rounded(hopeful().travel.max())
        if not hopeful().rests:
            doubt = "it creeps, and was not seen either to rest or to fall"
        elif moved < self._scene.band:
            doubt = _ON_THE_EDGE
        elif moved > 0.85 * self._limit:
            doubt = "it moves by about the settle limit"
        else:
            doubt = "it may come to rest, or its momentum may carry it on"
        return self._told(careful, "marginal", doubt)._replace(distance=moved)

    def _jams(self, path: "Path") -> bool:
        """Tell whether it came to rest only by a fit that is tighter than its lengths are known."""
        room, moved = self._scene.tolerance, path.travel.max()
        if moved < _JAMMED * room or path.pushes.sideways() < _LEANS * path.parts.masses.min():
            return False
        return not self._follow(1, room=room, least_limit=1.5 * moved).rests

    def _follow(
        self,
        care: int,
        nudge: Point | None = None,
        room: float = 0.0,
        least_limit: float = 0.0,
        scene: Scene | None = None,
    ) -> "Path":
        """`care` is 1 to turn every doubt against the stack, and -1 to turn each in its favour."""
        from rules.stack.path import Bias, Path  # NumPy and SciPy are slow to import.

        limit = max(self._limit * (1 - care * _NEAR_LIMIT), self._scene.hair, least_limit)
        strides = _COARSE if care < 0 or self._scene.large else _FINE
        bias = Bias(care * self._scene.band, -care * ABOUT_TO_SLIDE, strides, limit, room)
        return Path(scene or self._scene, self._conditions, bias).follow(nudge)

    def _lands(self, path: "Path") -> bool:
        touching = {contact[:2] for contact in self._closed.program.contacts}
        return not touching.issuperset(path.pushes.pairs(_LEANS * path.parts.masses.min()))

    def _told(self, path: "Path", falls: Stands, doubt: str | None = None) -> Outcome:
        from rules.stack import blame

        scene = self._scene
        distance = None if falls is True else scene.rounded(path.travel.max())
        return Outcome(
            falls,
            distance,
            doubt,
            lambda: blame.movements(scene, path),
            lambda: blame.moving(scene, path),
            lambda: path.pushes.loads(len(scene.blocks)),
            lambda: self._lands(path),
        )
