"""What the exact rule adds for a tower from which a block is pulled."""

from collections.abc import Callable

from physics_lab.core.answer import MARGINAL
from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.naming import movement
from physics_lab.kinds.jenga.case import JengaCase
from rules.jenga.pull import pull_force, tipping_margin
from rules.jenga.tower import slots

# Share by which the force may differ from its estimate, since the load shifts as the tower leans.
# A tower whose fate hangs on that is marginal.
_DOUBT = 0.2


def with_pull(rule: Callable[[JengaCase], BoxAnswer], case: JengaCase) -> BoxAnswer:
    """Add the force to an answer on the tower before and after, and see whether it tips it."""
    answer = rule(case)
    if case.pull is None or (path := case.pull_path()) is None:
        return answer
    force = pull_force(case.layers, *case.pull, case.friction, case.block)
    answer |= BoxAnswer(pull_force=force and float(f"{force:.6g}"), dragged=False)
    if force is None or answer.falls is True:
        return answer
    (gentle, _), (margin, level), (rough, _) = (
        tipping_margin(case.layers, case.pull[0], path[1], force * share, case.block)
        for share in (1 - _DOUBT, 1, 1 + _DOUBT)
    )
    if rough > 0:
        return answer
    above = tuple(i for i, (at, _) in enumerate(slots(case.layers)) if at >= level)
    answer |= BoxAnswer(margin=margin, gives_way=above, height=level * case.block[2])
    lowest = (i for i, (at, _) in enumerate(slots(case.layers)) if at == level)
    answer |= BoxAnswer(movements=(movement(case, lowest, "tips"),), settles_by=None)
    if gentle >= 0:
        doubt = "a little more force than the estimate would tip it"
        return answer | BoxAnswer(stands=MARGINAL, falls=MARGINAL, fate=MARGINAL, doubt=doubt)
    answer |= BoxAnswer(forces=(), loads=None, overloaded=(), overloads=())
    return answer | BoxAnswer(stands=False, falls=True, fate="falls", dragged=True)
