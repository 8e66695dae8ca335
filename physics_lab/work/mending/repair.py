"""Mend a case, and have the exact rule and the engine confirm the result."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from physics_lab.core.answer import Json
from physics_lab.core.errors import InputError
from physics_lab.core.judgement import AnyJudgement
from physics_lab.core.phrases import number
from physics_lab.kinds.stack.case import StackCase
from physics_lab.work.mending.bench import Bench, rooms
from physics_lab.work.mending.places import Plan
from physics_lab.work.mending.search import search
from rules.bodies.body import Bounds
from rules.bodies.vectors import Vector
from rules.stack.block import Block

MAX_BOXES = 500  # As for `build`, since every step of a repair is judged.

# Block widths of margin: just outside the marginal band, and then outside any engine's resolution.
_SPARES = (0.012, 0.05)
_EFFORT = 2e5  # Trials × boxes that one search may use. Counted, so that it is repeatable.
_SLOWER = 50  # How many times longer a trial takes where friction or settling counts.
_CONFIRMED = 2  # Plans of one search that are put to the engine.

Outcome = Literal["sound", "mended", "not mended"]


@dataclass(frozen=True)
class Change:
    block: int  # Its index in the case as it was.
    name: str
    how: Literal["reordered", "shifted", "lowered", "moved"]
    step: int  # At which it is now placed, from 1.
    before: Vector
    after: Vector
    turned: bool  # By a quarter, about the vertical.


@dataclass(frozen=True)
class Repair:
    outcome: Outcome
    case: StackCase  # As it was, unless it is mended.
    changes: tuple[Change, ...] = ()
    reason: str = ""  # Why it is not mended.
    beside: bool = False  # Whether boxes had to go outside the plan's own outline.

    @property
    def moved(self) -> int:
        return sum(change.how != "reordered" for change in self.changes)


def mend(case: StackCase, judge: Callable[[StackCase], AnyJudgement]) -> Repair:
    """`judge` puts a case to the exact rule and the engines."""
    if not (fault := _fault(judged := judge(_bare(case)))):
        return Repair("sound", case)
    if len(case.blocks) > MAX_BOXES:
        return Repair("not mended", case, reason=f"{fault}, and has over {MAX_BOXES} boxes")
    try:
        case.prepare()
    except InputError:
        return Repair("not mended", case, reason=fault)
    refused = None
    for n, room in enumerate(rooms(case)):
        for bench, plan in _proposals(case, room):
            mended = _mended(bench, plan)
            if not (refused := _fault(judge(_bare(mended)))):
                return Repair("mended", mended, tuple(_changes(bench, plan)), beside=n > 0)
    found = (
        f"with the best change found, {refused}" if refused else "no change was found that helps"
    )
    needed = judged.exact.friction_needed if judged.status != "error" else None
    if needed and needed > case.friction:
        found += (
            f". As it is, it needs a friction of {number(needed, 2)}, and has {case.friction:g}"
        )
    return Repair("not mended", case, reason=f"{fault}, and {found}")


def _mended(bench: Bench, plan: Plan) -> StackCase:
    """Write a whole plan as a case, in which forces and a pull keep to their blocks."""
    case, order = bench.case, list(plan)
    keys: Json = {"blocks": [case.blocks[i].as_data() for i in plan], "expect": {"falls": False}}
    for written, (i, block) in zip(keys["blocks"], plan.items(), strict=True):
        for key in ("position", "yaw") if bench.movable(i) else ():
            if getattr(block, key) != getattr(bench.blocks[i], key):
                written[key] = getattr(block, key)
    if case.forces:
        places = (order.index(force.index(case.blocks)) for force in case.forces)
        keys["forces"] = [f.as_data() | {"on": n} for f, n in zip(case.forces, places, strict=True)]
    if isinstance(case.pull, int):
        keys["pull"] = order.index(case.pull)
    return case.changed(**keys)


def _bare(case: StackCase) -> StackCase:
    return case.changed(noise=None)


def _fault(judged: AnyJudgement) -> str | None:
    """Say what keeps a plan from being sound, if anything does."""
    if judged.status == "error":
        return f"it could not be judged ({judged.message})"
    seen = [("in the engine", answer) for answer in judged.simulations.values()]
    for who, answer in (("by the rule", judged.exact), *seen):
        if answer.falls is not False:
            return f"it {'falls' if answer.falls is True else 'is marginal'} {who}"
        if answer.overloaded:
            return f"it is overloaded {who}"
    return None


def _proposals(case: StackCase, room: Bounds) -> Iterator[tuple[Bench, Plan]]:
    """Yield plans to confirm, those with the fewest moves first and the safest last."""
    lenient, strict, safest = (Bench(case, room, spare) for spare in (None, *_SPARES))

    def found(bench: Bench, most: float = math.inf) -> list[tuple[Bench, Plan]]:
        effort = _EFFORT if bench.by_weight and bench is not lenient else _EFFORT / _SLOWER
        plans = search(bench, round(effort / len(case.blocks)), most)
        return [(bench, plan) for plan in itertools.islice(plans, _CONFIRMED)]

    def moves(proposal: tuple[Bench, Plan]) -> int:
        return sum(block != strict.blocks[i] for i, block in proposal[1].items())

    proposals = found(strict)
    # Boxes that only settle may stay, but to tell that takes far longer.
    if (fewest := min(map(moves, proposals), default=math.inf)) > 1:
        proposals += found(lenient, fewest - 1)
    yield from sorted(proposals, key=moves)
    yield from found(safest)


def _changes(bench: Bench, plan: Plan) -> Iterator[Change]:
    """A block that stays is reordered if it now comes after one that it used to precede."""
    latest = -1
    for step, (i, block) in enumerate(plan.items(), 1):
        written = bench.blocks[i]
        before, after = written.position, block.position
        turned = isinstance(block, Block) and block.yaw != bench.box(i).yaw
        how: Literal["reordered", "shifted", "lowered", "moved"] = "moved"
        if block == written:
            how, late, latest = "reordered", i < latest, max(i, latest)
            if not late:
                continue
        elif math.dist(before[:2], after[:2]) <= bench.tolerance and after[2] < before[2]:
            how = "lowered"
        elif math.isclose(before[2], after[2]) and math.dist(before, after) < block.width:
            how = "shifted"
        yield Change(i, bench.case.own_name(i), how, step, before, after, turned)
