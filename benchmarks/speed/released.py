"""Time `equilibrium` as it is now and as it was first released, each in a process of its own."""

import contextlib
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from benchmarks.common import ROOT

RELEASE = "d556877"

_TIMER = """
import json, sys, time, timeit
import highspy, numpy  # So that no import is timed.
from rules.stack import Block, equilibrium

blocks, keys, repeats = json.load(sys.stdin)
blocks = [Block(*block) for block in blocks]
timer = timeit.Timer(lambda: equilibrium(blocks, **keys).stands, timer=time.process_time)
print(min(timer.repeat(repeats, 1)))
"""


@contextlib.contextmanager
def unpacked():
    """Yield a folder with the release's rules. This needs the repository's history."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "rules.zip")
        subprocess.run(["git", "archive", "-o", archive, RELEASE, "rules"], cwd=ROOT, check=True)
        with zipfile.ZipFile(archive) as files:
            files.extractall(folder)
        yield Path(folder)


def seconds(folder, blocks, keys, repeats):
    """Return the least CPU time that a verdict takes with the rules in a folder."""
    given = json.dumps([[(b.size, b.position, b.yaw, b.mass) for b in blocks], keys, repeats])
    command = [sys.executable, "-c", _TIMER]  # It imports from its own folder first.
    return float(subprocess.check_output(command, cwd=folder, input=given, text=True))
