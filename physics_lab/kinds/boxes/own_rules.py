"""What a user's rule is asked about a stack, and how its answer is read and checked."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from physics_lab.core.answer import AGREES, MARGINAL, WRONGLY_MARGINAL, Json
from physics_lab.core.errors import BadAnswer
from physics_lab.core.kind import Kind
from physics_lab.core.own_rules import Function, OwnRules, Program
from physics_lab.core.replies import Reply, read_reply
from physics_lab.kinds.boxes.answer import BoxAnswer, fate_of
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.expect import StackClaim, StackExpect
from physics_lab.kinds.boxes.requests import at_step, written_out
from physics_lab.kinds.boxes.steps import failing_step
from rules.stack.block import Block, Solid

WRONG_FIGURE = "wrong figure"

_FIGURES = [field for field in StackClaim.model_fields if field not in ("stands", "falls")]
_NULLABLE = ("failing_step", "settles_by")


class WholeAnswer(BoxAnswer):
    """Its figures are the rule's own claims. Those beside a bare yes or no are the lab's."""


class BoxOwnRules(OwnRules[Any, BoxAnswer]):
    """A rule is asked at each step of a build, and before and after a pull."""

    parameters = ("blocks",)

    def __init__(self, kind: Kind[Any, BoxAnswer]) -> None:
        super().__init__(BoxAnswer)
        self._kind = kind

    def ask(self, function: Function, case: BoxCase) -> BoxAnswer:
        def at_one_step(blocks: list[Solid]) -> BoxAnswer:
            returned = function(blocks)
            if isinstance(returned, Mapping):
                return self.whole_answer(case, returned)
            return _bare(returned)

        blocks = case.to_blocks()
        return _over_steps(case, len(blocks), lambda step: at_one_step([blocks[i] for i in step]))

    def consult(self, program: Program, case: BoxCase) -> BoxAnswer:
        request = self.request(case)
        return _over_steps(
            case,
            len(request["blocks"]),
            lambda step: self.whole_answer(case, program(at_step(request, step))),
        )

    def request(self, case: BoxCase) -> Json:
        return written_out(case, super().request(case))

    def read(self, case: BoxCase, reply: Reply) -> BoxAnswer:
        claim = read_reply(StackClaim, reply, StackClaim.model_fields, _NULLABLE)
        given = {field: getattr(claim, field) for field in claim.model_fields_set}
        if given.get("stands") is True and given.get("falls") is True:
            raise BadAnswer("gave true for both stands and falls. At most one of them is so.")
        return WholeAnswer(**given)

    def needs_bodies(self, case: BoxCase) -> str:
        odd = (i for i, block in enumerate(case.to_blocks()) if not isinstance(block, Block))
        if (first := next(odd, None)) is None:
            return ""
        return f"It is written for upright boxes, and {case.block_name(first)} is not one."

    def audit(self, case: BoxCase, answer: BoxAnswer) -> str:
        claims = isinstance(answer, WholeAnswer)
        return WRONG_FIGURE if claims and wrong_figures(self._kind, case, answer) else AGREES

    def undecided(self, case: BoxCase, answer: BoxAnswer, truth: BoxAnswer, comparison: str) -> str:
        if answer.stands is answer.falls is None:  # Its figures have passed the audit.
            return AGREES if _figures(self._kind, case, answer) else comparison
        if fate_of(answer) != MARGINAL:
            return comparison
        # A stack that only settles is never clear, since neither yes nor no is wrong of it.
        fates = {fate_of(truth), fate_of(self._kind.exact.screen(case))}
        clear = fates in ({"stands"}, {"falls"}) and self._kind.clear_cut(case)
        return WRONGLY_MARGINAL if clear else comparison


def wrong_figures(kind: Kind[Any, BoxAnswer], case: BoxCase, answer: BoxAnswer) -> Json:
    """Return what the exact rule finds for each figure that the answer has otherwise."""
    return {f: found for f, (found, right) in _figures(kind, case, answer).items() if not right}


def _figures(
    kind: Kind[Any, BoxAnswer], case: BoxCase, answer: BoxAnswer
) -> dict[str, tuple[Any, bool]]:
    """For each figure that can be checked, return the exact rule's, and whether they match."""
    claims = {field: answer.json_of(field) for field in _FIGURES if answer.gives(field)}
    if not claims:
        return {}
    # Some figures are worked out only for a case that expects them.
    exact = kind.exact.answer(case.model_copy(update={"expect": StackExpect(**claims)}))
    known = (field for field in claims if field in _NULLABLE or exact.json_of(field) is not None)
    return {f: (exact.json_of(f), kind.meets(case, f, claims[f], exact)) for f in known}


def _over_steps(case: BoxCase, count: int, ask: Callable[[Sequence[int]], BoxAnswer]) -> BoxAnswer:
    """Join a rule's answers as far as the first fall. The least margin, and any doubt, stay."""
    joined, fell = None, None
    for step in case.steps(count):
        answer = ask(step)
        if answer.does_not_apply:
            return answer
        if answer.loads is not None and len(answer.loads) == len(step) < count:
            loads = dict(zip(step, answer.loads, strict=True))
            answer |= BoxAnswer(loads=tuple(loads.get(i, 0.0) for i in range(count)))
        joined = answer if joined is None else joined | answer | _weaker(joined, answer)
        if fate_of(answer) == "falls":
            fell = step
            break
    assert joined is not None
    return joined if isinstance(joined, WholeAnswer) else failing_step(case, joined, fell)


def _weaker(earlier: BoxAnswer, later: BoxAnswer) -> BoxAnswer:
    kept = BoxAnswer()
    if later.stands is True and earlier.stands is not None:
        kept |= BoxAnswer(stands=earlier.stands)
    if later.falls is False and earlier.falls is not None:
        kept |= BoxAnswer(falls=earlier.falls)
    if earlier.margin is not None and later.margin is not None:
        kept |= BoxAnswer(margin=min(earlier.margin, later.margin))
    return kept


def _bare(returned: object) -> BoxAnswer:
    stands = getattr(returned, "stands", returned)  # A rule may hand on a built-in's verdict.
    if type(stands).__module__ == "numpy" and getattr(stands, "shape", None) == ():
        stands = stands.item()  # type: ignore[attr-defined]
    if isinstance(stands, bool) or (isinstance(stands, str) and stands == "marginal"):
        return BoxAnswer.model_validate({"stands": stands})
    found = f"{type(returned).__name__} {reprlib.repr(returned)}"
    raise BadAnswer(f"returned the wrong type: {found}. It must return a bool, True or False.")
