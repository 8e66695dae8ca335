"""Starting must stay quick. Who may import what is checked by import-linter, in `make lint`."""

import subprocess
import sys

import pytest

ENGINES = ("pybullet", "pymunk")


@pytest.mark.parametrize(
    "code",
    [
        "import physics_lab, rules.stack, rules.jenga",
        "import physics_lab.pytest_plugin",
        "import sys; from physics_lab.cli import main; sys.argv[1:] = ['--help']; main()",
    ],
)
def test_starting_up_imports_no_slow_library(code):
    slow = {"numpy", "numba", "pydantic", "highspy", "ruamel.yaml", *ENGINES}
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
    done = subprocess.run(
        [sys.executable, "-c", f"{report}\n{code}"], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert slow & set(done.stderr.split()) == set()
