"""Files written by a release must open, whole, in every later one.

`format-1` is from the first release, `format-1-extended` has the keys that came after it, and
`0.2.0` is from that release. In each, `cases.yaml` was typed, and `run.json` and `run.jsonl` are
its results. `written/` has recordings, levels, imports and counterexamples. Add files, and never
edit one.
"""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from ruamel.yaml import YAML

import physics_lab
from physics_lab.core.answer import NOT_COMPARED
from physics_lab.kinds.boxes import weights
from physics_lab.scenario.loader import locate
from physics_lab.show.baseline import Baseline
from physics_lab.work import journal
from physics_lab.work.grading.entries import entries
from physics_lab.work.learning import dataset
from rules.stack.learned import learned

HERE = Path(__file__).parent


def each(*patterns):
    paths = sorted(path for pattern in patterns for path in HERE.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[str(p.relative_to(HERE)) for p in paths])


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def fields(data, prefix=""):
    inner = (fields(value, f"{prefix}{key}.") for key, value in data.items() if type(value) is dict)
    return {prefix + key for key in data}.union(*inner)


def as_then(now, then):
    """Leave out of `now` the keys that `then` does not have, at any depth."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


@pytest.fixture
def resumable(path, tmp_path, monkeypatch):
    """A copy of the journal, in an environment that has the versions that wrote it."""
    monkeypatch.setattr(journal, "_release", lambda _: {"versions": lines(path)[0]["versions"]})
    return Path(shutil.copy(path, tmp_path))


@each("*/cases.yaml")
def test_scenarios_pass_and_results_serve_as_a_baseline(path):
    earlier = json.loads(path.with_name("run.json").read_text())["cases"]
    results = physics_lab.run(physics_lab.load(path), jobs=1)

    assert [result.status for result in results] == ["pass"] * len(earlier)
    for name in ("run.json", "run.jsonl"):
        since = Baseline(path.with_name(name)).compare(results)
        assert (since["changed"], since["added"], since["removed"]) == ([], [], [])
    for then, now in zip(earlier, results, strict=True):
        assert fields(then) <= fields(now.to_json())


def test_results_of_two_engines_serve_as_a_baseline():
    pinned = [case for case in physics_lab.load(HERE / "0.2.0/cases.yaml") if case.name == "pinned"]
    since = Baseline(HERE / "0.2.0/two-engines.json").compare(physics_lab.run(pinned, jobs=1))

    assert (since["changed"], since["added"], since["removed"]) == ([], [], [])


@each("*/run.jsonl")
def test_a_run_resumes_with_every_field(path, resumable):
    results = physics_lab.run(physics_lab.load(path.with_name("cases.yaml")), results=resumable)

    assert resumable.read_bytes() == path.read_bytes()
    for then, now in zip(lines(path)[1:], results, strict=True):
        for answer in then["rules"].values():  # An answer that was not compared no longer agrees.
            answer["agrees"] = None if answer["comparison"] in NOT_COMPARED else answer["agrees"]
        assert as_then({"key": then["key"]} | now.to_json(), then) == then


@each("format-1/run.jsonl")
def test_a_run_of_other_versions_is_kept_whole_and_judged_again(path, tmp_path, caplog):
    stale = tmp_path / "run.jsonl"
    stale.write_text(
        text := path.read_text().replace('"0.1.0"', '"0.0.9"').replace('"pass"', '"fail"')
    )
    results = physics_lab.run(physics_lab.load(path.with_name("cases.yaml")), results=stale, jobs=1)

    assert {result.status for result in results} == {"pass"}
    assert [record["status"] for record in lines(stale)[1:]] == ["pass"] * len(results)
    assert (tmp_path / "run-earlier-1.jsonl").read_text() == text
    assert "every case is judged again" in caplog.text


@each("*/sweep*.jsonl")
def test_a_sweep_resumes_with_its_counterexamples(path, resumable):
    header, *records = lines(path)
    tried = [record["comparison"] for record in records if "index" in record]
    shrunk = [record["to"]["case"] for record in records if "shrunk" in record]
    given = {key: header[key] for key in ("keys", "grounded")}
    given["like"] = header.get("like") and path.with_name("like.yaml")
    found = physics_lab.sweep(
        header["kind"], *header["rules"], cases=len(tried), results=resumable, jobs=1, **given
    )

    assert (found.cases, found.disagreements) == (len(tried), len(tried) - tried.count("agrees"))
    assert bool(found.counterexamples) == bool(shrunk)
    assert all(kept.case.as_data() in shrunk for kept in found.counterexamples)
    assert resumable.read_bytes() == path.read_bytes()


@each("*/written/*", "*/level.yaml")
def test_a_written_scenario_loads_with_every_key(path):
    defaults = YAML(typ="safe").load(path)
    del defaults["format"]
    written = [defaults | case for case in defaults.pop("cases", [{}])]

    assert [case.as_data() for case in physics_lab.load(path)] == written


@pytest.mark.slow
@each("*/written")
def test_written_scenarios_get_the_answers_that_they_expect(path):
    results = physics_lab.run(physics_lab.load(path), simulate=False, jobs=1)

    falling = {"format-1-extended": ["two-bins bin 1"], "0.2.0": ["pallet"]}  # Imported plans.
    failed = [result.name for result in results if result.status != "pass"]
    assert failed == falling.get(path.parent.name, [])


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("format-1/level.yaml", ("level-02", 20, 20)),
        ("format-1-extended/written/level-01-easy.yaml", ("level-01", 33, 21)),
    ],
)
def test_a_level_has_the_moves_and_the_solution_that_its_comment_gives(name, level):
    (entry,) = entries(locate([HERE / name]))

    assert (entry.name, entry.moves, entry.recorded) == level


@each("*/data.jsonl", "*/data.npz")
def test_a_data_set_gives_every_block_verdict_and_key(path):
    examples = lines(path.with_suffix(".jsonl"))  # The two files hold the same ones.

    for (blocks, stands, keys), then in zip(dataset.read(path), examples, strict=True):
        now = json.loads(json.dumps([vars(block) for block in blocks]))
        assert as_then(now, then["blocks"]) == then["blocks"]
        assert (stands, keys) == (then["stands"], then["keys"])


def test_weights_give_the_probabilities_that_they_gave(monkeypatch):
    monkeypatch.setenv(weights.VARIABLE, str(HERE / "format-1/weights.npz"))
    stacks = [blocks for blocks, *_ in dataset.read(HERE / "format-1/data.jsonl")]
    guesses = [learned(blocks, network=weights.chosen_network()) for blocks in stacks]

    first_release = [1.48844716e-06, 0.998520588, 0.979731499, 0.998262512]
    np.testing.assert_allclose([guess.probability for guess in guesses], first_release, rtol=1e-6)
