"""`physics-lab import`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from physics_lab.cli import options
from physics_lab.core.errors import InputError, unknown

FORMATS = ("bed-bpp", "csv", "frozen-bubble", "mjcf")
MARKS: tuple[Literal["point", "comma"], ...] = ("point", "comma")

T = TypeVar("T", bound=str)


def command(
    form: Annotated[str, typer.Argument(metavar="|".join(FORMATS), help="What the file is.")],
    source: Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")],
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="OUT", help="The scenario file: YAML, or .json."),
    ],
    origin: Annotated[
        str | None,
        typer.Option(metavar="centre|corner", help="CSV: what x, y and z are. [default: centre]"),
    ] = None,
    decimal: Annotated[
        str | None,
        typer.Option(
            metavar="point|comma", help="CSV: the decimal mark, if the file leaves doubt."
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The file's encoding, such as cp1250 or shift_jis."),
    ] = None,
    keys: options.Keys = None,
    as_json: options.Json = False,
) -> None:
    """Turn a packing plan, a spreadsheet, a MuJoCo scene or a level file into scenarios."""
    from physics_lab.cli.screen import Screen
    from physics_lab.core.versions import RESULTS_FORMAT
    from physics_lab.kinds.registry import space_of
    from physics_lab.scenario.cases import parse_keys
    from physics_lab.scenario.files import atomic
    from physics_lab.scenario.importers import bed_bpp, frozen_bubble, spreadsheet
    from physics_lab.show.terminal import plain

    form = _choice("format", form, FORMATS)
    if form != "csv" and (origin or decimal):
        raise InputError(f"--origin and --decimal are for csv. Leave them out for {form}.")
    settings = parse_keys(keys or [])
    if fixed := settings.keys() & {"kind", "blocks", "board"}:
        raise InputError(f"{min(fixed)!r} comes from the file, and cannot be set. Leave it out.")
    atomic.require_writable(output, [source])
    if form == "csv":
        imported = spreadsheet.read_csv(
            source,
            settings,
            _choice("origin", origin or "centre", ("centre", "corner")),
            None if decimal is None else _choice("decimal mark", decimal, MARKS),
            encoding,
        )
    elif form == "bed-bpp":
        imported = bed_bpp.read_bed_bpp(source, settings, encoding)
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
