"""Importing or calling the lab changes nothing for the program that does."""

import subprocess
import sys

import highspy
import pytest

from rules.stack.highs import Program, optimum

WATCHED = """
import gc, locale, logging, multiprocessing, os, random, signal, sys, threading, warnings
# What these do on import is their own affair.
import highspy, numba, numpy as np, pymunk, rich.style, ruamel.yaml, scipy.optimize

def settings():
    return {
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "path": list(sys.path),
        "hooks": (sys.excepthook, sys.stdout, sys.stderr, sys.getrecursionlimit(), gc.isenabled()),
        "streams": [os.fstat(number).st_ino for number in (1, 2)],
        "signals": [signal.getsignal(number) for number in signal.valid_signals()],
        "random": (random.getstate(), np.random.get_state()[1].tolist()),
        "numpy": (np.geterr(), np.get_printoptions()),
        "warnings": list(warnings.filters),
        "logging": (logging.root.level, list(logging.root.handlers)),
        "locale": locale.setlocale(locale.LC_ALL),
        "threads": threading.active_count(),
        "processes": (multiprocessing.get_start_method(True), multiprocessing.active_children()),
        "highs": highspy.Highs.getThreadSchedulerNumThreads(),
    }

before = settings()
import physics_lab
from rules.jenga import stands_batch, to_blocks
from rules.stack import equilibrium

assert equilibrium(to_blocks(["111", "101", "111"])).margin > 0
assert stands_batch([[[1, 1, 1]]]).all()
physics_lab.run([physics_lab.make_case("jenga", layers="111/101/111")], jobs=1)
after = settings()
print([name for name in before if before[name] != after[name]])
"""


def test_the_settings_of_the_process_stay_as_they_were():
    done = subprocess.run([sys.executable, "-c", WATCHED], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")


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
