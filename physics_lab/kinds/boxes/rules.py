"""What the cheap rules say about a stack."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from physics_lab.core.answer import Json
from physics_lab.core.rule import Rule
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import LONG_BUILD, doubtful_steps, failing_step
from rules.stack import NotApplicable, Verdict, Vertical, area, original, support, vertical
from rules.stack.block import Block, Solid
from rules.stack.cheap.area import REQUIRED_SHARE, worst_step

Steps = Iterable[Sequence[int]]


@dataclass(frozen=True)
class Cheap(Rule[BoxCase, BoxAnswer]):
    """A rule that knows of weight and of no other load."""

    name: str
    judge: Callable[[Sequence[Solid], float | None], Any]  # Of blocks and a tolerance.
    evidence: Callable[[Any], Json]  # The fields of an answer, from what `judge` returns.
    long_build: Callable[[BoxCase], Steps]  # Which steps to ask about. It passes all others.
    by_default: bool = True
    kinds = ("stack",)

    def answer(self, case: BoxCase) -> BoxAnswer:
        return self._least_safe(case, self.evidence)

    def screen(self, case: BoxCase, explained: bool = False) -> BoxAnswer:
        return self._least_safe(case, lambda found: {})

    def _least_safe(self, case: BoxCase, evidence: Callable[[Any], Json]) -> BoxAnswer:
        """Return the answer at the first step that falls, or else at the least safe."""
        if case.steady_forces():
            return BoxAnswer(does_not_apply="It knows nothing of the forces that act here.")
        blocks, tolerance = case.to_blocks(), case.step_tolerance()
        long = case.build and len(blocks) > LONG_BUILD
        plain = long and all(isinstance(block, Block) and not block.group for block in blocks)
        answers = []
        for present in self.long_build(case) if plain else _every_step(case):
            try:
                found = self.judge([blocks[i] for i in present], tolerance)
            except NotApplicable as error:
                return BoxAnswer(does_not_apply=str(error))
            fields = evidence(found)
            if "gives_way" in fields:
                fields["gives_way"] = [present[i] for i in fields["gives_way"]]
            answers.append(BoxAnswer(stands=found.stands, **fields))
            if found.stands is False:
                return failing_step(case, answers[-1], present)
        return failing_step(case, min(reversed(answers), key=_safety), None)


class _Learned(Cheap):
    def version(self) -> str:
        from physics_lab.kinds.boxes import weights  # NumPy is slow to import.

        return weights.digest(weights.chosen_network())


def _guess(blocks: Sequence[Solid], tolerance: float | None) -> Any:
    from physics_lab.kinds.boxes.weights import chosen_network  # NumPy is slow to import.
    from rules.stack.learned import learned

    return learned(blocks, tolerance, chosen_network())


def _safety(answer: BoxAnswer) -> tuple[bool, float]:
    margin = answer.margin if answer.gives("margin") else answer.probability
    return answer.stands is True, math.inf if margin is None else margin


def _margin(found: Verdict | Vertical) -> Json:
    return {"margin": found.margin, "gives_way": found.gives_way}


def _balance(found: Verdict) -> Json:
    load = {"centre": found.centre, "polygon": found.polygon, "height": found.height}
    return _margin(found) | (load if found.centre else {})


def _share(found: Verdict) -> Json:
    share = None if found.margin is None else found.margin + REQUIRED_SHARE
    return _margin(found) | {"supported": share}


def _probability(found: Any) -> Json:
    return {"probability": round(found.probability, 4)}


def _every_step(case: BoxCase) -> Steps:
    return case.steps(len(case.to_blocks()))


def _unproved(case: BoxCase) -> Steps:
    return doubtful_steps(case, case.to_blocks(), bare=True)


def _unproved_if_low(case: BoxCase) -> Steps:
    """Where all that carries a stack is among its lowest blocks, `original` passes what stands."""
    low = all(
        block.bottom == 0 if block.fixed else block.bottom > -1e-9 * block.width
        for block in case.to_blocks()
    )
    return _unproved(case) if low else _every_step(case)


def _least_supported(case: BoxCase) -> Steps:
    blocks = case.to_blocks()
    return [range(worst_step(blocks, case.touch(blocks))), range(len(blocks))]


AREA = Cheap("area", area, _share, _least_supported)
COMMON_RULES = (
    Cheap("original", original, _balance, _unproved_if_low),
    Cheap("support", support, _balance, _unproved),
    _Learned("learned", _guess, _probability, _every_step, by_default=False),
    Cheap("vertical", vertical, _margin, _unproved, by_default=False),
)
