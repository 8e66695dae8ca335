"""Files written by a release must open, whole, in every later one."""

import json
import shutil
from pathlib import Path

import pytest

import physics_lab
from physics_lab.core.versions import versions
from physics_lab.show.baseline import Baseline

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))

pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_scenarios_pass_and_results_serve_as_a_baseline(folder):
    results = physics_lab.run(physics_lab.load(folder / "cases.yaml"))
    assert [result.status for result in results] == ["pass"] * 5
    for name in ("run.json", "run.jsonl"):
        since = Baseline(folder / name).compare(results)
        assert (since["changed"], since["added"], since["removed"]) == ([], [], [])
    for then, now in zip(
        json.loads((folder / "run.json").read_text())["cases"], results, strict=True
    ):
        assert fields(then) <= fields(now.to_json())


def fields(data, prefix=""):
    inner = (fields(value, f"{prefix}{key}.") for key, value in data.items() if type(value) is dict)
    return {prefix + key for key in data}.union(*inner)


def test_a_sweep_resumes(folder, tmp_path, monkeypatch):
    journal = Path(shutil.copy(folder / "sweep.jsonl", tmp_path))
    for name, version in json.loads(journal.read_text().splitlines()[0])["versions"].items():
        monkeypatch.setitem(versions(), name, version)
    found = physics_lab.sweep("stack", "area", cases=3, results=journal)
    assert (found.cases, found.disagreements) == (3, 2)
    assert journal.read_bytes() == (folder / "sweep.jsonl").read_bytes()
