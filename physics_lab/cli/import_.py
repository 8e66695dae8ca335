"""`physics-lab import`."""

import inspect
import shlex
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from physics_lab.cli import options
from physics_lab.scenario.importers.options import FORMATS, OPTIONS, flag


def command(
    form: Annotated[
        str, Argument(metavar="FORMAT", help=f"What the file is: {', '.join(FORMATS)}.")
    ],
    source: Annotated[Path, Argument(metavar="FILE", help="The file to read.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="OUT", help="The scenario file: YAML, or .json.")
    ],
    keys: options.Keys = None,
    as_json: options.Json = False,
    **given: Any,
) -> None:
    """Turn a plan, spreadsheet, scene, mesh or level into cases."""
    from physics_lab.cli.screen import Screen
    from physics_lab.kinds.registry import space_of
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.importers.formats import import_file

    atomic.require_outputs([output], [source, given["items"], given["orders"]])
    imported = import_file(form, source, keys=parse_keys(keys), **given)
    imported.save(output, source)

    count, unit = len(imported.cases), space_of(imported.cases[0].kind).unit
    screen = Screen(as_json)
    screen.say(f"Wrote {output} (cases: {count:,}, {unit}: {imported.parts:,}).", *imported.notes)
    screen.say(f"Next: physics-lab run {shlex.quote(str(output))}")
    summary = {"output": str(output), "cases": count, unit: imported.parts, "notes": imported.notes}
    screen.document(lambda: summary)


def _parameter(name: str) -> inspect.Parameter:
    formats, takes, meaning, kind = OPTIONS[name]
    metavar = takes if isinstance(takes, str) else "|".join(takes)
    option = Option(flag(name), metavar=metavar or None, help=f"{', '.join(formats)}: {meaning}")
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


# Typer reads a command's options from its signature, where those of the formats replace `given`.
*_own, _ = inspect.signature(command).parameters.values()
vars(command)["__signature__"] = inspect.Signature([*_own, *map(_parameter, OPTIONS)])
