import gc
import json
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Search for garbage less often, since compiling kernels makes a great many objects.
gc.set_threshold(20_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def outside():
    """Find a file of the outside data, such as "cases/overhang.json", or skip the test."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"the outside data ../shared/{name} is not beside this clone")
        return SHARED / name

    return find


@pytest.fixture(scope="session")
def reference(outside):
    """Read the recorded results of an original game: "jenga", "bubble" or "match3"."""
    return lambda game: json.loads(outside(f"reference/{game}.json").read_text())


@pytest.fixture(scope="session")
def needs():
    """Skip the test unless a program, such as "node", is installed."""

    def require(program):
        if shutil.which(program) is None:
            pytest.skip(f"{program} is not installed; .ci/run installs it")

    return require


@pytest.fixture
def lab(tmp_path):
    """Run the command in a process of its own, in the test's folder. It must not crash."""

    def run(*arguments, status=None, **options):
        command = [sys.executable, "-m", "physics_lab", *map(str, arguments)]
        options = {"cwd": tmp_path, "timeout": 240} | options
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def write(tmp_path):
    """Write text, without its indentation, or bytes to a file in the test's folder."""

    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
        return path

    return make
