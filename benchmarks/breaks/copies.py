"""A temporary copy of the project, in which code is broken and tests are run.

Each run is a fork of this process, which therefore must not import the lab or the rules.
"""

import contextlib
import importlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
_PATIENCE = 600  # Seconds for one run of pytest.
# Imported once, they save each run about a second.
_LIBRARIES = ("hypothesis", "pydantic.main", "pymunk", "rich.console", "scipy.optimize")


class Copy:
    def __init__(self, folder):
        self.root, self._log = folder / "project", folder / "log"
        self._is_broken = False

    @contextlib.contextmanager
    def broken(self, fault):
        path = self.root / fault.file
        whole = path.rename(path.with_suffix(".whole"))
        path.write_text(whole.read_text("utf-8").replace(fault.old, fault.new), "utf-8")
        self._is_broken = True
        try:
            yield
        finally:
            whole.replace(path)
            self._is_broken = False

    def run(self, tests):
        """Return pytest's exit code, which is negative if it hung or crashed, and its output."""
        process = multiprocessing.get_context("fork").Process(target=self._pytest, args=[tests])
        process.start()
        try:
            process.join(_PATIENCE)
        finally:
            if process.is_alive():
                os.killpg(process.pid, signal.SIGKILL)
                process.join()
        return process.exitcode, self._log.read_text("utf-8")

    def _pytest(self, tests):
        os.setpgrp()
        with self._log.open("w") as log:
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
        os.chdir(self.root)
        sys.path[0] = os.environ["PYTHONPATH"] = str(self.root)
        # Bytecode is dated to the second, so that of one break could be taken for the next one's.
        sys.dont_write_bytecode = self._is_broken
        os.environ["PYTHONDONTWRITEBYTECODE"] = "1" * self._is_broken
        options = ["-xq", "--tb=line", "--disable-warnings", "-m", "not slow", "-p", "no:xdist"]
        sys.exit(int(pytest.main([*options, f"--basetemp={self.root.parent / 'tmp'}", *tests])))


@contextlib.contextmanager
def temporary_copy():
    """Files keep their dates, so bytecode and compiled kernels stay valid."""
    for library in _LIBRARIES:
        importlib.import_module(library)
    with tempfile.TemporaryDirectory(prefix="physics-lab-breaks-") as folder:
        copy = Copy(Path(folder))
        shutil.copytree(ROOT, copy.root, ignore=shutil.ignore_patterns(".*", "build", "dist"))
        yield copy
