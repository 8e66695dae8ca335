"""Time the lab as it is now and as it was first released, each in a process of its own."""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

_TIMER = """
import json, sys, time, timeit
import highspy, numpy  # So that no import is timed.
from rules.stack import Block, equilibrium

blocks, keys, repeats = json.load(sys.stdin)
blocks = [Block(*block) for block in blocks]
timer = timeit.Timer(lambda: equilibrium(blocks, **keys).stands, timer=time.process_time)
print(min(timer.repeat(repeats, 1)))
"""


def seconds(folder, blocks, keys, repeats):
    """Return the least CPU time that a verdict takes with the rules in a folder."""
    given = json.dumps([[(b.size, b.position, b.yaw, b.mass) for b in blocks], keys, repeats])
    command = [sys.executable, "-c", _TIMER]  # It imports from its own folder first.
    return float(subprocess.check_output(command, cwd=folder, input=given, text=True))


def keys_of(blocks, **keys):
    listed = [{"size": b.size, "position": b.position, "mass": b.mass} for b in blocks]
    return {"kind": "stack", "blocks": listed, **keys}


def command_seconds(folder, blocks, **keys):
    """Return the CPU time of `run --no-sim` on a stack, with its worker and its start-up."""
    with tempfile.TemporaryDirectory() as temporary:
        path = Path(temporary, "case.json")
        path.write_text(json.dumps(keys_of(blocks, **keys)))
        command = [sys.executable, "-m", "physics_lab", "run", path, "--no-sim", "--jobs", "1"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
