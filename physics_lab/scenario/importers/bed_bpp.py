"""Packing plans of the BED-BPP benchmark: for each order, its placements in turn."""

import contextlib
import math
import re
import reprlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from physics_lab.core import limits
from physics_lab.core.case import standard_keys
from physics_lab.core.errors import FieldError, InputError
from physics_lab.kinds.stack.case import MAX_BLOCKS, StackCase
from physics_lab.scenario.files.document import Document, Steps
from physics_lab.scenario.files.json_reader import read_json
from physics_lab.scenario.files.json_stream import entries
from physics_lab.scenario.files.text import read_text
from physics_lab.scenario.importers.doubt import Doubt, Reading
from physics_lab.scenario.importers.imported import MAX_CASES, Imported, plain_name
from physics_lab.scenario.importers.pallets import outline, overhang_notes
from physics_lab.scenario.importers.stacks import (
    TOO_MANY_BOXES,
    centre_from_corner,
    names_a_turn,
    shape_problem,
    stack_case,
)

_TOLERANCE = 0.5  # Millimetres. Corners and sizes are whole, so faces meet exactly or not at all.

_READ_WHOLE = 2**20  # Bytes. Orders are picked from a larger file as it streams by.
_MOST_LISTED = 3

_MEASURES = ("length/mm", "width/mm", "height/mm", "weight/kg")

_FORM = '{"ORDER": [{"item": {...}, "flb_coordinates": [x, y, z], "orientation": 0}, ...]}'
_ORDER_FORM = '{"ORDER": {"properties": {"target": "euro-pallet", "rollcontainer" or "L,W,H"}}}'

# The benchmark gives a target only a length and a width, so each is an open deck.
_TARGETS: dict[str, tuple[str, list[float]]] = {
    "europallet": ("Every order is on a Euro pallet", [1200, 800]),
    "rollcontainer": ("Every order is on a roll container", [800, 700]),
}


def read_bed_bpp(
    path: Path,
    keys: Mapping[str, Any],
    encoding: str | None = None,
    order: Sequence[str] = (),
    orders: str | Path | None = None,
) -> Imported:
    """Return a stack for each ID in `order`, or for all, in millimetres and kilograms.

    `orders` is the benchmark's file of orders, which says what each is stacked on.
    """
    size = path.stat().st_size if path.is_file() else 0
    if size > (_READ_WHOLE if order else limits.FILE_BYTES):
        found = _picked(path, entries(path, encoding), order)
        document: Document = _Streamed(path, found, lambda _: 0)
    else:
        document = read_json(read_text(path, limits.FILE_BYTES, encoding), path)
        if not isinstance(document.data, dict) or not document.data:
            raise document.error(f"is not a packing plan. Expected {_FORM}.")
        found = _picked(path, document.data.items(), order) if order else document.data
    if len(found) > MAX_CASES:
        raise document.error(f"has over the limit of {MAX_CASES:,} orders. Pick some with --order.")
    decks = _decks(Path(orders), found) if orders else {}
    if not orders and not keys.keys() & {"deck", "container"}:
        _order(document, next(iter(found)), keys)  # A fault in the file comes first.
        cause = "a plan does not say what its orders stand on."
        remedy = "Give the benchmark's order file with --orders FILE, or one deck for all."
        readings = [Reading(words, {"keys": {"deck": deck}}) for words, deck in _TARGETS.values()]
        raise Doubt(f"{cause} {remedy}", readings, path)
    cases = [_order(document, n, {"deck": decks[n], **keys} if decks else keys) for n in found]
    counts = Counter(case.deck for case in cases if case.deck)
    on = ", ".join(f"{count:,} on {x:g} × {y:g}" for (x, y), count in counts.items())
    notes = ["Sizes: length along x and width along y, exchanged where the orientation is 1."]
    notes += [outline(cases), *[f"Decks: {on[:300]}."] * bool(on), *overhang_notes(cases)]
    return Imported(cases, notes)


def _decks(path: Path, wanted: Collection[str]) -> dict[str, list[float]]:
    """Return the size of each order's target. The whole benchmark is large, so it is streamed."""
    decks: dict[str, list[float]] = {}
    for order, data in entries(path, None):
        if order in wanted:
            try:
                about = standard_keys(data).get("properties") if isinstance(data, dict) else None
            except FieldError as error:
                raise InputError(f"order {order[:40]!r}: {error.cause}", path) from None
            target = about.get("target") if isinstance(about, dict) else None
            if not (deck := _deck(str(target))):
                cause = f"order {order[:40]!r} has no known target ({reprlib.repr(target)})."
                raise InputError(f"{cause} Expected {_ORDER_FORM}.", path)
            decks[order] = deck
            if len(decks) == len(wanted):
                return decks
    missing = next(order for order in wanted if order not in decks)
    remedy = "Give the file that the plan was made for, or pick orders with --order."
    raise InputError(f"has no order {missing[:40]!r}. {remedy}", path)


def _deck(target: str) -> list[float] | None:
    """A target is one of two names, or a size such as "1200,1000,2000"."""
    if (name := re.sub(r"[\W_]", "", target.lower())) in _TARGETS:
        return _TARGETS[name][1]
    sizes = [_number(part) or 0.0 for part in target.split(",")]
    return sizes[:2] if len(sizes) in (2, 3) and min(sizes) > 0 else None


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
    blocks = []
    for n, action in enumerate(actions):
        try:
            blocks.append(_block(action))
        except FieldError as error:
            raise document.error(error.cause, [order, n, *error.path]) from None

    def refuse(message: str, block: int | None) -> InputError:
        steps: Steps = [order] if block is None else [order, block]
        return document.error(f"order {order[:40]}: {message}", steps)

    return stack_case(f"order-{order}", {"tolerance": _TOLERANCE, "blocks": blocks, **keys}, refuse)


def _block(placement: object) -> dict[str, Any]:
    action = _fields(placement, ["item", "orientation", "flb_coordinates"])
    item = _fields(action["item"], _MEASURES, "item")
    name = plain_name(item.get("article") or item.get("id") or "")
    for path, fields in (((), action | {"orientation": 0}), (("item",), item)):
        for key, value in fields.items():
            title = key.partition("/")[0]
            if problem := shape_problem(title, value, names_a_turn(title)):
                raise FieldError(f"{name or 'an item'}: {problem}", *path, key)
    *size, mass = (_positive(item, key) for key in _MEASURES)
    if (orientation := _number(action["orientation"])) not in (0, 1):
        cause = f"orientation {reprlib.repr(action['orientation'])} cannot be modelled."
        remedy = "Write 0, or 1 to swap length and width."
        raise FieldError(f"{name or 'an item'}: {cause} {remedy}", "orientation")
    if orientation:
        size[:2] = size[1], size[0]
    corner = action["flb_coordinates"]
    numbers = [_number(value) for value in corner[:4]] if isinstance(corner, list) else []
    if len(numbers) != 3 or None in numbers:
        raise FieldError("flb_coordinates: expected three numbers, [x, y, z].", "flb_coordinates")
    position = centre_from_corner([value or 0.0 for value in numbers], size)
    return {"size": size, "position": position, "mass": mass} | ({"name": name} if name else {})


def _fields(data: object, needed: Sequence[str], *path: str) -> dict[str, Any]:
    """Return a JSON object, whose keys may be in any letter case."""
    if not isinstance(data, dict):
        raise FieldError(f"expected keys with values, as in {_FORM}.", *path)
    fields = standard_keys(data)
    if missing := [key for key in needed if key not in fields]:
        raise FieldError(f"the key {missing[0]!r} is missing. Add it.", *path)
    return fields


def _positive(item: Mapping[str, Any], key: str) -> float:
    if (number := _number(item[key]) or 0.0) <= 0:
        cause = f"expected a number above 0, not {reprlib.repr(item[key])}."
        raise FieldError(f"{key}: {cause}", "item", key)
    return number


def _number(value: object) -> float | None:
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with contextlib.suppress(ValueError, OverflowError):
            return number if math.isfinite(number := float(value)) else None
    return None
