"""What the benchmarks share: clocks, tables and the place of the outside data."""

import contextlib
import os
import platform
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from physics_lab.core.versions import versions

ROOT = Path(__file__).resolve().parents[1]
OUTSIDE = ROOT.parent / "shared" / "cases"


@contextlib.contextmanager
def unpacked(commit):
    """Yield a folder with an earlier commit. This needs the repository's history."""
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "commit.zip")
        subprocess.run(["git", "archive", "-o", archive, commit], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield Path(folder)


def cpu_seconds(work, repeats=1):
    """Return the least CPU time that `work` takes."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def print_machine(engines=()):
    libraries = ", ".join(f"{name} {version}" for name, version in versions(engines).items())
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{system}, Python {platform.python_version()}, {libraries}\n")


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
