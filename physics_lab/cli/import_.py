"""`physics-lab import`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from physics_lab.cli import options

FORMATS = ("bed-bpp", "csv", "frozen-bubble", "mesh", "mjcf", "packingsolver", "urdf")


def command(
    form: Annotated[
        str, typer.Argument(metavar="FORMAT", help=f"What the file is: {', '.join(FORMATS)}.")
    ],
    source: Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="OUT", help="The scenario file: YAML, or .json."),
    ],
    origin: Annotated[
        str | None,
        typer.Option(
            metavar="centre|corner|base|top", help="csv: what x, y and z are. [default: centre]"
        ),
    ] = None,
    up: Annotated[
        str | None,
        typer.Option(metavar="x|y|z", help="csv, mesh: the axis that points up. [default: z]"),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FIELD=HEADING,...", help="csv: columns, as in length=LX,height=depth."
        ),
    ] = None,
    split: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="csv: make a case for each of its values.")
    ] = None,
    decimal: Annotated[
        str | None,
        typer.Option(
            metavar="point|comma", help="csv: the decimal mark, if the file leaves doubt."
        ),
    ] = None,
    hidden: Annotated[
        str | None, typer.Option(metavar="include|skip", help="csv: a workbook's hidden rows.")
    ] = None,
    keep_overlaps: Annotated[
        bool,
        typer.Option("--keep-overlaps", help="csv: let boxes overlap, to edit them in `serve`."),
    ] = False,
    orders: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="bed-bpp: the order file, with each order's target."),
    ] = None,
    order: Annotated[
        list[str] | None,
        typer.Option("--order", metavar="ID", help="bed-bpp: take only this order. Repeatable."),
    ] = None,
    items: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="packingsolver: its items.csv, for the weights."),
    ] = None,
    bin_: Annotated[
        str | None,
        typer.Option("--bin", metavar="container|pallet", help="packingsolver: what a bin is."),
    ] = None,
    keyframe: Annotated[
        str | None,
        typer.Option(metavar="NAME|none", help="mjcf: take only this pose. [default: each]"),
    ] = None,
    bodies: Annotated[
        str | None,
        typer.Option(metavar="objects|parts|one", help="mesh: what a body is. [default: objects]"),
    ] = None,
    fixed: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="mesh: objects that never move, as in 'pier*'. Repeatable."
        ),
    ] = None,
    convex: Annotated[
        bool, typer.Option("--convex", help="mesh, urdf: take each surface as its convex hull.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="WHAT", help="mesh, mjcf, urdf: go on without what was asked about."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The file's encoding, such as cp1250 or shift_jis."),
    ] = None,
    keys: options.Keys = None,
    as_json: options.Json = False,
) -> None:
    """Turn a plan, spreadsheet, scene, mesh or level into cases."""
    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import RESULTS_FORMAT
    from physics_lab.kinds.registry import space_of
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.importers.formats import import_file
    from physics_lab.show.terminal import plain

    atomic.require_writable(output, filter(None, [source, items, orders]))
    imported = import_file(
        form,
        source,
        keys=parse_keys(keys or []),
        origin=origin,
        up=up,
        columns=columns or None,
        split=split,
        decimal=decimal,
        order=order or None,
        orders=orders,
        hidden=hidden,
        keep_overlaps=keep_overlaps,
        items=items,
        bin=bin_,
        keyframe=keyframe,
        bodies=bodies,
        fixed=fixed or None,
        convex=convex,
        ignore=ignore or None,
        encoding=encoding,
    )
    imported.save(output, source)

    count, unit = len(imported.cases), space_of(imported.cases[0].kind).unit
    lines = [
        f"Wrote {output} (cases: {count:,}, {unit}: {imported.parts:,}).",
        *imported.notes,
        f"Next: physics-lab run {shlex.quote(str(output))}",
    ]
    screen = Screen(as_json)
    screen.show(map(plain, lines))
    summary = {"output": str(output), "cases": count, unit: imported.parts, "notes": imported.notes}
    screen.document(lambda: {"format": RESULTS_FORMAT} | summary)
