"""The exact rule: does a stack stand, settle or fall? Each pile is judged alone, in `judging`."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property

from rules.bodies.setting import GROUND, Container, Deck, SteadyForce
from rules.stack.block import Solid, median_side
from rules.stack.cheap.vertical import HasMargin
from rules.stack.contacts.boxes import overlaps_in
from rules.stack.evidence import Evidence
from rules.stack.gravity import LEVEL, lean_of
from rules.stack.scene import Conditions, Scene, weighed
from rules.stack.statics.loads import Loading
from rules.stack.tolerances import ABOUT_TO_SLIDE, DEEP
from rules.stack.verdict import ENDS, Fate, Force, Movement, Stands, Verdict, largest, worst_of


def equilibrium(
    blocks: Sequence[Solid],
    tolerance: float | None = None,
    *,
    tilt: float = 0.0,
    acceleration: Sequence[float] = LEVEL,
    friction: float = 0.5,
    settle_limit: float | None = None,
    forces: Sequence[SteadyForce] = (),
    deck: Deck | None = None,
    container: Container | None = None,
) -> "Equilibrium":
    """Say whether a stack stands as it is written, and if not, whether it settles or falls.

    Contacts have normal forces and `friction`, but no force that the load does not put
    there. The deck may have a `tilt` (degrees, +x downhill) or an `acceleration` (in g). Faces
    touch within `tolerance`, and a stack falls if a point moves farther than `settle_limit`. By
    default both scale with the blocks of each pile.
    """
    scene = Scene(weighed(blocks), tolerance, friction, forces, deck, container, settle_limit)
    _refuse_overlaps(scene)
    found = Equilibrium(scene, conditions_of(tilt, acceleration))
    found.verdict  # noqa: B018  If a solver fails on this, the call itself raises.
    return found


def _refuse_overlaps(scene: Scene) -> None:
    depth = max(scene.tolerances.touch, DEEP * median_side(scene.blocks))
    bare = not (scene.deck or scene.container or any(block.group for block in scene.blocks))
    if scene.patches and bare:
        found = overlaps_in(scene.patches.blocks, scene.patches.boxes, depth)
    else:
        from rules.stack.contacts.finder import deep_overlaps  # NumPy is slow to import.

        found = deep_overlaps(scene.blocks, depth, scene.deck, scene.container)
    for block, other, by in found:
        what = f"block {other}" if other >= 0 else "the ground" if other == GROUND else "a wall"
        raise ValueError(f"Block {block} overlaps {what} by {by:g}. A position is a centre.")


def conditions_of(tilt: float, acceleration: Sequence[float]) -> Conditions:
    return Conditions(lean_of(tilt, acceleration), math.cos(math.radians(tilt)))


class Equilibrium(HasMargin):
    """The answer of `equilibrium`. Each part is computed when it is first read.

    If only some blocks are `present`, they keep their indices in the scene.
    """

    def __init__(
        self, scene: Scene, conditions: Conditions, present: Collection[int] | None = None
    ) -> None:
        self._count = len(scene.blocks)
        self._piles = {Evidence(pile, conditions): own for own, pile in scene.split(present)}

    @cached_property
    def verdict(self) -> Verdict:
        return worst_of([pile.verdict for pile in self._piles])

    @property
    def fate(self) -> Fate:
        return self.verdict.fate

    @property
    def stands(self) -> Stands:
        return self.verdict.stands

    @property
    def falls(self) -> Stands:
        """Whether, with the real gaps, some point moves farther than the settle limit."""
        return self.verdict.falls

    @property
    def settles_by(self) -> float | None:
        """The farthest that any point moves on the way to rest. None if it falls."""
        return self.verdict.settles_by

    @property
    def doubt(self) -> str | None:
        """Why `stands` or `falls` is marginal, if either is."""
        return self.verdict.doubt

    @property
    def settle_limit(self) -> float | None:
        """That of the worst pile. None if no block is free."""
        return next((pile.scene.tolerances.settle_limit for pile in self._worst_first), None)

    @cached_property
    def shifts_by(self) -> float | None:
        """How far it moves, if it falls only by passing the settle limit, and then rests."""
        return (
            largest(pile.shifts_by for pile in self._piles if pile.verdict.fate == "falls") or None
        )

    @cached_property
    def movements(self) -> tuple[Movement, ...]:
        """What starts to move, and how. Blocks that only ride on those are left out."""
        return tuple(
            replace(movement, blocks=tuple(self._piles[pile][i] for i in movement.blocks))
            for pile in self._moving
            for movement in pile.motion[1]
        )

    @cached_property
    def gives_way(self) -> tuple[int, ...]:
        """The indices of blocks that move, or would first if it is marginal."""
        return tuple(sorted(self._piles[pile][i] for pile in self._moving for i in pile.motion[0]))

    @property
    def slides(self) -> bool:
        """Whether it gives way for want of friction, so that no wider contacts would hold it."""
        ways = {movement.how for movement in self.movements} if self.stands is False else ()
        return "slides" in ways and "unsupported" not in ways and self.margin is None

    @cached_property
    def margin(self) -> float | None:
        """How far the edges of every contact can move inward, or must move outward if negative.

        None if no wider contacts would hold it, or if no block is free.
        """
        least = largest(None if pile.margin is None else -pile.margin for pile in self._piles)
        return None if least is None else 0.0 - least

    def clears(self, distance: float, degrees: float = 0.0) -> bool:
        def clear(pile: Evidence) -> bool:
            inset = distance - math.copysign(pile.scene.tolerances.noise, distance)
            return pile.statics.holds(pile.conditions.biased(inset, degrees or ABOUT_TO_SLIDE))

        return all(map(clear, self._piles))

    @cached_property
    def friction_needed(self) -> float | None:
        """The least coefficient, at every contact, with which it stands. None if none would do."""
        return largest(pile.friction_needed for pile in self._piles) if self._piles else 0.0

    @cached_property
    def forces(self) -> tuple[Force, ...]:
        """A resultant for each loaded contact, once it is at rest. Empty if it falls."""
        return tuple(
            replace(f, lower=None if f.lower is None else own[f.lower], upper=own[f.upper])
            for own, loading in self._loadings or ()
            for f in loading.forces
        )

    @cached_property
    def loads(self) -> tuple[float, ...] | None:
        """The mass that rests on each block, once it is at rest. None if it falls."""
        return self._by_block(lambda loading: loading.loads, sum)

    @cached_property
    def side_loads(self) -> tuple[float, ...] | None:
        """The greatest push on any side of each block, as a mass. None if it falls."""
        return self._by_block(lambda loading: loading.side_loads, max)

    def _by_block(
        self, read: Callable[[Loading], Sequence[float]], join: Callable[[list[float]], float]
    ) -> tuple[float, ...] | None:
        """A fixed block may be in several piles."""
        if self._loadings is None:
            return None
        figures = [0.0] * self._count
        for own, loading in self._loadings:
            for i, figure in zip(own, read(loading), strict=True):
                figures[i] = join([figures[i], figure])
        return tuple(figures)

    @cached_property
    def _loadings(self) -> list[tuple[Sequence[int], Loading]] | None:
        if self.falls is True:
            return None
        found = [(own, pile.loading) for pile, own in self._piles.items() if pile.loading]
        return found if len(found) == len(self._piles) else None

    @cached_property
    def _worst_first(self) -> list[Evidence]:
        def safety(pile: Evidence) -> tuple[int, int, float]:
            found = pile.verdict
            return ENDS.index(found.worst), ENDS.index(found.best), -(found.settles_by or 0)

        return sorted(self._piles, key=safety)

    @property
    def _moving(self) -> list[Evidence]:
        """A pile that only may move is not named beside one that does."""
        surely = [pile for pile in self._worst_first if pile.verdict.best != "stands"]
        return self._worst_first if self.fate == "marginal" else surely

    def __repr__(self) -> str:
        return f"Equilibrium(stands={self.stands!r})"
