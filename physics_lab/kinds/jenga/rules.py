"""What the exact rule and the layer rule say about a tower, by its blocks' real thicknesses."""

from physics_lab.core.answer import MARGINAL
from physics_lab.core.phrases import number
from physics_lab.kinds.boxes import naming
from physics_lab.kinds.boxes.answer import BoxAnswer, ContactForce
from physics_lab.kinds.boxes.pulling import drawn_out, unless_tipped
from physics_lab.kinds.jenga.case import JengaCase
from rules.jenga.layer import loose_by_layers, stands_by_layers
from rules.jenga.pull import tipping_margin
from rules.jenga.tower import slots, to_blocks
from rules.stack.block import Block
from rules.stack.statics.loads import patch_forces

# Share of the friction that the steepest block may need. The rule takes every slope to be slight.
_STEEP = 0.5


def with_hand(case: JengaCase, answer: BoxAnswer) -> BoxAnswer:
    """`answer` is on the tower as if its blocks were equally thick."""
    if case.by_feel:
        answer = _felt(case, answer)
    if (path := case.pull_path()) is None:
        return answer
    blocks = case.tower.flat() if case.uneven else to_blocks(case.layers, case.block)
    found = drawn_out(case, answer, blocks, 0.45 * case.block[2])
    if found is None:
        return answer | BoxAnswer(pull_force=None, dragged=False)
    return unless_tipped(found, lambda force: _tips(case, blocks, path[0], path[1], force))


def from_layers(case: JengaCase) -> BoxAnswer:
    if case.leans or case.build or case.pull:
        return BoxAnswer(does_not_apply="It knows only a finished tower that is left alone.")
    if not stands_by_layers(case.layers):
        return BoxAnswer(stands=False)
    if not case.by_feel:
        return BoxAnswer(stands=True)
    return BoxAnswer(stands=True, loose=tuple(loose_by_layers(case.tower)))


def _felt(case: JengaCase, answer: BoxAnswer) -> BoxAnswer:
    """Add what is loose. With `pull` that is before it, and the loads are those after it."""
    from rules.jenga import resting  # SciPy is slow to import.
    from rules.jenga.by_rule import probe_force

    tower = case.tower
    if (answer.falls is True and case.pull is None) or (rest := resting.at_rest(tower)) is None:
        answer |= BoxAnswer(loose=None, loads=None, forces=())
        return answer | BoxAnswer(probe_force=None) if case.probe else answer
    loose, close = resting.loose(tower, rest), resting.too_close(tower, rest)
    answer |= BoxAnswer(loose=tuple(loose), too_close=tuple(close))
    if case.probe is not None:
        force = probe_force(tower, case.probe, case.friction)
        answer |= BoxAnswer(probe_force=force and float(f"{force:.5g}"))
    if answer.stands is True and rest.steepest > _STEEP * case.friction + 1e-6:
        doubt = f"blocks lie at a slope of {number(rest.steepest, 2)}, which friction may not hold"
        answer |= BoxAnswer(stands=MARGINAL, falls=MARGINAL, fate=MARGINAL, doubt=doubt)
    present = case.steps(len(tower.places))[-1]
    if case.pull is not None:
        rest = resting.at_rest(tower.without(case.pull)) if present else None
    if rest is None or answer.falls is True:
        return answer | BoxAnswer(loads=None, forces=())
    on = dict(zip(present, rest.loads.tolist(), strict=True))
    loads = tuple(round(on.get(i, 0.0), 4) for i in range(len(tower.places)))
    patches = rest.corners.patches
    forces = (
        ContactForce(
            lower=None if f.lower is None else present[f.lower],
            upper=present[f.upper],
            point=(*f.point[:2], tower.places[present[f.upper]][0] * case.block[2]),
            magnitude=round(f.magnitude, 4),
        )
        for f in patch_forces(patches, rest.corners.pushes(rest.forces), patches.lean)
    )
    answer |= BoxAnswer(loads=loads, forces=tuple(forces))
    return answer | naming.overloads(case, [(len(present), loads)])


def _tips(
    case: JengaCase, blocks: list[Block], pulled: int, way: tuple[float, float], force: float
) -> BoxAnswer | None:
    margin, first = tipping_margin(blocks, pulled, way, force)
    if margin > 0:
        return None
    places = slots(case.layers)
    level = places[first][0]
    lowest = naming.movement(case, (i for i, at in enumerate(places) if at[0] == level), "tips")
    above = tuple(range(first, len(blocks)))
    return BoxAnswer(
        margin=margin, gives_way=above, height=level * case.block[2], movements=(lowest,)
    )
