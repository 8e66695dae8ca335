"""Write cases as scenario files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from physics_lab.core import limits
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.scenario import FORMAT
from physics_lab.scenario.files import atomic
from physics_lab.scenario.files.json_reader import too_many_values
from physics_lab.scenario.files.yaml_writer import to_yaml

_YAML_BLOCKS = 25_000  # More would pass the limit on a YAML file, after a long wait.


def save(path: Path, cases: Sequence[Case], comment: str) -> None:
    """Write JSON if the name ends in .json, and otherwise YAML. Either will load again."""
    if path.suffix.lower() == ".json":
        text = json.dumps(scenario_data(cases)) + "\n"
        if len(text) > limits.FILE_BYTES or too_many_values(text):
            raise InputError("would be over the limit on a file. Write fewer cases to it.", path)
    else:
        blocks = sum(len(getattr(case, "blocks", ())) for case in cases)
        if blocks > _YAML_BLOCKS or len(text := scenario_text(cases, comment)) > limits.YAML_BYTES:
            raise InputError("would be over the limit on YAML. End its name in .json.", path)
    atomic.write(path, text)


def scenario_data(cases: Sequence[Case]) -> dict[str, Any]:
    """Return what a file with these cases holds."""
    data = [_in_reading_order(case) for case in cases]
    return {"format": FORMAT} | (data[0] if len(data) == 1 else {"cases": data})


def scenario_text(cases: Sequence[Case], comment: str = "") -> str:
    """Return the text of a YAML file with these cases."""
    return to_yaml(scenario_data(cases), comment)


def _in_reading_order(case: Case) -> dict[str, Any]:
    data = {"kind": case.kind} | case.as_data()
    if "expect" in data:
        data["expect"] = data.pop("expect")
    return data
