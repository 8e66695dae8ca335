"""The space of a kind's cases, as a sweep searches it: generate, then shrink."""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping
from typing import ClassVar, Generic

from physics_lab.core.rule import C


class Space(ABC, Generic[C]):
    kind: ClassVar[str]
    families: ClassVar[tuple[str, ...]]  # What `generate` can make.
    # More that it can make, but only on request: sets of families, by the name of each set.
    optional_families: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    unit: ClassVar[str]  # What `size` counts, in the plural.

    @abstractmethod
    def generate(self, rng: random.Random, family: str, edge: bool) -> C:
        """Make a random case; with `edge`, one near the point where the answer changes."""

    @abstractmethod
    def size(self, case: C) -> int:
        """Count the case's parts, in `unit`."""

    @abstractmethod
    def smaller(self, case: C) -> Iterator[C]:
        """Yield valid cases with less in them, boldest cut first, then every single removal."""

    def rounder(self, case: C) -> Iterator[C]:
        """Yield valid cases with plainer numbers. Every chain of them must come to an end."""
        return iter(())

    def in_mid_air(self, case: C) -> bool:
        """Tell whether something in the case starts with nothing to hold it."""
        return False

    def clear_cut(self, case: C) -> bool:
        """Tell whether the exact answer is far enough from changing for the case to be pinned."""
        return True

    def fingerprint(self, case: C) -> Hashable:
        """Return a value that a case shares with its duplicates and its mirror images."""
        return case.model_dump_json(exclude={"name", "expect"})
