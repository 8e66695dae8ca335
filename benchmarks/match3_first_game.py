"""The CPU time of a first game of match-3, with an empty cache of kernels, and of the next.

python -m benchmarks match3_first_game
"""

import os
import subprocess
import sys
import tempfile

from benchmarks.common import print_header, print_machine, print_row


def seconds(cache):
    before = os.times()
    command = [sys.executable, "-m", "physics_lab", "play", "match3"]
    environment = os.environ | {"NUMBA_CACHE_DIR": cache}
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def main():
    print_machine()
    print_header("First game, seconds", "Next game")
    with tempfile.TemporaryDirectory() as cache:
        print_row(f"{seconds(cache):.1f}", f"{seconds(cache):.1f}")


if __name__ == "__main__":
    main()
