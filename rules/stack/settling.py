"""What becomes of a scene with its real gaps: does it come to rest within the settle limit?"""

import math
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from rules.stack import load_path
from rules.stack.block import default_settle_limit
from rules.stack.contacts import GROUND, Contacts
from rules.stack.overhang import Group, Overhangs
from rules.stack.polygon import Point
from rules.stack.scene import ABOUT_TO_SLIDE, Conditions, Scene
from rules.stack.statics import Attempt, Statics
from rules.stack.verdict import Movement, Stands

if TYPE_CHECKING:
    from rules.stack.path import Path

_NEAR_LIMIT = 0.05  # Share of the settle limit within which a movement is too near to call.

# Steps to the settle limit. A coarse path takes more momentum at each impact, as real ones may
# do, so a stack that falls only along the fine one is marginal.
_FINE, _COARSE = 24, 8

_JAMMED = 4  # Tolerances. A shorter way to a neighbour is a slide or a lean, and no jam.

# A lean in no special direction, which upsets what is balanced on a point or an edge.
_NUDGE = (0.0016, 0.0009)

_ON_THE_EDGE = "it is on the edge of tipping or sliding"


class Outcome(NamedTuple):
    falls: Stands
    distance: float | None = 0.0  # None if it falls.
    doubt: str | None = None
    movements: Callable[[], Iterable[Movement]] = tuple
    moving: Callable[[], Iterable[int]] = tuple  # Riders included.
    loads: Callable[[], tuple[float, ...] | None] = lambda: None  # Once it has settled.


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
        scene, by_weight_alone = self._scene, found.pushes is not None
        if scene.rigid:
            return Outcome(False)
        if stands is True:
            if by_weight_alone and (drop := self._straight_drop()) is not None:
                return Outcome(False, drop)
            if not by_weight_alone and self._holds_as_it_is():
                return self._if_nudged()
        elif stands is False:
            if proved := self._proved_fall(-scene.band):
                return proved
            if found.weak and (path := self._follow(-1, scene=found.weak)).rests is False:
                return self._told(path, True)
        elif by_weight_alone and self._flush and (proved := self._proved_fall(scene.band)):
            return proved._replace(falls="marginal", distance=0.0, doubt=_ON_THE_EDGE)
        return self._bounded(stands)

    @cached_property
    def _flush(self) -> bool:
        """Whether no level faces have a gap between them that a settling could close."""
        contacts, scene = self._scene.patches, self._scene
        if contacts is None:
            return True
        return Contacts(contacts.blocks, self._limit, scene.deck).widest_gap <= scene.hair

    def _straight_drop(self) -> float | None:
        """Return how far boxes drop, if they stand on the patches that then close first."""
        scene, contacts = self._scene, self._scene.patches
        if not contacts or contacts.widest_gap <= scene.noise:
            return 0.0
        drops = [0.0] * (len(scene.blocks) + 1)  # The last is the ground's.
        for i in reversed(contacts.top_down):
            drops[i] = min(_room(contacts, drops, k) for k in contacts.under[i])
        farthest, aside = max(drops), math.hypot(*self._conditions.lean)
        if farthest > min(scene.tolerance, self._limit / 2) or farthest * aside > scene.band:
            return None
        if farthest > scene.hair and any(block.group for block in scene.blocks):
            return None
        closed = [
            p
            for k, p in enumerate(contacts.patches)
            if _room(contacts, drops, k) - drops[p.upper] <= scene.hair
        ]
        if len(closed) < len(contacts.patches):
            left = contacts.keeping(closed).sheared(self._conditions.lean)
            if not load_path.balance(left, scene.band).holds:
                return None
        return _rounded(scene, farthest * math.hypot(1, aside))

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
        return self._told(
            path, "marginal", "it is balanced on a point or an edge, and a touch would upset it"
        )

    def _proved_fall(self, inset: float) -> Outcome | None:
        """Return the fall that needs no path to be sure of, once contacts are inset."""
        scene, contacts = self._scene, self._scene.patches
        if not contacts:
            return None
        overhangs = Overhangs(scene, contacts, max(self._limit, scene.tolerance))
        conditions = self._conditions._replace(degrees=-math.copysign(ABOUT_TO_SLIDE, inset))
        if self._closed.slides_off(conditions, overhangs):
            free = [i for i in range(len(scene.blocks)) if i not in scene.fixed]
            return Outcome(True, None, None, lambda: _sliding(scene, contacts), lambda: free)
        # Over uneven gaps, what is under a group may yet rock, and bring its weight back inside.
        inset = inset if self._flush else min(-self._limit, inset)
        if not any(overhangs.tipping(conditions.lean, inset, slivers=True)):
            return None

        def groups() -> list[Group]:
            return list(overhangs.tipping(conditions.lean, inset, slivers=True))

        return Outcome(
            True,
            None,
            None,
            lambda: _tipping(contacts, groups()),
            lambda: {i for g in groups() for i in g.members},
        )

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
        moved = _rounded(self._scene, hopeful().travel.max())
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
        if moved < _JAMMED * room or not path.leans():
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

    def _told(self, path: "Path", falls: Stands, doubt: str | None = None) -> Outcome:
        from rules.stack import blame

        scene = self._scene
        distance = None if falls is True else _rounded(scene, path.travel.max())
        return Outcome(
            falls,
            distance,
            doubt,
            lambda: blame.movements(scene, path),
            lambda: blame.moving(scene, path),
            path.loads,
        )


def _rounded(scene: Scene, distance: float) -> float:
    """Return a distance to the digits that a path resolves."""
    return float(f"{distance:.3g}") if distance > scene.band / 50 else 0.0


def _room(contacts: Contacts, drops: list[float], k: int) -> float:
    """Return how far the upper block of a patch can drop, once the lower one has."""
    return max(contacts.gap(contacts.patches[k]), 0.0) + drops[contacts.patches[k].lower]


def _sliding(scene: Scene, contacts: Contacts) -> list[Movement]:
    held = scene.fixed | {GROUND}
    lowest = sorted({p.upper for p in contacts.patches if p.lower in held} - held)
    loose = sorted(i for i in contacts.top_down if not contacts.under[i] and i not in held)
    found = (Movement(tuple(lowest), "slides"), Movement(tuple(loose), "unsupported"))
    return [movement for movement in found if movement.blocks]


def _tipping(contacts: Contacts, groups: list[Group]) -> list[Movement]:
    """Name the lowest blocks of each group, unless it rides on another that tips."""
    found = []
    for group in groups:
        if not any(group.members < other.members for other in groups):
            lowest = (
                i
                for i in group.members
                if contacts.boxes[i][4] <= group.height + contacts.tolerance
            )
            found.append(
                Movement(tuple(sorted(lowest)), "tips" if group.supports else "unsupported")
            )
    return sorted(found, key=lambda movement: movement.blocks)
