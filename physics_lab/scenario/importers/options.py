"""The formats and their options, for both `import` and `import_file`. It is quick to import."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

# Each is read by `read_FORMAT` in its module, which is imported only when it is needed.
FORMATS = {
    "bed-bpp": "bed_bpp",
    "csv": "spreadsheet",
    "frozen-bubble": "frozen_bubble",
    "mesh": "mesh",
    "mjcf": "mjcf",
    "packingsolver": "packingsolver",
    "urdf": "urdf",
}

IGNORABLE = ("cone", "friction", "rolling", "velocity", "joints", "holes", "inertial")


class Option(NamedTuple):
    formats: Sequence[str]
    takes: str | tuple[str, ...]  # A name for its value, or the choices.
    meaning: str
    type: Any = str


OPTIONS = {
    "origin": Option(
        ["csv"], ("centre", "corner", "base", "top"), "what x, y and z are. [default: centre]"
    ),
    "up": Option(["csv", "mesh"], ("x", "y", "z"), "the axis that points up. [default: z]"),
    "columns": Option(
        ["csv"], "FIELD=HEADING,...", "columns, as in length=LX,height=depth.", list[str]
    ),
    "split": Option(["csv"], "COLUMN", "make a case for each of its values."),
    "decimal": Option(["csv"], ("point", "comma"), "the decimal mark, if the file leaves doubt."),
    "hidden": Option(["csv"], ("include", "skip"), "a workbook's hidden rows."),
    "keep_overlaps": Option(["csv"], "", "let boxes overlap, to edit them in `serve`.", bool),
    "orders": Option(["bed-bpp"], "FILE", "the order file, with each order's target.", Path),
    "order": Option(["bed-bpp"], "ID", "take only this order. Repeatable.", list[str]),
    "items": Option(["packingsolver"], "FILE", "its items.csv, for the weights.", Path),
    "bin": Option(["csv", "packingsolver"], ("container", "pallet"), "what a solver's bin is."),
    "keyframe": Option(["mjcf"], "NAME|none", "take only this pose. [default: each]"),
    "bodies": Option(["mesh"], ("objects", "parts", "one"), "what a body is. [default: objects]"),
    "fixed": Option(
        ["mesh"], "NAME", "objects that never move, as in 'pier*'. Repeatable.", list[str]
    ),
    "convex": Option(["mesh", "urdf"], "", "take each surface as its convex hull.", bool),
    "ignore": Option(
        ["mesh", "mjcf", "urdf"], "WHAT", "go on without what was asked about.", list[str]
    ),
    "encoding": Option(
        [name for name in FORMATS if name != "mesh"], "NAME", "such as cp1250 or shift_jis."
    ),
}


def flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"
