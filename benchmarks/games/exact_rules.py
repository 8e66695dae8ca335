"""A sound rule for each kind, as a function, and as a program that calls the same function."""

import json
import sys

from examples.match3_rule import resolve as match3
from rules.bubble import Board, exact
from rules.stack import Block, equilibrium


def stack(blocks):
    return equilibrium(blocks).stands


jenga = stack


def bubble(board, angle):
    return exact(Board.of(board), angle).cell


def _reply(kind, case):
    if kind == "bubble":
        return {"cell": bubble(case["board"], case["shot"]["angle"])}
    if kind == "match3":
        swap = [tuple(cell) for cell in case["swap"]]
        return {"board": match3(case["board"], swap, iter(case["refill"]))}
    keys = ("size", "position", "yaw", "mass", "com", "fixed")
    return {"stands": stack([Block(*map(block.get, keys)) for block in case["blocks"]])}


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(_reply(**json.loads(line))), flush=True)
