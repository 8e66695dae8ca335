"""What the cheap rules, and a user's own, say about a stack."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from physics_lab.core.rule import BuiltIn, Rule
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.steps import LONG_BUILD, StepRule, doubtful_steps, through_steps
from rules.stack import Verdict, area, original, support, vertical
from rules.stack.block import Block, Solid
from rules.stack.cheap.area import REQUIRED_SHARE, worst_step

CheapRule = Callable[[Sequence[Solid], float | None], Verdict]
Steps = Iterable[Sequence[int]]


def from_support(case: BoxCase) -> BoxAnswer:
    return _unaided(partial(_verdict, support), case, _unproved)


def from_original(case: BoxCase) -> BoxAnswer:
    """Where all that carries the stack is among its lowest blocks, it passes what stands."""
    low = all(
        block.bottom == 0 if block.fixed else block.bottom > -1e-9 * block.width
        for block in case.to_blocks()
    )
    return _unaided(partial(_verdict, original), case, _unproved if low else None)


def from_area(case: BoxCase) -> BoxAnswer:
    def steps(case: BoxCase) -> Steps:
        blocks = case.to_blocks()
        return [range(worst_step(blocks, case.touch(blocks))), range(len(blocks))]

    answer = _unaided(partial(_verdict, area), case, steps)
    if answer.does_not_apply:
        return answer
    share = None if answer.margin is None else answer.margin + REQUIRED_SHARE
    return answer | BoxAnswer(supported=share)


def from_vertical(case: BoxCase) -> BoxAnswer:
    def answer(blocks: list[Solid], tolerance: float | None) -> BoxAnswer:
        found = vertical(blocks, tolerance)
        return BoxAnswer(stands=found.stands, margin=found.margin, gives_way=found.gives_way)

    return _unaided(answer, case, _unproved)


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


def _unaided(
    rule: StepRule, case: BoxCase, steps: Callable[[BoxCase], Steps] | None = None
) -> BoxAnswer:
    """Ask a rule that knows of weight and of no other load. A long build is asked at `steps`."""
    if case.steady_forces():
        return BoxAnswer(does_not_apply="It knows nothing of the forces that act here.")
    blocks = case.to_blocks()
    plain = all(isinstance(block, Block) and not block.group for block in blocks)
    long = case.build and len(blocks) > LONG_BUILD and plain
    return through_steps(rule, case, steps(case) if steps and long else None)


def _unproved(case: BoxCase) -> Steps:
    return doubtful_steps(case, case.to_blocks(), bare=True)


def _verdict(rule: CheapRule, blocks: list[Solid], tolerance: float | None) -> BoxAnswer:
    found = rule(blocks, tolerance)
    answer = BoxAnswer(stands=found.stands, margin=found.margin, gives_way=found.gives_way)
    if found.centre is None:
        return answer
    return answer | BoxAnswer(centre=found.centre, polygon=found.polygon, height=found.height)


COMMON_RULES: tuple[Rule[BoxCase, BoxAnswer], ...] = (
    BuiltIn("original", ("stack",), from_original),
    BuiltIn("support", ("stack",), from_support),
    Learned(),
    BuiltIn("vertical", ("stack",), from_vertical, by_default=False),
)
