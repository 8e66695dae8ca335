"""Turn plain data into a checked case."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from physics_lab.core.case import Case, plain_data, standard_key
from physics_lab.core.errors import FieldError, InputError, unknown
from physics_lab.core.plugins import installed_rules
from physics_lab.kinds.registry import kind_named, kind_names
from physics_lab.scenario.problems import first_problem


def validate(data: dict[str, Any], question: bool = True) -> Case:
    """Return the case for a mapping whose keys are in standard form, or raise FieldError."""
    if data.get("kind") in (None, ""):
        raise FieldError(f"the key 'kind' is missing. Add one of: {', '.join(kind_names())}.")
    try:
        kind = kind_named(str(data["kind"])[:100])
    except InputError as error:
        raise FieldError(str(error), "kind") from None
    try:
        case: Case = kind.case_type.model_validate(
            data | {"kind": kind.name}, context={"question": question}
        )
    except ValidationError as error:
        raise first_problem(error) from None
    if question:
        case.require_question()
    for rule in getattr(case.expect, "rules", None) or ():
        if rule not in kind.rules_by_name and ":" not in rule and rule not in installed_rules():
            hint = "A rule of your own is pinned as file.py:function."
            raise FieldError(
                f"{unknown('rule', rule, kind.rules_by_name)} {hint}", "expect", "rules", rule
            )
    return case


def make_case(kind: str, **keys: Any) -> Case:
    """Make a case from the keys of a scenario: `make_case("jenga", layers="111/100/111")`.

    NumPy's arrays and numbers may stand for lists and numbers.
    """
    return validate({"kind": kind, "name": kind} | plain_data(keys))


def with_keys(case: Case, keys: dict[str, Any]) -> Case:
    """Return a case with other values for some keys."""
    return make_case(**{"kind": case.kind} | case.as_data() | keys) if keys else case


def parse_keys(settings: Iterable[str] | None) -> dict[str, Any]:
    """Read each "key=value" of the command line, whose value is written as in a YAML file."""
    keys = {}
    for setting in settings or ():
        from physics_lab.scenario.files.yaml_reader import read_yaml

        key, _, value = setting.partition("=")
        value = re.sub(r"(?<=[{,])( *\w+):(?=\S)", r"\1: ", value)  # {a:1} spares a shell's quotes.
        documents = read_yaml(os.fsencode(value).decode(errors="replace"), Path("--set"))
        if len(documents) != 1:
            raise InputError(f"cannot read --set {setting}. Write KEY=VALUE, as in friction=0.2.")
        keys[standard_key(key)] = documents[0].data
    return keys
