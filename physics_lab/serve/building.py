"""Tasks for building a stack on the page."""

import math
import re
from dataclasses import replace
from typing import cast

from physics_lab.core.answer import Json
from physics_lab.core.errors import FieldError, InputError
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes.answer import BoxAnswer, fate_of
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, BoxCase
from physics_lab.kinds.registry import engines_of, kind_named, witness_named
from physics_lab.kinds.stack.blocks import BlockSpec, block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.clearing import clearing
from physics_lab.scenario.export import csv_text
from physics_lab.serve.drafts import drafted
from physics_lab.serve.files import file_name, keys_of
from physics_lab.serve.tasks import CaseRequest, Request, rules_of, shown
from physics_lab.show.boxes.meshes import mesh_of, size_of
from physics_lab.show.boxes.notes import direction
from physics_lab.show.clearing import clearing_lines
from physics_lab.show.registry import wording_of
from physics_lab.show.repairs import repair_lines
from physics_lab.show.text import printable
from physics_lab.work.checker import Checker
from physics_lab.work.mending import repair
from rules.bodies import Hull
from rules.bodies.rotations import normalised, to_rotation


class Hulls(Request):
    blocks: list[BlockSpec]


def by_the_rules(checker: Checker, request: CaseRequest) -> Json:
    case = request.checked(question=False)
    try:
        case.require_question()
        judged = replace(checker, simulate=False)(case)
    except InputError as error:
        pairs = case.overlapping() if isinstance(case, StackCase) else []
        blocks = sorted({block for pair in pairs for block in pair[:2] if block >= 0})
        return {"status": "error", "message": error.cause, "overlapping": blocks or None}
    return shown(judged) | {"pin": judged.answered and judged.kind.pin(judged.exact)}


def at_a_glance(checker: Checker, request: CaseRequest) -> Json:
    """Give the verdicts without their evidence, which may take as long again."""
    case = _stack(request)
    rules, wording = rules_of(checker, case.kind), wording_of(case.kind)
    said = {printable(name): wording.verdict(rule.screen(case)) for name, rule in rules.items()}
    bare = {"evidence": "", "agrees": True}
    return {"rules": [bare | {"who": who, "verdict": verdict} for who, verdict in said.items()]}


def by_the_engine(checker: Checker, request: CaseRequest) -> Json:
    """Only a stack that moves is worth the second run that a replay takes."""
    judged = checker(request.checked())
    seen = [each for each in judged.simulations.values() if isinstance(each, BoxAnswer)]
    return shown(judged, replay=any(fate_of(each) != "stands" for each in seen))


def in_depth(checker: Checker, request: CaseRequest) -> Json:
    """Find the figures that are too slow for a drag, and whether `expect` is met."""
    case = _stack(request).model_copy(update={"noise": None})
    judged = replace(checker, simulate=False, study=True)(case)
    exact = cast(BoxAnswer, judged.exact)
    if (angle := exact.critical_angle) is not None:
        slope, toward = math.tan(math.radians(angle)), direction(exact.critical_direction or 0)
        critical = f"{angle:.1f}°", f"{exact.critical_mode} at {slope:.2f} g toward {toward}"
    elif len(case.blocks) > MAX_STUDIED_BLOCKS:
        critical = "not sought", f"over {MAX_STUDIED_BLOCKS} blocks"
    else:
        critical = "none", "" if exact.stands is True else "it does not stand"
    needed = exact.friction_needed
    friction = (
        ("none would do", "") if needed is None else (number(needed, 3), f"has {case.friction:g}")
    )
    unmet = judged.message if case.expect and judged.status == "fail" else ""
    return {"critical": critical, "friction": friction, "unmet": unmet}


def mend(checker: Checker, request: CaseRequest) -> Json:
    found = repair.mend(_stack(request), checker)
    notes = list(map(str.strip, repair_lines(found)))
    return {"mended": found.outcome == "mended", "case": _editable(found.case), "notes": notes}


def removable(checker: Checker, request: CaseRequest) -> Json:
    case = _stack(request)
    engines = [name for name in checker.engines if name in engines_of(case.kind)]
    names = engines or [kind_named(case.kind).engine]
    found = clearing(case, [witness_named(name, case.kind) for name in names], map)
    headline, *lines = (
        re.sub(" {2,}", ": ", line.strip()) for line in clearing_lines(case, found, every=False)
    )
    notes = [headline + " They are blue." * bool(found.removable), *lines]
    return {
        "blocks": found.removable,
        "notes": [re.sub(r", which --all lists| \(--all\)", "", note) for note in notes],
    }


def sheet(_: Checker, request: CaseRequest) -> Json:
    case = request.checked(question=False)
    return {"name": f"{file_name(case.name)}.csv", "text": csv_text([case])}


def hulls(_: Checker, request: Hulls) -> Json:
    """Return what it takes to draw each hull, even in a stack that cannot be judged."""
    try:
        shapes = [Hull(block.points) if block.points else None for block in request.blocks]
    except ValueError:
        raise InputError("a hull is flat. Give it a thickness.") from None
    return {
        "hulls": [
            hull and {"mesh": mesh_of(hull), "size": size_of(hull), "centroid": hull.centroid}
            for hull in shapes
        ]
    }


def editable(_: Checker, request: CaseRequest) -> Json:
    """Return a tower or a stack as a stack whose turns are in degrees and forces go by number."""
    case = drafted(request.case)
    if case.kind == "stack":
        return {"case": _editable(cast(StackCase, case)), "notes": []}
    if not isinstance(case, BoxCase):
        raise InputError(f"a {case.kind} case has no blocks to build with. Open it in its game.")
    given = case.as_data()
    keys = {key: value for key, value in given.items() if key in StackCase.model_fields}
    left = [key for key in ("pull", "probe") if given.get(key)]
    if given.get("expect") and (left or "loose" in given["expect"]):
        left.append("expect")
    keys = {key: value for key, value in keys.items() if key not in left}
    keys |= {"kind": "stack", "blocks": [block_data(block) for block in case.to_blocks()]}
    return {"case": keys, "notes": [f"A tower's '{key}' is left out here." for key in left]}


def _editable(case: StackCase) -> Json:
    """It may be a draft, so only its keys are used."""
    keys = keys_of(case)
    blocks = [spec.to_block() for spec in case.blocks] if case.forces else []
    for n, force in enumerate(case.forces):
        try:
            keys["forces"][n]["on"] = force.index(blocks)
        except FieldError as error:
            raise error.under("forces", n) from None
    for block in keys["blocks"]:
        if quaternion := block.pop("quaternion", None):
            block["rotation"] = [round(a, 9) + 0.0 for a in to_rotation(normalised(quaternion))]
    return keys


def _stack(request: CaseRequest) -> StackCase:
    if not isinstance(case := request.checked(), StackCase):
        raise InputError(f"this is for stacks, and not for a {case.kind} case.")
    return case
