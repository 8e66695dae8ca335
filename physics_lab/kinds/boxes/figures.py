"""Hold the exact rule's figures against the engine's. Each bound is above the engine's own error.

A difference is grave, and fails the case, where someone who trusted the rule would act otherwise.
"""

import math

from physics_lab.kinds.boxes.answer import BoxAnswer
from physics_lab.kinds.boxes.case import BoxCase

_ANGLE = 2.0  # Degrees. The engine tries slopes half a degree apart.
_BUILDS = 0.1  # Share of the noisy builds that may lie too near the edge for the engine to call.
_LOAD, _LIGHT = 0.2, 0.02  # Shares of a load, and of the greatest load.
_PULL = 0.3  # Share of the force. The rule's is an estimate.
_SETTLING = 0.5  # Share of the distance. Where a rocking block stops depends on its bounce.


def differences(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> dict[str, bool]:
    found = {}
    if _apart(exact.critical_angle, seen.critical_angle, least=_ANGLE):
        found["critical_angle"] = True
    if seen.samples and (paired := exact.paired_collapses) is not None:
        fewest = round(seen.collapse_probability * seen.samples)
        most = fewest + seen.unclear_samples
        if max(fewest - paired, paired - most) > max(1, _BUILDS * seen.samples):
            found["collapse_probability"] = True
    if unequal := unequal_loads(exact, seen):
        disputed = set(exact.overloaded) ^ set(seen.overloaded)
        found["loads"] = not disputed.isdisjoint(unequal)
    if exact.failing_step and seen.failing_step and exact.failing_step != seen.failing_step:
        found["failing_step"] = False
    if _apart(exact.pull_force, seen.pull_force, _PULL):
        found["pull_force"] = False
    if exact.settles_by or seen.settles_by:
        touch = case.touch(case.to_blocks())
        if _apart(exact.settles_by, seen.settles_by, _SETTLING, 2 * touch):
            found["settles_by"] = False
    return found


def unequal_loads(exact: BoxAnswer, seen: BoxAnswer) -> list[int]:
    """List the blocks on which the two put really different loads."""
    if not exact.loads or not seen.loads:
        return []
    least = _LIGHT * max(exact.loads)
    pairs = enumerate(zip(exact.loads, seen.loads, strict=True))
    return [i for i, pair in pairs if _apart(*pair, _LOAD, least)]


def _apart(said: float | None, seen: float | None, share: float = 0, least: float = 0) -> bool:
    if said is None or seen is None:
        return False
    return not math.isclose(said, seen, rel_tol=share, abs_tol=least)
