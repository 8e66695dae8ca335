"""Which runs add up to a verdict. They are scripted, from the coarsest step to the finest."""

import pytest

from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid import stability
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.watching import Run
from rules.stack import Block

STILL = ("still", 0, 0)


def fell(seconds, began=0):
    return "fell", 0.11, seconds, began


def landed(widths):
    return "landed", widths, 0.1


@pytest.mark.parametrize(
    ("runs", "stands", "falls"),
    [
        ([STILL], True, False),
        ([fell(1), fell(1)], False, True),
        ([fell(1), STILL], True, False),
        ([fell(1), fell(2), fell(2)], False, True),
        ([fell(1), fell(2), fell(4), fell(8)], "marginal", "marginal"),
        ([fell(4, began=1), fell(4.4, began=2), STILL], True, False),
        ([fell(1), ("unfinished", 0, 0)], "marginal", "marginal"),
        ([landed(0.05), landed(0.05)], False, False),
        ([landed(0.05), fell(1), landed(0.05), fell(1)], False, "marginal"),
        ([landed(0.1), landed(0.1)], False, "marginal"),  # The settle limit is 0.1.
    ],
)
def test_stillness_is_believed_at_once_and_a_movement_when_a_finer_run_repeats_it(
    monkeypatch, runs, stands, falls
):
    waiting = list(runs)

    def watch(engine, scene, settings, *_):
        outcome, drift, *times = waiting.pop(0)
        return Run(outcome, settings, 1, drift, *times, movers=(0,) if drift else ())

    monkeypatch.setattr(stability, "watch", watch)
    found = stability.decide(BULLET, build_scene([Block((1, 1, 1), (0, 0, 0.5))], 0.5))
    assert (found.stands, found.falls, waiting) == (stands, falls, [])
    assert bool(found.doubt) == (falls == "marginal")


def test_a_fall_that_hangs_on_a_friction_which_the_engine_can_only_bracket_is_marginal(monkeypatch):
    def watch(engine, scene, settings, *_):
        if engine.upper_friction:
            return Run("still", settings, 1, 0)
        return Run("fell", settings, 1, 0.11, 1, movers=(0,))

    monkeypatch.setattr(stability, "watch", watch)
    # No factor for each block gives these four contacts 0.2, 0.2, 0.3 and 0.8 as products.
    ring = [Block((1, 4, 1), (x, 0, 0.5), friction=mu) for x, mu in ((-1, 0.8), (1, 0.3))]
    ring += [Block((3, 1, 1), (0, y, 1.5), friction=mu) for y, mu in ((-1, 0.2), (1, 0.9))]
    found = stability.decide(BULLET, build_scene(ring, 0.5))
    assert found.stands == found.falls == "marginal"
    assert "own friction" in found.doubt
