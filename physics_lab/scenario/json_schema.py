"""The JSON Schema of a scenario file, for editors."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from physics_lab.kinds.registry import kind_named, kind_names
from physics_lab.scenario import FORMAT

# Pydantic leaves a bound under its own name where a validator comes between it and the number.
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}


def json_schema() -> dict[str, Any]:
    models = {name: kind_named(name).case_type for name in kind_names()}
    references, schema = models_json_schema([(model, "validation") for model in models.values()])
    definitions = json.loads(json.dumps(schema["$defs"]), object_hook=_with_standard_bounds)
    listed = {"type": "array", "minItems": 1, "items": {"$ref": "#/$defs/AnyCase"}}
    common = {"format": {"const": FORMAT}, "$schema": {"type": "string"}, "cases": listed}
    by_kind, alone = [], []
    for name, model in models.items():
        reference = references[model, "validation"]
        definition = definitions[reference["$ref"].rpartition("/")[2]]
        definition["properties"] |= common
        # A listed case may take any key from the defaults, so only a lone case must be complete.
        required = definition.pop("required", [])
        is_kind = {"properties": {"kind": {"const": name}}, "required": ["kind"]}
        by_kind.append({"if": is_kind, "then": reference})
        inherits = {"if": {"required": ["kind"]}, "else": reference}
        alone.append(
            {
                "if": is_kind,
                "then": {
                    "if": {"required": ["cases"]},
                    "then": {"properties": {"cases": {"items": inherits}}},
                    "else": {"required": required},
                },
            }
        )
    definitions["AnyCase"] = {
        "type": "object",
        "properties": {"kind": {"enum": list(models)}} | common,
        "allOf": by_kind,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "physics-lab scenario",
        "allOf": [{"$ref": "#/$defs/AnyCase"}, *alone],
        "anyOf": [{"required": ["kind"]}, {"required": ["cases"]}],
        "$defs": definitions,
    }


def _with_standard_bounds(schema: dict[str, Any]) -> dict[str, Any]:
    for key in [key for key in _BOUNDS if isinstance(schema.get(key), int | float)]:
        schema[_BOUNDS[key]] = schema.pop(key)
    return schema
