"""Generate stacks, and label them with the exact rule."""

from dataclasses import dataclass
from typing import Any

from physics_lab.core.errors import InputError, RuleFailed
from physics_lab.kinds.boxes import sampling
from physics_lab.kinds.boxes.case import BoxCase, NoiseSpec
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.kinds.registry import kind_named, space_of
from physics_lab.work.learning.jenga import block_labels
from physics_lab.work.sweeping.source import Source
from physics_lab.work.workers import mark_activity
from rules.stack.block import block_width

Example = dict[str, Any]

# Unless the cases have `noise` of their own. The position is in block widths.
_POSITION, _YAW, _MASS = 0.05, 2.0, 0.1
DEFAULT_SAMPLES = 100

_DRAWS = 500  # For one example of a balanced set.


@dataclass(frozen=True)
class Labeller:
    """A task for a worker, from an example's number to the example."""

    source: Source
    balanced: bool = False
    samples: int | None = None  # Behind each probability of collapse; with 0, there is none.

    def check(self) -> None:
        """Refuse bad settings before the work starts."""
        if not isinstance(self.source.case(0), BoxCase):
            raise InputError(
                f"a data set holds stacks, not {self.source.kind}. Use stack or jenga."
            )
        usual = space_of(self.source.kind).families
        if other := [family for family in self.source.families if family not in usual]:
            cause = f"a data set holds only upright boxes, not the shapes or keys of {other[0]!r}."
            raise InputError(f"{cause} Choose from: {', '.join(usual)}.")
        if self.samples != 0 and "pull" in self.source.keys:
            raise InputError("a pull has no probability of collapse. Add --samples 0.")

    def __call__(self, index: int) -> Example:
        mark_activity("equilibrium")
        case = self._case(index)
        exact = kind_named(case.kind).exact.answer(case.model_copy(update={"noise": None}))
        example = {
            "name": case.name,
            "family": self.source.family(index),
            "blocks": [
                {key: value for key, value in vars(block).items() if key != "name"}
                for block in case.to_blocks()
            ],
            "keys": {k: v for k, v in case.as_data().items() if k in self.source.keys},
            "stands": exact.stands,
            "margin": exact.margin,
            "collapse_probability": None,
            "collapse_interval": None,
            "samples": 0,
        }
        if isinstance(case, JengaCase):
            example |= block_labels(case, exact.stands)
        if self.samples != 0:
            width = block_width(case.to_blocks())
            noise = case.noise or NoiseSpec(
                position=_POSITION * width, yaw=_YAW, mass=_MASS, samples=DEFAULT_SAMPLES
            )
            # A seed of its own, or every example would be disturbed alike.
            own = {"seed": noise.seed + index, "samples": self.samples or noise.samples}
            example |= sampling.by_rule(case, noise.model_copy(update=own)).to_json()
        return example

    def _case(self, index: int) -> BoxCase:
        """In a balanced set, each family gives a stack that stands and one that falls, in turn."""
        kind = kind_named(self.source.kind)
        families = len(self.source.families or space_of(kind.name).families)
        turn, family = divmod(index, families)
        wanted = (turn + family) % 2 == 0
        first = turn * _DRAWS * families + family
        for number in range(first, first + _DRAWS * families, families):
            case = self.source.case(number if self.balanced else index)
            assert isinstance(case, BoxCase)
            if not self.balanced or kind.exact.screen(case).stands is wanted:
                return case
        raise RuleFailed(
            f"none of {_DRAWS} stacks {'stands' if wanted else 'falls'}. Leave out --balanced."
        )
