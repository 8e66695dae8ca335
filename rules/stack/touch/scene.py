"""A stack's bodies by index, with the ground and a container's walls among them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.bodies.setting import GROUND, WALLS, Container, Deck, container_walls, deck_slab
from rules.stack.block import Block, Solid, as_body
from rules.stack.contacts.broad import gaps, meeting_pairs
from rules.stack.touch.contact import Contact
from rules.stack.touch.figures import Figure, figure
from rules.stack.touch.pairs import between, gap_between, with_ground

Pair = tuple[int, int]  # The lower index first.


@dataclass(frozen=True)
class Scene:
    solids: Mapping[int, Solid]  # It has GROUND only if that is a finite deck.
    _figures: dict[int, Figure] = field(default_factory=dict)

    @classmethod
    def of(cls, solids: Sequence[Solid], deck: Deck | None, container: Container | None) -> "Scene":
        indexed = dict(enumerate(solids))
        if deck:
            indexed[GROUND] = deck_slab(deck)
        if container:
            indexed |= zip(WALLS, container_walls(container), strict=True)
        return cls(indexed)

    def changed(self, solids: Mapping[int, Solid]) -> "Scene":
        kept = {i: known for i, known in self._figures.items() if i not in solids}
        return Scene({**self.solids, **solids}, kept)

    def pairs(self, reach: float) -> Iterator[Pair]:
        """Yield the pairs that can move against each other, and whose bounds are within reach."""
        indices, solids = list(self.solids), list(self.solids.values())
        if GROUND not in self.solids:
            yield from (
                (GROUND, i) for i, s in self.solids.items() if not s.fixed and s.bottom <= reach
            )
        for k, n in meeting_pairs([solid.bounds for solid in solids], -reach):
            a, b = solids[k], solids[n]
            if not (a.fixed and b.fixed) and not (a.group and a.group == b.group):
                yield min(indices[k], indices[n]), max(indices[k], indices[n])

    def contact(self, pair: Pair, reach: float) -> Contact | None:
        first, second = pair
        if first not in self.solids:
            return with_ground(second, self._figure(second), reach)
        return between(first, second, self._figure(first), self._figure(second), reach)

    def gap(self, pair: Pair) -> float:
        """Return a pair's gap, or minus its overlap."""
        first, second = pair
        if first not in self.solids:
            return self.solids[second].bottom
        a, b = self.solids[first], self.solids[second]
        if isinstance(a, Block) and isinstance(b, Block):
            return max(gaps(a, b))
        return gap_between(self._figure(first), self._figure(second))

    def _figure(self, index: int) -> Figure:
        if index not in self._figures:
            self._figures[index] = figure(as_body(self.solids[index]))
        return self._figures[index]
