"""The space of a kind's cases, as a sweep searches it: generate, then shrink."""

import contextlib
import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic

from pydantic import ValidationError

from physics_lab.core.answer import Json
from physics_lab.core.rule import C


class Space(ABC, Generic[C]):
    kind: ClassVar[str]
    families: ClassVar[tuple[str, ...]]  # What `generate` can make.
    # More that it can make, but only on request: sets of families, by the name of each set.
    optional_families: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    unit: ClassVar[str]  # What `size` counts, in the plural.
    like_keys: ClassVar[tuple[str, ...]] = ()  # Those that only `generate_like` can keep to.
    position_keys: ClassVar[tuple[str, ...]] = ()  # Those that tell of one position, not the game.

    @abstractmethod
    def generate(self, rng: random.Random, family: str, edge: bool) -> C:
        """Make a random case; with `edge`, one near the point where the answer changes."""

    def generate_like(self, rng: random.Random, family: str, edge: bool, like: Json) -> C:
        """Make a case that suits a game's keys. The caller sets those that it leaves unset."""
        return self.generate(rng, family, edge)

    def blank(self, keys: Json) -> Json:
        """Return a position that makes a valid case of keys that have none."""
        return self.generate(random.Random(0), self.families[0], False).as_data()

    def moves(self, case: C) -> Sequence[Json]:
        """Return the keys for each move that can be made in a position."""
        return [{}]

    @abstractmethod
    def size(self, case: C) -> int:
        """Count the case's parts, in `unit`."""

    def sized(self, case: C) -> str:
        """Write its size, such as "1 block"."""
        size = self.size(case)
        return f"{size} {self.unit.removesuffix('s') if size == 1 else self.unit}"

    @abstractmethod
    def smaller(self, case: C) -> Iterator[C]:
        """Yield valid cases with less in them, boldest cut first, then every single removal."""

    def rounder(self, case: C) -> Iterator[C]:
        """Yield valid cases with plainer numbers. Every chain of them must come to an end."""
        return iter(())

    def nearby(self, case: C) -> Iterator[C]:
        """Yield valid cases that are much like this one, the nearest first."""
        keys = case.as_data()
        for move in sorted(self.moves(case), key=lambda move: _distance(move, keys)):
            with contextlib.suppress(ValidationError):
                yield case.changed(**move)
        yield from sorted(self.smaller(case), key=self.size, reverse=True)

    def keeps_to(self, case: C, origin: C, game: Json) -> bool:
        """Tell whether a case that was made from another still suits the keys of a user's game."""
        return True

    def in_mid_air(self, case: C) -> bool:
        """Tell whether something in the case starts with nothing to hold it."""
        return False

    def clear_cut(self, case: C) -> bool:
        """Tell whether the exact answer is far enough from changing for the case to be pinned."""
        return True

    def fingerprint(self, case: C) -> Hashable:
        """Return a value that a case shares with its duplicates and its mirror images."""
        return case.model_dump_json(exclude={"name", "expect"})


def _distance(some: Any, other: Any) -> float:
    """Add up how far some keys are from their values in other data. Other text counts as 1."""
    if isinstance(some, dict) and isinstance(other, dict):
        return sum(_distance(value, other.get(key)) for key, value in some.items())
    if isinstance(some, list | tuple) and isinstance(other, list | tuple):
        return sum(map(_distance, some, other))
    if isinstance(some, int | float) and isinstance(other, int | float):
        return abs(some - other)
    return float(some != other)
