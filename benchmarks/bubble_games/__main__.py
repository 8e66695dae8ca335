"""Sweep a bubble shooter that knows nothing of the lab: sound, and with one bug at a time.

    python -m benchmarks bubble_games [sound] [bugs]

A bug is swept with 200 cases, and with 1,000 if those do not find it.
"""

import sys
import tempfile

from benchmarks.bubble_games import BUGS, SOUND, changes_of, sweep
from benchmarks.common import print_header, print_machine, print_row


def swept(changes, cases):
    with tempfile.TemporaryDirectory() as folder:
        return sweep(changes, folder, cases)


def sound():
    print_header("Variant", "Alarms in 2,000", "Measured")
    for name, changes in SOUND.items():
        found = swept(changes.items(), 2000)
        alarms = found.disagreements + found.cases - found.checked
        print_row(name, alarms, " ".join(found.survey.remarks))


def bugs():
    print_header("Bug", "Cases", "Out of reach", "Geometry")
    caught = 0
    for bug in BUGS:
        found = swept(changes_of(bug), 200)
        found = found if found.disagreements else swept(changes_of(bug), 1000)
        flaws = " ".join(flaw.why for flaw in found.survey.flaws)
        print_row(bug, found.cases, found.counts["wrong cell"], flaws)
        caught += bool(found.disagreements)
    print(f"\nFound: {caught} of {len(BUGS)}")


print_machine()
for part in sys.argv[1:] or ("sound", "bugs"):
    {"sound": sound, "bugs": bugs}[part]()
