import json
import os
import zipfile
from collections import Counter

import numpy as np
import pytest

from physics_lab import InputError
from physics_lab.kinds.boxes import weights
from physics_lab.work.learning import dataset, training
from physics_lab.work.learning.examples import Labeller
from physics_lab.work.sweeping.source import Source
from rules.stack import Block
from rules.stack.learned import learned
from rules.stack.learned.features import FEATURES


@pytest.fixture(scope="module")
def columns(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "columns.npz"
    labeller = Labeller(Source("stack", 1, ("column",)), balanced=True, samples=0)
    dataset.write(path, map(labeller, range(200)))
    return path


@pytest.mark.slow
def test_a_data_set_is_the_same_with_any_workers_and_in_either_format(lab, tmp_path):
    for name, jobs in (("a.jsonl", 1), ("b.jsonl", 2), ("c.npz", 2)):
        options = ["--cases", 8, "--samples", 10, "--balanced", "--jobs", jobs, "--json"]
        assert json.loads(lab("dataset", "-o", name, *options, status=0).stdout)["cases"] == 8

    assert (tmp_path / "a.jsonl").read_bytes() == (tmp_path / "b.jsonl").read_bytes()
    assert list(dataset.read(tmp_path / "a.jsonl")) == list(dataset.read(tmp_path / "c.npz"))
    lines = [json.loads(line) for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    assert set(Counter((line["family"], line["stands"]) for line in lines).values()) == {1}
    with np.load(tmp_path / "c.npz", allow_pickle=False) as arrays:
        assert arrays["collapse_probability"].tolist() == [x["collapse_probability"] for x in lines]


def test_a_columns_labels_are_those_worked_out_from_its_blocks():
    for example in map(Labeller(Source("stack", 2, ("column",)), samples=20), range(20)):
        blocks = [Block(**block) for block in example["blocks"]]
        depths = []
        for n in range(1, len(blocks)):
            masses = [block.mass for block in blocks[n:]]
            centre = np.average([b.centre_of_mass for b in blocks[n:]], axis=0, weights=masses)
            for block in blocks[n - 1 : n + 1]:
                depths += list(np.divide(block.size, 2) - abs(centre - block.position))[:2]
        if min(depths) < -0.2:
            assert (example["stands"], example["collapse_probability"]) == (False, 1)
        assert example["margin"] is None or example["margin"] <= min(depths) + 1e-5


@pytest.mark.slow
def test_trained_weights_become_the_rule(lab, write, columns):
    pytest.importorskip("sklearn")
    report = json.loads(lab("train", columns, "-o", "own.npz", "--epochs", 30, "--json").stdout)
    env = os.environ | {weights.VARIABLE: "own.npz"}

    done = lab(
        "sweep", "stack", "--rule=learned", "--family=column", "--cases=30", "--json", env=env
    )

    assert (report["examples"], report["held_out"]) == (180, 20)
    assert report["accuracy"] >= 0.85
    assert json.loads(done.stdout)["disagreements"] <= 3


def test_training_repeats_with_its_seed(columns):
    pytest.importorskip("sklearn")
    first, again, other = (training.train([columns], seed, 2).network for seed in (1, 1, 2))

    assert weights.digest(first) == weights.digest(again) != weights.digest(other)


def test_the_variable_chooses_the_weights(tmp_path, monkeypatch):
    np.savez(tmp_path / "never.npz", weights_0=np.zeros((FEATURES, 1)), biases_0=[-5.0])
    cube = [Block((1, 1, 1), (0, 0, 0.5))]

    assert learned(cube, network=weights.chosen_network()).stands
    monkeypatch.setenv(weights.VARIABLE, str(tmp_path / "never.npz"))
    assert not learned(cube, network=weights.chosen_network()).stands


@pytest.mark.parametrize(
    "arrays",
    [
        {"weights_0": np.array([print], object), "biases_0": [0]},
        {"weights_0": np.zeros((3, 1)), "biases_0": [0]},
        {"weights_0": np.full((FEATURES, 1), np.nan), "biases_0": [0]},
        {"other": [1]},
    ],
)
def test_bad_weights_are_refused_and_never_unpickled(tmp_path, monkeypatch, arrays):
    np.savez(tmp_path / "bad.npz", **arrays)
    monkeypatch.setenv(weights.VARIABLE, str(tmp_path / "bad.npz"))

    with pytest.raises(InputError, match=r"bad\.npz: is not"):
        weights.chosen_network()


@pytest.mark.parametrize("header", [b"{'descr': (", b"{'descr' 'a' 1}"])
def test_weights_with_a_damaged_header_are_refused(tmp_path, monkeypatch, header):
    with zipfile.ZipFile(path := tmp_path / "bad.npz", "w") as archive:
        archive.writestr("weights_0.npy", b"\x93NUMPY\1\0" + bytes([len(header), 0]) + header)
    monkeypatch.setenv(weights.VARIABLE, str(path))

    with pytest.raises(InputError, match=r"bad\.npz: is not an NPZ"):
        weights.chosen_network()


def test_learned_answers_only_when_it_is_named(lab):
    def rules(*options):
        done = lab("compare", "111/100/111", "--no-sim", "--json", *options, status=0)
        return json.loads(done.stdout)["cases"][0]["rules"]

    assert "learned" not in rules()
    assert rules("--rule", "learned")["learned"]["stands"] is False


CUBE = {"blocks": [{"size": [1, 1, 1], "position": [0, 0, 0.5]}], "stands": True}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("d.jsonl", json.dumps(CUBE) + "\n{", ":2: expected a JSON object"),
        ("d.jsonl", json.dumps(CUBE | {"stands": None}), ":1: expected a JSON object"),
        ("d.jsonl", json.dumps(CUBE), "needs 20 of each"),
        ("d.jsonl", json.dumps(CUBE | {"keys": {"tilt": 5}}), "depend on 'tilt'"),
        ("d.jsonl", json.dumps(CUBE | {"keys": {"deck": [5, 5]}}), "depend on 'deck'"),
        ("d.npz", "text", "is not an NPZ file"),
    ],
)
def test_a_bad_data_set_is_refused(write, name, text, words):
    pytest.importorskip("sklearn")
    with pytest.raises(InputError, match=words):
        training.train([write(name, text)])


@pytest.mark.parametrize(
    ("arguments", "words"), [("-o d.csv", ".jsonl or .npz"), ("bubble -o d.npz", "holds stacks")]
)
def test_bad_usage_is_refused(lab, arguments, words):
    assert words in lab("dataset", *arguments.split(), status=2).stderr


def test_a_family_whose_shapes_or_keys_a_data_set_would_lose_is_refused():
    with pytest.raises(InputError, match="only upright boxes"):
        Labeller(Source("stack", families=("mixed",))).check()
