"""A stack or a tower as a user's program is given it."""

from collections.abc import Sequence

from physics_lab.core.answer import Json
from physics_lab.kinds.boxes.case import BoxCase
from rules.jenga.tower import slots

_BLOCK_KEYS = ("size", "position", "yaw", "mass", "com", "fixed", "name")


def written_out(case: BoxCase, keys: Json) -> Json:
    """Add to a case's keys what they leave implicit: a tower's blocks, masses, and so on."""
    blocks = case.to_blocks()
    if "blocks" not in keys:
        return keys | {"blocks": [{k: getattr(block, k) for k in _BLOCK_KEYS} for block in blocks]}
    listed = [
        {key: value for key, value in written.items() if value is not None}
        for written in map(case.as_judged, range(len(blocks)), keys["blocks"])
    ]
    forces = [{"on": f.on, "force": f.force, "at": f.at} for f in case.steady_forces()]
    return keys | {"blocks": listed, "forces": forces}


def at_step(request: Json, present: Sequence[int]) -> Json:
    """Leave only some blocks in a request: those built so far, or those left by a pull."""
    if len(present) == len(request["blocks"]):
        return request
    changes: Json = {"blocks": [request["blocks"][i] for i in present]}
    if "layers" in request:
        places, levels = slots(request["layers"]), range(len(request["layers"]))
        kept = {places[i] for i in present}
        layers = ["".join("01"[(level, n) in kept] for n in range(3)) for level in levels]
        changes |= {"layers": layers, "pull": None}
    if "forces" in request:
        changes["forces"] = [force for force in request["forces"] if force["on"] in present]
    return request | changes
