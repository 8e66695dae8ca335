"""`physics-lab import`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from physics_lab.cli import options
from physics_lab.core.errors import InputError, unknown

FORMATS = ("bed-bpp", "csv", "frozen-bubble", "mjcf", "packingsolver")
MARKS: tuple[Literal["point", "comma"], ...] = ("point", "comma")

T = TypeVar("T", bound=str)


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
        typer.Option(metavar="centre|corner", help="csv: what x, y and z are. [default: centre]"),
    ] = None,
    up: Annotated[
        str | None, typer.Option(metavar="x|y|z", help="csv: the axis that points up. [default: z]")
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
    orders: Annotated[
        list[str] | None,
        typer.Option("--order", metavar="ID", help="bed-bpp: take only this order. Repeatable."),
    ] = None,
    items: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="packingsolver: its items.csv, for the weights."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The file's encoding, such as cp1250 or shift_jis."),
    ] = None,
    keys: options.Keys = None,
    as_json: options.Json = False,
) -> None:
    """Turn a plan, spreadsheet, scene or level into cases."""
    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import RESULTS_FORMAT
    from physics_lab.kinds.registry import space_of
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.importers import bed_bpp, frozen_bubble, packingsolver, spreadsheet
    from physics_lab.scenario.importers.columns import AXES, Choice
    from physics_lab.show.terminal import plain

    form = _choice("format", form, FORMATS)
    if form == "packingsolver" and origin == "corner":
        origin = None  # Its coordinates are corners in any case.
    for owner, given in (
        (
            "csv",
            {"origin": origin, "up": up, "columns": columns, "split": split, "decimal": decimal},
        ),
        ("bed-bpp", {"order": orders}),
        ("packingsolver", {"items": items}),
    ):
        if form != owner and any(given.values()):
            flags = ", ".join(f"--{name}" for name, value in given.items() if value)
            raise InputError(f"these options are for {owner}: {flags}. Leave them out for {form}.")
    settings = parse_keys(keys or [])
    if fixed := settings.keys() & {"kind", "blocks", "board"}:
        raise InputError(f"{min(fixed)!r} comes from the file, and cannot be set. Leave it out.")
    atomic.require_writable(output, [source, items or source])
    if form == "csv":
        imported = spreadsheet.read_csv(
            source,
            settings,
            origin=None if origin is None else _choice("origin", origin, ("centre", "corner")),
            up=_choice("axis", up or "z", AXES),
            columns=Choice.parse(columns or ()),
            split=split,
            decimal=None if decimal is None else _choice("decimal mark", decimal, MARKS),
            encoding=encoding,
        )
    elif form == "bed-bpp":
        imported = bed_bpp.read_bed_bpp(source, settings, encoding, orders or ())
    elif form == "packingsolver":
        imported = packingsolver.read_packingsolver(source, settings, encoding, items)
    elif form == "mjcf":
        from physics_lab.scenario.importers.mjcf import read_mjcf

        imported = read_mjcf(source, settings, encoding)
    else:
        imported = frozen_bubble.read_frozen_bubble(source, settings, encoding)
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


def _choice(what: str, typed: str, choices: tuple[T, ...]) -> T:
    word = typed.strip().lower().replace("_", "-").replace("center", "centre")
    if word not in choices:
        raise InputError(unknown(what, typed, choices))
    return choices[choices.index(word)]
