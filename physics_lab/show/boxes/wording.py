"""Answers about a stack of boxes, in words."""

import json

from physics_lab.core.answer import DOES_NOT_APPLY
from physics_lab.core.phrases import listed, number
from physics_lab.core.wording import Wording
from physics_lab.kinds.boxes.answer import BoxAnswer, fate_of
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.figures import unequal_loads
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.boxes.own_rules import WRONG_FIGURE, wrong_figures
from physics_lab.show.boxes.notes import notes, what_moves
from rules.stack.cheap.area import REQUIRED_SHARE

_BLIND_SPOTS = {
    "original": "It compares only the whole centre of mass with the base",
    "support": "It treats each connected group as if glued",
    "area": "It counts supported area and never weighs the load",
    "learned": "It guesses from the stacks that it was trained on",
    "vertical": "It finds vertical forces that balance every block, with small gaps closed",
}


class BoxWording(Wording[BoxCase, BoxAnswer]):
    def verdict(self, answer: BoxAnswer) -> str:
        if answer.does_not_apply:
            return DOES_NOT_APPLY
        return "no verdict" if answer.stands is answer.falls is None else fate_of(answer)

    def tally(self, exact: BoxAnswer) -> str:
        return self.verdict(exact)

    def evidence(self, answer: BoxAnswer) -> str:
        parts = []
        if answer.supported is not None:
            parts.append(f"least support {answer.supported:.0%}")
        elif answer.margin is not None:
            parts.append(f"margin {'+' * (answer.margin >= 0)}{number(answer.margin, 4)}")
        if answer.probability is not None:
            parts.append(f"{answer.probability:.0%} likely to stand")
        if answer.settles_by and fate_of(answer) == "settles":
            parts.append(f"moves {number(answer.settles_by, 3)}")
        if sum(len(movement.blocks) for movement in answer.movements) == 1:
            parts.append(what_moves(answer))  # More would not fit, and the notes name them.
        elif count := len(answer.gives_way):
            parts.append("1 block gives way" if count == 1 else f"{count} blocks give way")
        if answer.forces:
            parts.append(f"contact forces: {len(answer.forces)}")
        if answer.settings:
            drift, seconds = number(answer.drift or 0, 2), number(answer.settings.duration, 2)
            parts.append(f"drift {drift} widths in {seconds} s")
        if answer.fall:
            parts.append(f"from {number(answer.fall.time, 2)} s")
        if answer.held_by_friction:
            parts.append("held by friction")
        return ", ".join(parts)

    def notes(self, judged: JudgedStack) -> list[str]:
        return notes(judged)

    def difference(self, judged: JudgedStack, figure: str) -> str:
        exact, seen = judged.exact, judged.truth
        if figure == "collapse_probability":
            found = round(seen.collapse_probability * seen.samples)
            return (
                f"Rule and engine differ on how many of the same {seen.samples} builds collapse: "
                f"{exact.paired_collapses} against {found}."
            )
        if figure == "loads" and exact.loads and seen.loads:
            pairs = [
                f"{judged.case.own_name(i)} "
                f"({number(exact.loads[i], 4)} against {number(seen.loads[i], 4)})"
                for i in unequal_loads(exact, seen)
            ]
            return f"Rule and engine differ on the load on {listed(pairs, 3)}."
        said, other = (number(each.json_of(figure), 4) for each in (exact, seen))
        return f"Rule and engine differ on {figure}: {said} against {other}."

    def explain(self, judged: JudgedStack, rule: str) -> str:
        if judged.comparisons[rule] == WRONG_FIGURE:
            return _wrong_figures(judged, rule)
        if judged.comparisons[rule] == "wrongly stands":
            step = (judged.exact if judged.exact.falls is True else judged.truth).failing_step
            when = f"at step {step} " if step else ""
            return f"{_claim(judged, rule)}, but {when}{_why_it_falls(judged)}."
        case, answer, exact = judged.case, judged.answers[rule], judged.exact
        if answer.dragged:
            return "It sees the pull tip the tower, but in the engine the block slips out in time."
        holds = f"the engine sees it {'settle' if fate_of(judged.truth) == 'settles' else 'stand'}"
        if judged.truth.held_by_friction or (exact.stands and exact.friction_needed):
            holds = "friction holds it up"
        elif exact.stands is True and exact.margin is not None:
            holds = f"forces balance every block with {number(exact.margin, 3)} to spare"
        if answer.movements:
            return f"It finds that {what_moves(answer, 3)}, but {holds}."
        if rule == "area":
            blocks = case.to_blocks()
            short = case.block_name(min(answer.gives_way, key=lambda i: blocks[i].bottom))
            return f"It wants {REQUIRED_SHARE:.0%} of {short} supported, but {holds}."
        if case.leans:
            return f"{_claim(judged, rule)}, but as it leans here, {holds}."
        if rule == "original":
            return f"It sees the centre of mass outside the lowest blocks, but {holds}."
        return f"It says that this falls, but {holds}."


def _wrong_figures(judged: JudgedStack, rule: str) -> str:
    answer, exact = judged.answers[rule], judged.kind.exact_rule
    clauses = (
        f"{field} {json.dumps(answer.json_of(field))}, but {exact} finds {json.dumps(found)}"
        for field, found in wrong_figures(judged.kind, judged.case, answer).items()
    )
    return f"It gives {'; and '.join(clauses)}."


def _claim(judged: JudgedStack, rule: str) -> str:
    case, exact = judged.case, judged.exact
    if rule == "equilibrium" and case.pull_path():
        return "It follows the pull as seen from above, and not blocks that tilt or jam"
    if rule == "equilibrium":
        return "It finds forces within friction that balance every block"
    if case.leans:
        return "It is given only the blocks and takes gravity to be vertical"
    if case.steady_forces() or case.deck:
        return "It is given only the blocks, on a floor with no edge"
    if case.pull_path() and (exact.falls is not True or exact.dragged):
        return "It judges the tower only before and after the pull"
    return _BLIND_SPOTS.get(rule, "It says that this stands")


def _why_it_falls(judged: JudgedStack) -> str:
    case, exact, level = judged.case, judged.exact, judged.answers.get("support", BoxAnswer())
    if exact.falls is not True:
        if case.pull_path() and judged.truth.fall:
            return f"in the engine {case.block_name(judged.truth.fall.block)} is dragged off"
        return f"in the engine {what_moves(judged.truth, 3) or 'it falls'}"
    if exact.dragged and exact.margin is None:
        return "the block drags others along, until they fall"
    if exact.dragged:
        return f"the force of the pull tips it at {case.height_name(exact.height or 0)}"
    moves = what_moves(exact, 3) or "it falls"
    if exact.slides:
        return f"there is too little friction, and {moves}"
    same_step = level.failing_step == exact.failing_step
    if level.stands is False and level.margin is not None and same_step and not case.leans:
        load = f"the load resting at {case.height_name(level.height or 0)}"
        return f"{load} has its centre of mass {number(-level.margin, 3)} outside what carries it"
    return moves
