"""`physics-lab export`."""

from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options
from physics_lab.core.errors import InputError


def command(
    form: Annotated[str, typer.Argument(metavar="FORMAT", help="What to write: csv.")],
    source: Annotated[Path, typer.Argument(metavar="FILE", help="A scenario file of stacks.")],
    output: options.Output,
    keyword: options.Keyword = "",
    as_json: options.Json = False,
) -> None:
    """Write stacks of upright boxes as a sheet, one box to a row."""
    from physics_lab.cli.screen import Screen
    from physics_lab.core.case import chosen
    from physics_lab.scenario.export import csv_text
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.loader import locate

    chosen("format", form, ["csv"])
    if output.suffix.lower() in (".xlsx", ".xls", ".ods", ".yaml", ".json"):
        raise InputError("would hold CSV under another format's name. End it in .csv.", output)
    located = locate([source], keyword, question=False)
    atomic.require_outputs([output], {found.path for found in located})
    atomic.write(output, csv_text([found.case for found in located]))
    boxes = sum(len(getattr(found.case, "blocks", ())) for found in located)
    screen = Screen(as_json)
    screen.say(f"Wrote {output} (cases: {len(located):,}, blocks: {boxes:,}).")
    summary = {"output": str(output), "cases": len(located), "blocks": boxes}
    screen.document(lambda: summary)
