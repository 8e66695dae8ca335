import json
import os
import subprocess
import sys
from importlib import metadata, util

import pytest

from benchmarks.judging import judgement
from physics_lab import load

TOWER = "{kind: jenga, layers: ['010', '111'], expect: {stands: true}}"

needs_mujoco = pytest.mark.skipif(not util.find_spec("mujoco"), reason="needs the extra `mujoco`")


@needs_mujoco
def test_both_engines_answer_and_the_results_name_its_version(lab, write, tmp_path):
    write("t.yaml", TOWER)
    engines = ("--engine", "mujoco", "--engine", "bullet")

    done = lab("run", "t.yaml", *engines, "--json", "--results", "kept.jsonl", status=0)

    document = json.loads(done.stdout)
    seen = [(each["engine"], each["stands"]) for each in document["cases"][0]["simulations"]]
    header = json.loads((tmp_path / "kept.jsonl").read_text().splitlines()[0])
    assert seen == [("mujoco", True), ("bullet", True)]
    assert document["versions"]["mujoco"] == metadata.version("mujoco")
    assert header["versions"] == document["versions"]
    assert sorted(os.listdir(tmp_path)) == ["kept.jsonl", "t.yaml"]


@needs_mujoco
def test_it_pulls_a_block_too(write):
    (case,) = load(write("t.yaml", "{kind: jenga, layers: 3, pull: [0, 1]}"))

    assert judgement(case, engines=("mujoco",)).simulations["mujoco"].pull_force > 0


@pytest.mark.parametrize("arguments", ["run t.yaml --engine mujoco", "import mjcf t.yaml -o out"])
def test_without_the_extra_it_says_how_to_install_it(write, tmp_path, arguments):
    write("t.yaml", TOWER)
    script = "import sys; sys.modules['mujoco'] = None; from physics_lab.cli import main; main()"

    done = subprocess.run(
        [sys.executable, "-c", script, *arguments.split()], cwd=tmp_path, capture_output=True
    )

    assert (done.returncode, b'pip install ".[mujoco]"' in done.stderr) == (2, True)
