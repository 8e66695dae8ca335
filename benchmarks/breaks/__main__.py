"""Make each break in a copy of the project, and see that a test of `make test` catches it.

It needs the extra `dev`, and is quickest after `make test` has compiled the kernels.
"""

import argparse
import sys
import time

import pytest

from benchmarks.breaks import breaks
from benchmarks.breaks.copies import ROOT, temporary_copy

OUTCOMES = {pytest.ExitCode.TESTS_FAILED: "caught", pytest.ExitCode.OK: "SURVIVED"}

parser = argparse.ArgumentParser(prog="python -m benchmarks breaks", description=__doc__)
parser.add_argument("text", nargs="?", default="", help="in the group, name or file of a break")
text = parser.parse_args().text

chosen = [each for each in breaks() if text in f"{each.group}: {each.name} {each.file}"]
if not chosen:
    sys.exit(f"No break has {text!r} in its group, name or file.")
if stale := [each for each in chosen if not each.applies(ROOT)]:
    lines = (f"{each.group}.toml: {each.name}: {each.old!r} in {each.file}" for each in stale)
    sys.exit("\n".join(["The `old` text of these is not there exactly once. Update it.", *lines]))

started, caught = time.monotonic(), 0
with temporary_copy() as copy:
    code, output = copy.run(sorted({test for each in chosen for test in each.tests}))
    if code != pytest.ExitCode.OK or "SKIPPED" in output:
        sys.exit(f"{output}\nThe tests must all run and pass before anything is broken.")
    for each in chosen:
        with copy.broken(each):
            code, output = copy.run(each.tests)
        caught += code == pytest.ExitCode.TESTS_FAILED
        print(f"{OUTCOMES.get(code, 'NOT RUN'):9}{each.group}: {each.name}", flush=True)
        if code not in OUTCOMES:
            print(output)
print(f"\n{caught} of {len(chosen)} breaks were caught, in {time.monotonic() - started:.0f} s.")
sys.exit(caught < len(chosen))
