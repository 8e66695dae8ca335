"""Tasks for building a stack on the page."""

from dataclasses import replace

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.kinds.boxes.case import BoxCase
from physics_lab.kinds.stack.blocks import BlockSpec, block_data
from physics_lab.kinds.stack.case import StackCase
from physics_lab.serve.tasks import CaseRequest, Request, shown
from physics_lab.show.boxes.meshes import mesh_of, size_of
from physics_lab.work.checker import Checker
from rules.bodies import Hull
from rules.bodies.rotations import normalised, to_rotation


class Hulls(Request):
    blocks: list[BlockSpec]


def by_the_rules(checker: Checker, request: CaseRequest) -> Json:
    return shown(replace(checker, simulate=False)(request.checked()))


def by_the_engine(checker: Checker, request: CaseRequest) -> Json:
    return shown(checker(request.checked()), replay=True)


def hulls(_: Checker, request: Hulls) -> Json:
    """Return what it takes to draw each hull, even in a stack that cannot be judged."""
    shapes = (Hull(block.points) if block.points else None for block in request.blocks)
    return {
        "hulls": [
            hull and {"mesh": mesh_of(hull), "size": size_of(hull), "centroid": hull.centroid}
            for hull in shapes
        ]
    }


def editable(_: Checker, request: CaseRequest) -> Json:
    """Return a tower or a stack as a stack whose turns are in degrees and forces go by number."""
    case = request.checked()
    if not isinstance(case, BoxCase):
        raise InputError(f"a {case.kind} case has no blocks to build with. Open it in its game.")
    given = case.as_data()
    if isinstance(case, StackCase):
        keys, blocks = dict(given), case.written_blocks()
        for force, spec in zip(keys.get("forces", ()), case.forces, strict=True):
            force["on"] = spec.index(blocks)
        for block in keys["blocks"]:
            if quaternion := block.pop("quaternion", None):
                block["rotation"] = [round(a, 9) + 0.0 for a in to_rotation(normalised(quaternion))]
    else:
        keys = {key: value for key, value in given.items() if key in BoxCase.model_fields}
        keys["blocks"] = [block_data(block) for block in case.to_blocks()]
    keys.pop("expect", None)  # It would not be about the stack once that is changed.
    notes = [f"The key '{key}' was left out." for key in ("pull", "expect") if given.get(key)]
    return {"case": keys | {"kind": "stack"}, "notes": notes}
