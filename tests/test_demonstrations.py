"""The original's demonstrations, in examples/."""

import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("jenga", ["move 100: block 1 of level 99", "116 layers, 248 blocks from 48: stable"]),
        (
            "bubble",
            [
                "R at (2, 0): 0 pop, 0 drop",
                "G at (2, 3): 3 pop, 1 drop",
                "G at (0, 1): 0 pop, 0 drop",
                "B at (1, 2): 3 pop, 3 drop, score 90",
            ],
        ),
        ("match3", ["15635413\n63341352\n", "turn 5:"]),
    ],
)
def test_the_original_demonstrations(capsys, game, lines):
    runpy.run_path(str(ROOT / "examples" / f"original_{game}.py"))
    printed = capsys.readouterr().out
    assert all(line in printed for line in lines)
