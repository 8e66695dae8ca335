import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from referencing.jsonschema import DRAFT202012
from ruamel.yaml import YAML

from physics_lab.scenario.json_schema import json_schema

SCENARIOS = Path(__file__).resolve().parents[3] / "scenarios"


@pytest.fixture(scope="module")
def validator():
    return Draft202012Validator(json_schema())


def test_the_command_prints_a_valid_schema(lab):
    schema = json.loads(lab("schema", status=0).stdout)
    Draft202012Validator.check_schema(schema)
    assert schema == json_schema()


@pytest.mark.parametrize("path", sorted(SCENARIOS.rglob("*.yaml")), ids=lambda path: path.name)
def test_an_editor_finds_no_fault_in_our_scenarios(validator, path):
    for document in YAML(typ="safe").load_all(path):
        assert [error.message for error in validator.iter_errors(document)] == []


@pytest.mark.parametrize(
    "data",
    [
        {"kind": "jenga", "layres": 3},
        {"kind": "jenga"},
        {"kind": "tetris"},
        {"layers": 3},
        {"kind": "jenga", "cases": [{"layers": 3, "friction": "high"}]},
        {"cases": [{"kind": "stack", "blocks": [{"size": [1, 1, 1]}]}]},
        {"kind": "stack", "blocks": [{"size": [1, 0, 1], "position": [0, 0, 0]}]},
    ],
)
def test_an_editor_finds_these_faults(validator, data):
    assert not validator.is_valid(data)


@pytest.mark.parametrize(
    "keys", [{"rows": 0}, {"rows": 65}, {"contact": 1.6}, {"row_height": 28}, {"win_rate": -1}]
)
def test_an_editor_checks_bounds(validator, keys):
    assert validator.is_valid({"kind": "bubble", "board": ["R"], "rows": 64, "row_height": "7/8"})
    assert not validator.is_valid({"kind": "bubble", "board": ["R"]} | keys)


def test_the_schema_has_only_keywords_that_editors_know():
    notes = {"title", "description", "default", "$defs", "$schema", "then", "else"}

    def keywords(schema):
        yield from schema if isinstance(schema, dict) else ()
        for part in DRAFT202012.subresources_of(schema):
            yield from keywords(part)

    assert set(keywords(json_schema())) - notes - set(Draft202012Validator.VALIDATORS) == set()
