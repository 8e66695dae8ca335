import json
import math
import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from physics_lab.kinds.stack.generate import FAMILIES, random_stack
from rules.stack import Block, equilibrium
from rules.stack.learned import Network, learned
from rules.stack.learned.features import FEATURES, features


def test_it_is_right_on_nine_in_ten_unseen_stacks_of_each_verdict():
    rng = random.Random("unseen")
    right = {True: [], False: [], "marginal": []}
    for family in list(FAMILIES) * 100:
        blocks = random_stack(rng, family)
        truth = equilibrium(blocks).stands
        right[truth].append(learned(blocks).stands == truth)

    assert np.mean(right[True]) >= 0.9
    assert np.mean(right[False]) >= 0.9


def test_it_is_right_on_nine_in_ten_outside_towers(outside):
    cases = json.loads(outside("cases/gravity_world_model.json").read_text())["cases"]
    guesses = (learned([Block(**block) for block in case["blocks"]]).stands for case in cases)

    assert np.mean([g == c["expect"]["stands"] for g, c in zip(guesses, cases, strict=True)]) >= 0.9


@pytest.mark.parametrize("family", FAMILIES)
def test_features_ignore_unit_place_and_order(family):
    blocks = random_stack(random.Random(1), family)
    other = [
        replace(
            b,
            size=np.multiply(b.size, 1000),
            position=np.multiply(b.position, 1000) + np.array([5e3, -2e3, 0]),
            com=np.multiply(b.com, 1000),
            mass=b.mass * 7,
        )
        for b in reversed(blocks)
    ]

    assert features(other) == pytest.approx(features(blocks), abs=1e-6)


def test_a_network_computes_what_its_arrays_say():
    hidden = np.zeros((FEATURES, 2))
    hidden[0] = 1, -1
    arrays = {"weights_0": hidden, "biases_0": [0, 0], "weights_1": [[2], [5]], "biases_1": [-1]}

    # The hidden units are 1 and 0, so the output is 2 − 1.
    (found,) = Network.from_arrays(arrays).probabilities([[1] * FEATURES])
    assert found == pytest.approx(1 / (1 + math.exp(-1)))


def test_it_needs_no_solver_and_no_training_library():
    script = """
import sys
sys.modules.update(highspy=None, sklearn=None, scipy=None, pybullet=None)
from rules.jenga import to_blocks
from rules.stack.learned import learned
print([learned(to_blocks(["111", middle, "111"])).stands for middle in ("101", "100")])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert done.stdout.strip() == "[True, False]", done.stderr
