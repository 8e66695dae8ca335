"""What the rules and the engine say of a stack, as the parts of its drawing."""

import math
from collections.abc import Sequence

import numpy as np

from physics_lab.core.answer import Json
from physics_lab.kinds.boxes.answer import BoxAnswer, ContactForce, fate_of
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.boxes.road import as_governed
from physics_lab.show.boxes.columns import columns, resting_on
from physics_lab.show.boxes.notes import VERBS, conditions
from physics_lab.show.boxes.scale import Scale, figure, rounded
from physics_lab.show.text import counted, printable
from rules.bodies import Body, SteadyForce
from rules.bodies.polygon import hull
from rules.bodies.vectors import Vector
from rules.stack.block import centre_of_mass

CROWD = 40  # Contact forces, past which only those on the blocks in sight are drawn.
_MOST_FEET = 3  # Blocks on which a column stands, if one plumb line is to say something of it.
_ARROW = 0.2  # The longest, as a share of the stack's extent.
_STEEPEST = 20  # A plumb line's reach sideways for each unit of drop, at most.


def name_of(case: BoxCase, block: int) -> str:
    return printable(case.own_name(block))


def moving(answer: BoxAnswer) -> dict[str, list[int]]:
    """Sort the blocks that move by how they do. One that only rides on another "gives way"."""
    ways = dict.fromkeys(answer.fall.blocks if answer.fall else answer.gives_way, "gives way")
    ways |= {block: VERBS[each.how][0] for each in answer.movements for block in each.blocks}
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
    labels = [(i, f"{name_of(case, i)} {VERBS[how][0]}{after}") for how, i in nearest.items()]
    return {"by": printable(by), "blocks": blocks, "labels": labels}


def seen_by(judged: JudgedStack, rule: str, bodies: Sequence[Body], scale: Scale) -> Json:
    """Return a rule's evidence. What it lacks is taken from another, which `by` names."""
    case, answers, exact = judged.case, judged.answers, judged.kind.exact_rule
    answer, support = answers[rule], answers.get("support", BoxAnswer())
    if rule == exact and case.leans:  # The other rules take gravity to be vertical.
        load = _load(case, answer, bodies)
        balance = load and _balance(case, rule, load, scale, as_governed(case, answer).lean)
    elif answer.centre or support.stands != answer.stands:
        balance = _balance(case, rule, answer, scale)
    else:
        balance = _balance(case, "support", support, scale)
    found = (moves(case, answers[by], by, bodies) for by in (rule, exact))
    return {"balance": balance, "moves": next(filter(None, found), None)}


def _load(case: BoxCase, answer: BoxAnswer, bodies: Sequence[Body]) -> BoxAnswer | None:
    """Find the centre and the base of the least column that tips or, if none moves, of the stack.

    One plumb line says nothing of many columns side by side, nor of a slide.
    """
    blocks = case.to_blocks()
    chosen = answer.gives_way or range(answer.failing_step or len(bodies))
    parts = [[index for index in chosen if not bodies[index].fixed]]
    if answer.gives_way:
        tipping = {i for each in answer.movements if each.how != "slides" for i in each.blocks}
        parts = [part for part in columns(blocks, parts[0]) if tipping.intersection(part)]
    if not (part := min(parts, key=len, default=[])):
        return None
    height, touch = min(bodies[index].bottom for index in part), case.touch(blocks)
    feet = [index for index in part if bodies[index].bottom <= height + touch]
    if len(feet) > _MOST_FEET:
        return None
    base: list[tuple[float, float]] = []
    for index, under in resting_on(blocks, feet).items():
        corners = [at[:2] for at in bodies[index].mesh.vertices if at[2] <= height + touch]
        if height <= touch and not case.deck:
            base += corners
        elif all(_fills_its_bounds(bodies[i]) for i in (index, *under)):
            deck = [(0.0, case.deck[0], 0.0, case.deck[1])] if case.deck and height <= touch else []
            for x0, x1, y0, y1 in deck or [bodies[i].bounds[:4] for i in under]:
                base += [(min(max(x, x0), x1), min(max(y, y0), y1)) for x, y in corners]
    return BoxAnswer(
        centre=centre_of_mass([bodies[index] for index in part]),
        polygon=tuple(hull(base, touch)),
        height=height,
        gives_way=tuple(part) if answer.gives_way else (),
    )


def _fills_its_bounds(body: Body) -> bool:
    x0, x1, y0, y1, z0, z1 = body.bounds
    return math.isclose((x1 - x0) * (y1 - y0) * (z1 - z0), body.shape.volume, rel_tol=1e-5)


def _balance(
    case: BoxCase, by: str, answer: BoxAnswer, scale: Scale, lean: Sequence[float] = (0, 0)
) -> Json | None:
    if answer.centre is None:
        return None
    centre, height = scale.points(answer.centre), (answer.height or 0) / scale.width
    down = np.array([*np.clip(lean, -_STEEPEST, _STEEPEST), -1])
    load = list(answer.gives_way)
    return {
        "by": by,
        "of": name_of(case, load[0]) if len(load) == 1 else load and counted(len(load), "block"),
        "centre": rounded(centre),
        "foot": rounded(centre + (centre[2] - height) * down),
        "polygon": [rounded(scale.points(corner)) for corner in answer.polygon],
        "height": rounded(height),
    }


def gravity(case: BoxCase, answer: BoxAnswer) -> Json:
    """On the road, the rule and the engine may find different directions the worst."""
    way = np.array([*as_governed(case, answer).lean, -1])
    label = conditions(as_governed(case, answer)).removeprefix("is ") or "gravity"
    label += f", thrown {answer.governs}" if answer.governs else ""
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
