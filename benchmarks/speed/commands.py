"""Time `run --no-sim` on a stack, in a process of its own."""

import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path


def keys_of(blocks, **keys):
    listed = [{"size": b.size, "position": b.position, "mass": b.mass} for b in blocks]
    return {"kind": "stack", "blocks": listed, **keys}


def command_seconds(blocks, **keys):
    """Return the CPU time of `run --no-sim` on a stack, with its worker and its start-up."""
    with tempfile.TemporaryDirectory() as temporary:
        path = Path(temporary, "case.json")
        path.write_text(json.dumps(keys_of(blocks, **keys)))
        command = [sys.executable, "-m", "physics_lab", "run", path, "--no-sim", "--jobs", "1"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
