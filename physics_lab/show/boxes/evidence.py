"""What the rules and the engine say of a stack, as the parts of its drawing."""

from collections.abc import Sequence

import numpy as np

from physics_lab.core.answer import Json
from physics_lab.kinds.boxes.answer import BoxAnswer, ContactForce, fate_of
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.boxes.road import as_governed
from physics_lab.show.boxes.scale import Scale, figure, rounded
from physics_lab.show.text import printable
from rules.bodies import Body, SteadyForce
from rules.bodies.polygon import hull
from rules.bodies.vectors import Vector
from rules.stack.block import centre_of_mass

CROWD = 40  # Contact forces, past which only those on the blocks in sight are drawn.
_ARROW = 0.2  # The longest, as a share of the stack's extent.
_STEEPEST = 20  # A plumb line's reach sideways for each unit of drop, at most.


def name_of(case: BoxCase, block: int) -> str:
    return printable(case.own_name(block))


def moving(answer: BoxAnswer) -> dict[str, list[int]]:
    """Sort the blocks that move by how they do. One that only rides on another "gives way"."""
    ways = dict.fromkeys(answer.fall.blocks if answer.fall else answer.gives_way, "gives way")
    ways |= {block: _phrase(each.how) for each in answer.movements for block in each.blocks}
    found: dict[str, list[int]] = {}
    for block, how in sorted(ways.items()) if answer.stands is not True else ():
        found.setdefault("settles" if fate_of(answer) == "settles" else how, []).append(block)
    return dict(sorted(found.items(), key=lambda way: way[0] == "gives way"))


def moves(case: BoxCase, answer: BoxAnswer, by: str, bodies: Sequence[Body]) -> Json | None:
    """Return the `blocks` that move, and `labels` for one block that starts each way of moving."""
    if not (blocks := moving(answer)):
        return None
    starters = [(block, each.how) for each in answer.movements for block in each.blocks]
    starters.sort(key=lambda each: bodies[each[0]].centre[0] - bodies[each[0]].centre[1])
    nearest = {how: block for block, how in starters}  # To a camera on the side of +x or -y.
    after = " and settles" * (fate_of(answer) == "settles")
    labels = [(i, f"{name_of(case, i)} {_phrase(how)}{after}") for how, i in nearest.items()]
    return {"by": printable(by), "blocks": blocks, "labels": labels}


def seen_by(judged: JudgedStack, rule: str, bodies: Sequence[Body], scale: Scale) -> Json:
    """Return a rule's evidence. What it lacks is taken from another, which `by` names."""
    case, answers, exact = judged.case, judged.answers, judged.kind.exact_rule
    answer, support = answers[rule], answers.get("support", BoxAnswer())
    if rule == exact and case.leans:  # The other rules take gravity to be vertical.
        load = _load(case, answer, bodies)
        balance = load and _balance(rule, load, as_governed(case, answer).lean, scale)
    elif answer.centre or support.stands != answer.stands:
        balance = _balance(rule, answer, (0, 0), scale)
    else:
        balance = _balance("support", support, (0, 0), scale)
    found = (moves(case, answers[by], by, bodies) for by in (rule, exact))
    return {"balance": balance, "moves": next(filter(None, found), None)}


def _load(case: BoxCase, answer: BoxAnswer, bodies: Sequence[Body]) -> BoxAnswer | None:
    """Find the centre of what gives way, or else of all, and its base if that is on a floor."""
    chosen = answer.gives_way or range(answer.failing_step or len(bodies))
    if not (load := [bodies[index] for index in chosen if not bodies[index].fixed]):
        return None
    height, touch = min(body.bottom for body in load), case.touch(case.to_blocks())
    on_floor = height <= touch and not case.deck
    base = (at[:2] for body in load for at in body.mesh.vertices if on_floor and at[2] <= touch)
    return BoxAnswer(centre=centre_of_mass(load), polygon=tuple(hull(base, touch)), height=height)


def _balance(by: str, answer: BoxAnswer, lean: Sequence[float], scale: Scale) -> Json | None:
    if answer.centre is None:
        return None
    centre, height = scale.points(answer.centre), (answer.height or 0) / scale.width
    down = np.array([*np.clip(lean, -_STEEPEST, _STEEPEST), -1])
    return {
        "by": by,
        "centre": rounded(centre),
        "foot": rounded(centre + (centre[2] - height) * down),
        "polygon": [rounded(scale.points(corner)) for corner in answer.polygon],
        "height": rounded(height),
    }


def gravity(case: BoxCase, answer: BoxAnswer) -> Json:
    """On the road, the rule and the engine may find different directions the worst."""
    way = np.array([*as_governed(case, answer).lean, -1])
    label = f"thrown {answer.governs}" if answer.governs else "gravity"
    return {"way": rounded(way / np.linalg.norm(way)), "label": label}


def vector_of(force: ContactForce) -> Vector:
    return force.vector or (0.0, 0.0, force.magnitude)


def contact_arrows(forces: Sequence[ContactForce], scale: Scale) -> list[list[float | None]]:
    """Return each force's tip, its tail and its two blocks.

    An arrow's area goes with the force, and the more arrows there are, the shorter they are.
    """
    if not (forces := [force for force in forces if any(vector_of(force))]):
        return []
    vectors = np.array([vector_of(force) for force in forces])
    sizes = np.linalg.norm(vectors, axis=1)
    longest = _ARROW * scale.extent / min(len(forces), CROWD) ** 0.3
    lengths = longest * np.sqrt(sizes / sizes.max()).clip(0.3)
    tips = scale.points([force.point for force in forces])
    rows = rounded(np.hstack([tips, tips - vectors * (lengths / sizes)[:, None]]), 3)
    return [[*row, force.upper, force.lower] for row, force in zip(rows, forces, strict=True)]


def push_arrows(pushes: Sequence[SteadyForce], bodies: Sequence[Body], scale: Scale) -> list[Json]:
    """Return each steady force's block, its point in the frame of that block, and its arrow."""
    return [
        {
            "on": push.on,
            "at": rounded(np.subtract(body.to_local(push.at), body.shape.centroid) / scale.width),
            "arrow": rounded(np.multiply(push.force, _ARROW * scale.extent / size)),
            "mass": figure(size),
        }
        for push in pushes
        for body, size in [(bodies[push.on], float(np.linalg.norm(push.force)))]
        if size
    ]


def _phrase(how: str) -> str:
    return "is unsupported" if how == "unsupported" else how
