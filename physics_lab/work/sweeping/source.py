"""A seeded supply of cases, any one of which can be made again from its number."""

import contextlib
import random
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.scenario.cases import make_case, with_keys
from physics_lab.work.sweeping import games

_DRAWS = 60  # A key may suit only some cases, as `pull` needs its block to be there.


@dataclass(frozen=True)
class Source:
    kind: str
    seed: int = 0
    families: tuple[str, ...] = ()  # Taken in turn. The default is the kind's usual ones.
    edge: bool = False
    keys: Json = field(default_factory=dict)  # Set on every case, such as friction.
    like: games.Likeness | None = None
    positions: games.Positions | None = None  # Whose moves are the cases. None are generated.

    def __post_init__(self) -> None:
        sets = space_of(self.kind).optional_families
        known = [*space_of(self.kind).families, *sets, *(f for each in sets.values() for f in each)]
        for family in self.families:
            if family not in known:
                raise InputError(unknown("family", family, known))
        members = (member for name in self.families for member in sets.get(name, [name]))
        object.__setattr__(self, "families", tuple(members))
        if "kind" in self.keys:
            raise InputError("the kind cannot be set as a key. Name it after the command.")

    def of_game(self, like: Path | None, positions: Path | None) -> Self:
        """Keep to the files of --like and --from."""
        source = self
        if like is not None:
            source = replace(self, like=games.read_likeness(like, self.kind, self.keys))
        if positions is None:
            return source
        if self.families or self.edge:
            raise InputError("--from generates nothing, so --family and --edge cannot go with it.")
        defaults = games.game_keys(self.kind, source.like.keys(0)) if source.like else {}
        found = games.read_positions(positions, self.kind, self.keys, defaults)
        return replace(source, positions=found)

    @property
    def of_own_game(self) -> bool:
        return bool(self.like or self.positions)

    @cached_property
    def game(self) -> Json:
        """The keys of the first case in the file of --from or --like, if there is one."""
        file = self.positions or self.like
        return file.keys(0) if file else {}

    def available(self, wanted: int) -> int:
        return min(wanted, self.positions.ends[-1]) if self.positions else wanted

    def identity(self) -> Json:
        """Tell this source from any other, for the header of a file of results."""
        plain = ("kind", "seed", "families", "edge", "keys")
        files = {"like": self.like, "from": self.positions}
        digests = {flag: file.digest() for flag, file in files.items() if file}
        return {key: getattr(self, key) for key in plain} | digests

    def family(self, index: int) -> str:
        return self._turns[index % len(self._turns)]

    def case(self, index: int) -> Case:
        if self.positions:
            case, origin = make_case(**self.positions.case_keys(index, self.seed)), "move"
        else:
            case, origin = self._generated(index), self.family(index)
        update: Json = {"name": f"{origin} {self.seed}-{index}"}
        if self.of_own_game and kind_named(self.kind).own_rules.conventions:
            update["allow_conventions"] = True
        return case.model_copy(update=update)

    @property
    def _turns(self) -> tuple[str, ...]:
        return self.families or space_of(self.kind).families

    def _generated(self, index: int) -> Case:
        rng = random.Random(f"{self.kind}/{self.seed}/{index}")
        family, like = self.family(index), self._like(index)
        for _ in range(_DRAWS - 1):
            with contextlib.suppress(InputError):
                return self._drawn(rng, family, like)
        return self._drawn(rng, family, like)

    def _drawn(self, rng: random.Random, family: str, like: Json) -> Case:
        space = space_of(self.kind)
        if not like:
            case: Case = with_keys(space.generate(rng, family, self.edge), self.keys)
        else:
            case = space.generate_like(rng, family, self.edge, like)
            unset = games.game_keys(self.kind, like).items()
            keys = {key: value for key, value in unset if key not in case.model_fields_set}
            case = with_keys(case, keys | self.keys)
        case.prepare()
        return case

    def _like(self, index: int) -> Json:
        if self.like:  # Each case of the file meets each family.
            return self.like.keys(index // len(self._turns))
        if self.keys.keys().isdisjoint(space_of(self.kind).like_keys):
            return {}
        return games.checked_keys(self.kind, {"kind": self.kind} | self.keys)
