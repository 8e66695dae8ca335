"""What can be taken from a stack, in words and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from physics_lab.core.answer import Json
from physics_lab.core.phrases import listed, number
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.clearing import Clearing, Removal
from physics_lab.show.text import printable
from physics_lab.work.workers import Broken

_MOST_LISTED = 8  # Bodies, unless all are asked for.


def clearing_json(case: StackCase, found: Clearing | Broken) -> Json:
    entry: Json = {"name": case.name, "kind": case.kind}
    if isinstance(found, Broken):
        return entry | {"error": found.cause}
    return entry | {
        "fate": found.fate,
        "removable": found.removable,
        "order": None if found.order is None else [i for r in found.order for i in r.blocks],
        "clearable": found.clearable,
        "locked": [i for each in found.locked for i in each.blocks],
        "confirmed": found.confirmed,
        "bodies": [asdict(each) | {"removable": each.removable} for each in found.removals],
    }


def clearing_lines(case: StackCase, found: Clearing | Broken, every: bool) -> list[str]:
    if isinstance(found, Broken):
        return [printable(f"{case.name}: error: {found.cause}")]
    return list(
        map(printable, _lines(case, found, len(found.removals) if every else _MOST_LISTED, every))
    )


def _lines(case: StackCase, found: Clearing, most: int, every: bool) -> Iterator[str]:
    free = sorted((r for r in found.removals if r.removable), key=lambda r: -(r.margin or 0))
    now = "" if found.fate == "stands" else f" As it is, it {_verb(found.fate)}."
    yield f"{case.name}: {len(free)} of {len(found.removals)} can be taken away.{now}"
    disputed = [r for r in found.removals if not r.removable and _engine_says(r)]
    kept = [r for r in found.removals if not r.removable] if every else disputed[:most]
    width = max((len(r.name) for r in (*free[:most], *kept)), default=0)
    for each in (*free[:most], *kept):
        yield f"  {each.name:<{width}}  {_without(case, each)}"
    if len(free) > most:
        yield f"  and {len(free) - most:,} more, which --all lists"
    if found.order is not None:
        names = [each.name for each in found.order]
        rest = f", and {len(names) - most:,} more (--all)" if len(names) > most else ""
        yield f"To clear it, take {', '.join(names[:most]) or 'nothing'}{rest}."
    elif found.clearable is None:
        yield "No order was found that clears it without a fall, though one may exist."
    else:
        yield f"No order clears it without a fall{_lock(found.locked, most)}."
    yield {
        None: "No engine was asked.",
        True: "The engine confirms this.",
        False: "The engine does not confirm all of this.",
    }[found.confirmed]


def _without(case: StackCase, removal: Removal) -> str:
    if removal.overloads:
        return f"must stay: it relieves {listed([case.own_name(i) for i in removal.overloads], 3)}"
    words = f"the rest {_verb(removal.fate)}"
    if removal.fate == "stands":
        spare = removal.margin
        words = words if spare is None else f"leaves a margin of {number(spare, 3)}"
    return f"{'' if removal.removable else 'must stay: '}{words}{_engine_says(removal)}"


def _engine_says(removal: Removal) -> str:
    """Say what the engine saw, if that is not what the rule says."""
    if removal.engine in (None, removal.fate) or {removal.engine, removal.fate} == {
        "stands",
        "settles",
    }:
        return ""
    return f", but in the engine the rest {_verb(removal.engine or '')}"


def _lock(locked: Sequence[Removal], most: int) -> str:
    names = listed([each.name for each in locked], most) if locked else ""
    return names and f": none of {names} can be the first to go"


def _verb(fate: str) -> str:
    return "is marginal" if fate == "marginal" else fate
