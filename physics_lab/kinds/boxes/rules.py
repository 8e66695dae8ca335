"""What the cheap rules, and a user's own, say about a stack."""

from collections.abc import Callable, Sequence
from functools import partial

from physics_lab.core.rule import BuiltIn, Rule
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import StepRule, through_steps
from rules.stack import Verdict, area, original, support, vertical
from rules.stack.area import REQUIRED_SHARE
from rules.stack.block import Solid

CheapRule = Callable[[Sequence[Solid], float | None], Verdict]


def from_verdict(rule: CheapRule, case: BoxCase) -> BoxAnswer:
    return _unaided(partial(_verdict, rule), case)


def from_area(case: BoxCase) -> BoxAnswer:
    answer = from_verdict(area, case)
    if answer.does_not_apply:
        return answer
    share = None if answer.margin is None else answer.margin + REQUIRED_SHARE
    return answer | BoxAnswer(supported=share)


def from_vertical(case: BoxCase) -> BoxAnswer:
    def answer(blocks: list[Solid], tolerance: float | None) -> BoxAnswer:
        found = vertical(blocks, tolerance)
        return BoxAnswer(stands=found.stands, margin=found.margin, gives_way=found.gives_way)

    return _unaided(answer, case)


class Learned(Rule[BoxCase, BoxAnswer]):
    """It needs NumPy, which is slow to import."""

    name = "learned"
    kinds = ("stack",)
    by_default = False

    def answer(self, case: BoxCase) -> BoxAnswer:
        from physics_lab.kinds.boxes.weights import chosen_network
        from rules.stack.learned import learned

        def guess(blocks: list[Solid], tolerance: float | None) -> BoxAnswer:
            found = learned(blocks, tolerance, chosen_network())
            return BoxAnswer(stands=found.stands, probability=round(found.probability, 4))

        return _unaided(guess, case)

    def version(self) -> str:
        from physics_lab.kinds.boxes import weights

        return weights.digest(weights.chosen_network())


def _unaided(rule: StepRule, case: BoxCase) -> BoxAnswer:
    """Ask a rule that knows of weight and of no other load."""
    if case.steady_forces():
        return BoxAnswer(does_not_apply="It knows nothing of the forces that act here.")
    return through_steps(rule, case)


def _verdict(rule: CheapRule, blocks: list[Solid], tolerance: float | None) -> BoxAnswer:
    found = rule(blocks, tolerance)
    answer = BoxAnswer(stands=found.stands, margin=found.margin, gives_way=found.gives_way)
    if found.centre is None:
        return answer
    return answer | BoxAnswer(centre=found.centre, polygon=found.polygon, height=found.height)


COMMON_RULES: tuple[Rule[BoxCase, BoxAnswer], ...] = (
    BuiltIn("original", ("stack",), partial(from_verdict, original)),
    BuiltIn("support", ("stack",), partial(from_verdict, support)),
    Learned(),
    BuiltIn("vertical", ("stack",), from_vertical, by_default=False),
)
