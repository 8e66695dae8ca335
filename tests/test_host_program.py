"""Importing or calling the lab changes nothing for the program that does."""

import subprocess
import sys
from importlib.util import find_spec

import highspy
import pytest

from rules.stack.statics.highs import Program, optimum

HOST = """
import gc, locale, logging, multiprocessing, os, pickle, random, signal, sys, threading, warnings
# The filters that these add are for their own warnings, and a later import needs them.
import numpy as np, scipy.sparse, scipy.special
import highspy, numba, pybullet

pybullet.connect(pybullet.DIRECT)
pybullet.createMultiBody()
# Some of PyBullet's settings hold for all the worlds in a process, and cannot be read back.
worlds, connect = [], pybullet.connect
pybullet.connect = lambda *arguments: worlds.append(connect(*arguments)) or worlds[-1]
loggers = [logging.root, logging.getLogger("tornado"), logging.getLogger("tornado.application")]

def settings():
    return {
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "path": list(sys.path),
        "hooks": (sys.excepthook, sys.stdout, sys.stderr, sys.getrecursionlimit(), gc.isenabled()),
        "streams": [os.fstat(number).st_ino for number in (1, 2)],
        "signals": [signal.getsignal(number) for number in signal.valid_signals()],
        "random": random.getstate(),
        "numpy": (np.geterr(), np.get_printoptions(), pickle.dumps(np.random.get_state())),
        "warnings": list(warnings.filters),
        "logging": [(each.level, each.handlers[:], each.propagate) for each in loggers],
        "locale": locale.setlocale(locale.LC_ALL),
        "threads": threading.active_count(),
        "processes": (multiprocessing.get_start_method(True), multiprocessing.active_children()),
        "highs": highspy.Highs.getThreadSchedulerNumThreads(),
        "numba": {name: value for name, value in vars(numba.config).items() if name.isupper()},
        "pybullet": (worlds[:], pybullet.getNumBodies(), pybullet.getPhysicsEngineParameters()),
        "own": own(),
    }

own = lambda: None
exec(sys.argv[1])
before = settings()
exec(sys.argv[2])
after = settings()
print([name for name in before if before[name] != after[name]])
"""

JUDGING = """
import physics_lab
from rules.jenga import stands_batch, to_blocks
from rules.stack import equilibrium

assert equilibrium(to_blocks(["111", "101", "111"])).margin > 0
assert stands_batch([[[1, 1, 1]]]).all()
cases = physics_lab.load("tower.yaml")
(result,) = physics_lab.run(cases, rules="rule.py:stands", jobs=1, results="results.jsonl")
assert result.status == "fail"
result.save_image("tower.png")
"""
SWEEPING = """
import physics_lab

found = physics_lab.sweep("stack", "rule.py:stands", cases=5, keep=1, jobs=1, save="cases")
assert found.counterexamples
found.report().save("sweep.html")
"""
SPAWNING = """
from physics_lab.work.workers import Workers

with Workers(jobs=1, fork=False) as workers:
    assert workers.call(abs, -1) == 1
"""
TRAINING = """
import physics_lab.envs

env = gymnasium.make("physics_lab/Jenga-v0", render_mode="ansi")
env.reset()
env.step(0)
env.render()
"""
OWN_MUJOCO = """
import mujoco

own = lambda: (mujoco.MjLogConfig.get().logto_console, mujoco.MjLogConfig.get().logto_file)
"""
IN_MUJOCO = """
import physics_lab

(result,) = physics_lab.run(physics_lab.load("tower.yaml"), engines="mujoco", jobs=1)
assert result.simulation["stands"] is False
result.save_image("tower.png")
"""
ON_NO_CLUSTER = """
import contextlib, physics_lab

with contextlib.suppress(physics_lab.InputError):
    physics_lab.run(physics_lab.load("tower.yaml"), scheduler="no-such-scheme://")
assert "distributed" in sys.modules
"""


def slow(*values, id):
    return pytest.param(*values, id=id, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("library", "own", "calls"),
    [
        pytest.param("pybullet", "", JUDGING + SPAWNING, id="judging"),
        slow("pybullet", "", SWEEPING, id="sweeping"),
        slow("gymnasium", "import gymnasium", TRAINING, id="gym"),
        slow("mujoco", OWN_MUJOCO, IN_MUJOCO, id="mujoco"),
        slow("distributed", "", ON_NO_CLUSTER, id="cluster"),
    ],
)
def test_the_settings_of_the_process_stay_as_they_were(library, own, calls, write, tmp_path):
    if find_spec(library) is None:
        pytest.skip(f"{library} is not installed")
    write("tower.yaml", "{kind: jenga, layers: 111/100/111}")
    write("rule.py", "def stands(blocks): return True")
    command = [sys.executable, "-c", HOST, own, calls]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "[]\n", done.stderr
    expected = ("pybullet build", "Compiling kernels")  # The second only while the cache is empty.
    assert [line for line in done.stderr.splitlines() if not line.startswith(expected)] == []


def ours():
    program = Program([2.0])
    program.add([0], [1.0])
    return optimum(program.solver()).col_value[0]


@pytest.fixture
def theirs():
    """Return a host's own solver, on a knapsack whose best is the two lighter items."""
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("presolve", "off")
    a, b, c = solver.addBinaries(3)
    solver.addConstr(6 * a + 5 * b + 5 * c <= 10)
    solver.setObjective(7 * a + 5 * b + 5 * c, highspy.ObjSense.kMaximize)
    yield solver
    solver.resetThreadScheduler(True)


def test_a_planner_may_solve_with_its_own_threads_before_and_after_us(theirs):
    theirs.setOptionValue("threads", 4)
    for _ in range(2):
        assert ours() == 2
        assert theirs.run() == highspy.HighsStatus.kOk
        assert theirs.getObjectiveValue() == pytest.approx(10)


def test_a_planner_may_call_us_in_the_middle_of_its_own_solve(theirs):
    answers = []
    theirs.setOptionValue("threads", 1)
    theirs.cbMipImprovingSolution.subscribe(lambda _: answers.append(ours()))
    theirs.run()
    assert set(answers) == {2}
    assert theirs.getObjectiveValue() == pytest.approx(10)
