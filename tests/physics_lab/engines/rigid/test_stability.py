"""Which runs add up to a verdict. They are scripted, from the coarsest step to the finest."""

import pytest

from physics_lab.engines.bullet.engine import BULLET
from physics_lab.engines.rigid import stability
from physics_lab.engines.rigid.scene import build_scene
from physics_lab.engines.rigid.watching import Run
from rules.stack import Block

STILL = ("still", 0, 0)


def fell(seconds):
    return "fell", 0.11, seconds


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
        outcome, drift, seconds = waiting.pop(0)
        return Run(outcome, settings, 1, drift, seconds, movers=(0,) if drift else ())

    monkeypatch.setattr(stability, "watch", watch)
    found = stability.decide(BULLET, build_scene([Block((1, 1, 1), (0, 0, 0.5))], 0.5))
    assert (found.stands, found.falls, waiting) == (stands, falls, [])
    assert bool(found.doubt) == (falls == "marginal")
