"""An endless, seeded supply of cases, any one of which can be made again from its number."""

import random
from dataclasses import dataclass, field
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, unknown
from physics_lab.kinds.registry import space_of
from physics_lab.scenario.cases import with_keys

_DRAWS = 60  # A key may suit only some cases, as `pull` needs its block to be there.


@dataclass(frozen=True)
class Source:
    kind: str
    seed: int = 0
    families: tuple[str, ...] = ()  # Taken in turn. The default is the kind's usual ones.
    edge: bool = False
    keys: dict[str, Any] = field(default_factory=dict)  # Set on every case, such as friction.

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

    def family(self, index: int) -> str:
        families = self.families or space_of(self.kind).families
        return families[index % len(families)]

    def case(self, index: int) -> Case:
        rng = random.Random(f"{self.kind}/{self.seed}/{index}")
        for left in reversed(range(_DRAWS)):
            case: Case = space_of(self.kind).generate(rng, self.family(index), self.edge)
            try:
                case = with_keys(case, self.keys)
                break
            except InputError:
                if not left:
                    raise
        return case.model_copy(update={"name": f"{self.family(index)} {self.seed}-{index}"})
