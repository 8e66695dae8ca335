"""What `mend` changed, in words and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from physics_lab.core.answer import Json
from physics_lab.core.phrases import number, point
from physics_lab.work.mending.repair import Change, Repair
from rules.bodies.vectors import sub


def headline(repair: Repair) -> str:
    name, count = repair.case.name, len(repair.case.blocks)
    if repair.outcome == "sound":
        return f"{name}: sound, and left as it is."
    if repair.outcome == "not mended":
        return f"{name}: not mended: {repair.reason}."
    what = f"moving {repair.moved} of {count} boxes" if repair.moved else "another order alone"
    return f"{name}: mended by {what}. The engine confirms that it holds."


def repair_lines(repair: Repair) -> Iterator[str]:
    yield headline(repair)
    for change in repair.changes:
        yield f"  step {change.step}: {change.name} {_words(change)}"
    if repair.beside:
        yield "  Some boxes had to go beside the plan's outline. Set `deck` to forbid that."


def repair_json(repair: Repair) -> Json:
    return {
        "name": repair.case.name,
        "outcome": repair.outcome,
        "reason": repair.reason or None,
        "boxes": len(repair.case.blocks),
        "moved": repair.moved,
        "beside": repair.beside,
        "changes": [asdict(change) for change in repair.changes],
    }


def _words(change: Change) -> str:
    move = sub(change.after, change.before)
    words = {
        "reordered": "is placed later, where it was",
        "shifted": f"is shifted by {point(move[:2])}",
        "lowered": f"is lowered by {number(-move[2])}",
        "moved": f"is moved from {point(change.before)} to {point(change.after)}",
    }
    return words[change.how] + (", and given a quarter turn" if change.turned else "")
