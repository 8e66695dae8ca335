"""What the rules and the engine say about a stack of boxes, as answers."""

import reprlib
from collections.abc import Callable, Sequence
from typing import Any

from physics_lab.kinds.base import Answer, BadAnswer, Simulated
from physics_lab.kinds.stack.schema import BoxCase
from rules.stack import Block, Verdict, area, equilibrium
from rules.stack.area import REQUIRED_SHARE
from rules.stack.block import block_width


def from_verdict(rule: Callable[[Sequence[Block], float | None], Verdict], case: BoxCase) -> Answer:
    verdict = rule(case.to_blocks(), case.tolerance)
    answer: Answer = {
        "stands": verdict.stands,
        "margin": verdict.margin,
        "gives_way": verdict.gives_way,
    }
    if verdict.centre is not None:
        answer |= {"centre": verdict.centre, "polygon": verdict.polygon, "height": verdict.height}
    return tidy(answer)


def from_area(case: BoxCase) -> Answer:
    answer = from_verdict(area, case)
    share = None if answer["margin"] is None else answer["margin"] + REQUIRED_SHARE
    return answer | tidy({"supported": share})


def from_equilibrium(case: BoxCase) -> Answer:
    blocks = case.to_blocks()
    found = equilibrium(blocks, case.tolerance)
    return tidy(
        {
            "stands": found.stands,
            "margin": found.margin,
            "gives_way": found.gives_way,
            "height": min((blocks[i].bottom for i in found.gives_way), default=None),
            "forces": [vars(force) for force in found.forces],
        }
    )


def from_function(function: Callable[..., object], case: BoxCase) -> Answer:
    returned = function(case.to_blocks())
    stands = getattr(returned, "stands", returned)  # A rule may hand on a built-in's verdict.
    if type(stands).__module__ == "numpy" and getattr(stands, "shape", None) == ():
        stands = stands.item()  # type: ignore[attr-defined]
    if isinstance(stands, bool) or (isinstance(stands, str) and stands == "marginal"):
        return {"stands": stands}
    found = f"{type(returned).__name__} {reprlib.repr(returned)}"
    raise BadAnswer(f"returned the wrong type: {found}. It must return a bool, True or False.")


def from_engine(case: BoxCase, record: bool = False, friction: float | None = None) -> Simulated:
    from physics_lab.engines.bullet import replay, stability
    from physics_lab.engines.bullet.scene import build_scene

    friction = case.friction if friction is None else friction
    scene = build_scene(case.engine_blocks(), friction, case.tolerance)
    stands, run = stability.decide(scene)
    recording = replay.record(scene, run) if record else None
    return Simulated(stability.describe(scene, stands, run), recording)


def near_edge(case: BoxCase, widths: float) -> bool:
    """Tell whether |margin| is under so many block widths."""
    blocks = case.to_blocks()
    return equilibrium(blocks, case.tolerance).within(widths * block_width(blocks))


def tidy(answer: Answer) -> Answer:
    """Return an answer with lists for tuples, and without the last digits of rounding error."""

    def plain(value: Any) -> Any:
        if isinstance(value, float):
            return float(f"{value:.10g}") + 0.0
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        return [plain(item) for item in value] if isinstance(value, list | tuple) else value

    return {key: plain(value) for key, value in answer.items()}
