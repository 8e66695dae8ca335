"""Cascades on boards with every piece, beside the plain model of the tests.

python -m benchmarks match3_model
"""

import argparse

from benchmarks.common import print_header, print_row
from tests.rules.match3.random_cascades import compare


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=2027)
    given = parser.parse_args()
    seen = compare(given.cases, given.seed)
    print_header(*(name.replace("_", " ").capitalize() for name in seen))
    print_row(*(f"{count:,}" for count in seen.values()))
    print("\nEvery wave is the same in both.")


if __name__ == "__main__":
    main()
