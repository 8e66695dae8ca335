"""The examples of the pages on the games, and the original's demonstrations."""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


def blocks(language):
    for page in ("bubble", "match3", "play", "agents"):
        text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
        for number, block in enumerate(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)):
            yield pytest.param(block, id=f"{page}-{number}")


@pytest.mark.parametrize("block", list(blocks("yaml")))
def test_a_scenario_passes_and_a_position_has_a_hint(command, write, block):
    write("case.yaml", block)
    if "expect" in block:
        assert command("run case.yaml --jobs 1 --json")["summary"]["pass"] == 1
    else:
        assert all(hint["move"] for hint in command("hint case.yaml --json")["cases"])


@pytest.mark.parametrize("block", list(blocks("sh")))
def test_a_command_runs(command, monkeypatch, block):
    monkeypatch.chdir(ROOT)
    for line in block.splitlines():
        faulty = "bubble_rule" in line
        assert command(line.removeprefix("physics-lab "), status=int(faulty))


@pytest.mark.parametrize("block", list(blocks("python")))
def test_python_runs(block):
    if "gymnasium" in block:
        pytest.importorskip("gymnasium")
    exec(block, {})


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
