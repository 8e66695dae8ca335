"""Packing plans of the BED-BPP benchmark: for each order, its placements in turn."""

import contextlib
import math
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from physics_lab.core import limits
from physics_lab.core.case import standard_key
from physics_lab.core.errors import InputError
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.files.document import Document, Steps
from physics_lab.scenario.files.json_reader import read_json
from physics_lab.scenario.files.json_stream import entries
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.importers.imported import MAX_CASES, Imported, plain_name
from physics_lab.scenario.importers.pallets import overhang_notes
from physics_lab.scenario.importers.stacks import (
    TOO_MANY_BOXES,
    centre_from_corner,
    shape_problem,
    stack_case,
)

_TOLERANCE = 0.5  # Millimetres. Corners and sizes are whole, so faces meet exactly or not at all.

_READ_WHOLE = 2**20  # Bytes. Orders are picked from a larger file as it streams by.
_MOST_LISTED = 3

_FORM = '{"ORDER": [{"item": {...}, "flb_coordinates": [x, y, z], "orientation": 0}, ...]}'


def read_bed_bpp(
    path: Path, keys: Mapping[str, Any], encoding: str | None = None, order: Sequence[str] = ()
) -> Imported:
    """Return a stack for each ID in `order`, or for all, in millimetres and kilograms."""
    orders = order
    size = path.stat().st_size if path.is_file() else 0
    if size > (_READ_WHOLE if orders else limits.FILE_BYTES):
        found = _picked(path, entries(path, encoding), orders)
        document: Document = _Streamed(path, found, lambda _: 0)
    else:
        document = read_json(read_text(path, limits.FILE_BYTES, encoding), path)
        if not isinstance(document.data, dict) or not document.data:
            raise document.error(f"is not a packing plan. Expected {_FORM}.")
        found = _picked(path, document.data.items(), orders) if orders else document.data
    if len(found) > MAX_CASES:
        raise document.error(f"has over the limit of {MAX_CASES:,} orders. Pick some with --order.")
    cases = [_order(document, order, keys) for order in found]
    return Imported([*cases], overhang_notes(cases, 1, on_euro=True))


def _picked(path: Path, plan: Iterable[tuple[str, Any]], orders: Sequence[str]) -> dict[str, Any]:
    """Read no farther than to the last of the orders, and keep no others."""
    wanted = dict.fromkeys(order.strip() for order in orders)
    found: dict[str, Any] = {}
    first: list[str] = []
    for order, actions in plan:
        if len(first) < _MOST_LISTED:
            first.append(plain_name(order)[:40])
        elif not wanted:
            break
        if order in wanted:
            found[order] = actions
            if len(found) == len(wanted):
                return {order: found[order] for order in wanted}
    if not first:
        raise InputError(f"is not a packing plan. Expected {_FORM}.", path)
    missing = [order for order in wanted if order not in found]
    cause = f"has no order {missing[0][:40]!r}." if missing else "is too large to import whole."
    raise InputError(f"{cause} Pick with --order ID. The first are {', '.join(first)}.", path)


class _Streamed(Document):
    """Its lines were not counted, so a message names the order and the placement."""

    def error(self, message: str, steps: Steps = ()) -> InputError:
        place = f"placement {int(steps[1]) + 1} of order {steps[0]}: " if steps[1:] else ""
        return InputError(place + message, self.path)


def _order(document: Document, order: str, keys: Mapping[str, Any]) -> StackCase:
    actions = document.data[order]
    if not isinstance(actions, list) or not actions:
        cause = f"order {order[:40]!r} has no list of placements."
        raise document.error(f"{cause} Expected {_FORM}.", [order])
    if len(actions) > MAX_BLOCKS:
        raise document.error(f"order {order[:40]!r} {TOO_MANY_BOXES}", [order])
    blocks = [_block(_Fields(document, (order, n), action)) for n, action in enumerate(actions)]

    def refuse(message: str, block: int | None) -> InputError:
        steps: Steps = [order] if block is None else [order, block]
        return document.error(f"order {order[:40]}: {message}", steps)

    name = plain_name(f"order-{order}")
    return stack_case({"name": name, "tolerance": _TOLERANCE, "blocks": blocks}, keys, refuse)


def _block(action: "_Fields") -> dict[str, Any]:
    item = _Fields(action.document, action.steps_to("item"), action.get("item"))
    name = plain_name(item.values.get("article") or item.values.get("id") or "")
    for fields, known in ((action, "orientation"), (item, "")):
        for key, value in fields.values.items():
            if key != known and (problem := shape_problem(key.partition("/")[0], value)):
                raise fields.error(key, f"{name or 'an item'}: {problem}")
    size = [item.number(f"{side}/mm") for side in ("length", "width", "height")]
    orientation = _number(action.get("orientation"))
    if orientation not in (0, 1):
        cause = f"orientation {reprlib.repr(action.get('orientation'))} cannot be modelled."
        remedy = "Write 0, or 1 to swap length and width."
        raise action.error("orientation", f"{name or 'an item'}: {cause} {remedy}")
    if orientation:
        size[:2] = size[1], size[0]
    corner = action.get("flb_coordinates")
    numbers = [_number(value) for value in corner[:4]] if isinstance(corner, list) else []
    if len(numbers) != 3 or None in numbers:
        raise action.error("flb_coordinates", "flb_coordinates: expected three numbers, [x, y, z].")
    position = centre_from_corner([value or 0.0 for value in numbers], size)
    block = {"size": size, "position": position, "mass": item.number("weight/kg")}
    return block | ({"name": name} if name else {})


class _Fields:
    """A JSON object, whose keys may be in any letter case."""

    def __init__(self, document: Document, steps: Steps, data: object) -> None:
        if not isinstance(data, dict):
            raise document.error(f"expected keys with values, as in {_FORM}.", steps)
        self.document, self._steps = document, steps
        self._typed = {standard_key(key): key for key in data}
        if len(self._typed) < len(data):
            raise document.error("a key is there twice, spelt two ways. Keep one.", steps)
        self.values = {key: data[typed] for key, typed in self._typed.items()}

    def get(self, key: str) -> Any:
        if key not in self.values:
            raise self.error(key, f"the key {key!r} is missing. Add it.")
        return self.values[key]

    def number(self, key: str) -> float:
        number = _number(self.get(key))
        if number is None or number <= 0:
            raise self.error(
                key, f"{key}: expected a number above 0, not {reprlib.repr(self.get(key))}."
            )
        return number

    def steps_to(self, key: str) -> Steps:
        return [*self._steps, self._typed.get(key, key)]

    def error(self, key: str, message: str) -> InputError:
        return self.document.error(message, self.steps_to(key))


def _number(value: object) -> float | None:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with contextlib.suppress(ValueError, OverflowError):
            return number if math.isfinite(number := float(value)) else None
    return None
