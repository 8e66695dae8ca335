"""Write cases as scenario files."""

from collections.abc import Sequence
from typing import Any

from physics_lab.core.case import Case
from physics_lab.scenario import FORMAT
from physics_lab.scenario.files.yaml_writer import to_yaml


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
