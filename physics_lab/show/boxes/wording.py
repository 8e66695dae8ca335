"""Answers about a stack of boxes, in words."""

from collections.abc import Sequence

from physics_lab.core.wording import Wording
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.show.boxes.notes import notes
from rules.stack.area import REQUIRED_SHARE

_BLIND_SPOTS = {
    "original": "It compares only the whole centre of mass with the base",
    "support": "It treats each connected group as if glued",
    "area": "It counts supported area and never weighs the load",
    "learned": "It guesses from the stacks that it was trained on",
    "equilibrium": "It finds vertical forces that balance every block",
}


class BoxWording(Wording[BoxCase, BoxAnswer]):
    def verdict(self, answer: BoxAnswer) -> str:
        return {"True": "stands", "False": "falls"}.get(str(answer.stands), "marginal")

    def tally(self, exact: BoxAnswer) -> str:
        return self.verdict(exact)

    def evidence(self, answer: BoxAnswer) -> str:
        parts = []
        if answer.supported is not None:
            parts.append(f"least support {answer.supported:.0%}")
        elif answer.margin is not None:
            parts.append(f"margin {answer.margin:+.4g}")
        if answer.probability is not None:
            parts.append(f"{answer.probability:.0%} likely to stand")
        if count := len(answer.gives_way):
            parts.append("1 block gives way" if count == 1 else f"{count} blocks give way")
        if answer.forces:
            parts.append(f"contact forces: {len(answer.forces)}")
        if answer.settings:
            parts.append(f"drift {answer.drift:.2g} widths in {answer.settings.duration:.2g} s")
        if answer.fall:
            parts.append(f"from {answer.fall.time:.2g} s")
        if answer.held_by_friction:
            parts.append("held by friction")
        return ", ".join(parts)

    def notes(self, judged: JudgedStack) -> list[str]:
        return notes(judged)

    def explain(self, judged: JudgedStack, rule: str) -> str:
        case, answer, truth = judged.case, judged.answers[rule], judged.truth
        if answer.stands:
            step = (judged.exact if judged.exact.stands is False else truth).failing_step
            when = f"at step {step} " if step else ""
            return f"{_claim(case, rule, judged)}, but {when}{_why_it_falls(case, judged)}."
        if answer.dragged:
            return "It sees the pull tip the tower, but in the engine the block slips out in time."
        if case.leans and rule == "equilibrium":
            return (
                "It counts no friction between neighbours that stand side by side, and no block "
                "that moves a little and jams, but the engine sees this stand."
            )
        if truth.held_by_friction and rule == "equilibrium":
            return (
                f"Friction alone holds this up: it stands at friction {case.friction:g} and falls "
                "without, and the rule counts no friction."
            )
        holds = "friction holds it up" if truth.held_by_friction else "the engine sees it stand"
        if judged.exact.stands is True and judged.exact.margin is not None:
            holds = f"forces balance every block with {judged.exact.margin:.3g} to spare"
        if rule == "area":
            short = _lowest(case, answer.gives_way)
            return f"It wants {REQUIRED_SHARE:.0%} of {short} supported, but {holds}."
        if case.leans:
            return f"{_claim(case, rule, judged)}, but as it leans here, {holds}."
        if rule == "original":
            return f"It sees the centre of mass outside the lowest blocks, but {holds}."
        return f"It says that this falls, but {holds}."


def _claim(case: BoxCase, rule: str, judged: JudgedStack) -> str:
    if case.leans and rule == "equilibrium":
        return "It finds forces within friction that balance every block"
    if case.leans:
        return "It is given only the blocks and takes gravity to be vertical"
    if case.pull_path() and rule == "equilibrium":
        return "It allows for the pull's moment, and not for blocks that twist or slide along"
    if case.pull_path() and (judged.exact.stands is not False or judged.exact.dragged):
        return "It judges the tower only before and after the pull"
    return _BLIND_SPOTS.get(rule, "It says that this stands")


def _why_it_falls(case: BoxCase, judged: JudgedStack) -> str:
    exact, level = judged.exact, judged.answers.get("support", BoxAnswer())
    if exact.stands is not False:
        if not (fall := judged.truth.fall):
            return "it falls"
        moves = "is dragged off" if case.pull_path() else "moves off"
        return f"in the engine {case.block_name(fall.block)} {moves}"
    if exact.dragged:
        return f"the force of the pull tips it at {case.height_name(exact.height or 0)}"
    if exact.slides:
        return f"friction of {case.friction:g} cannot keep the stack from sliding"
    if exact.margin is None:
        return f"{_lowest(case, exact.gives_way)} has nothing under it"
    if case.leans:
        return f"{_lowest(case, exact.gives_way)} tips"
    same_step = level.failing_step == exact.failing_step
    if level.stands is False and level.margin is not None and same_step:
        load = f"the load resting at {case.height_name(level.height or 0)}"
        return f"{load} has its centre of mass {-level.margin:.3g} outside what carries it"
    lowest = _lowest(case, exact.gives_way)
    return f"{lowest} tips, since its neighbours can push on it and cannot pull"


def _lowest(case: BoxCase, indices: Sequence[int]) -> str:
    blocks = case.to_blocks()
    return case.block_name(min(indices, key=lambda i: blocks[i].bottom))
