"""`physics-lab schema`."""

import json

from physics_lab.cli import options


def command(as_json: options.Json = False) -> None:
    """Print the JSON Schema of scenario files, for editors."""
    from physics_lab.scenario.json_schema import json_schema

    print(json.dumps(json_schema(), indent=None if as_json else 2))
