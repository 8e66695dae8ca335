"""Findings about a stack of boxes beyond its verdict, as sentences."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from physics_lab.kinds.boxes.answer import BoxAnswer, Direction, Overload, fate_of
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, ROAD, BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.show.boxes.moving import MOST_NAMED, what_moves
from physics_lab.show.text import counted

_COMPASS = {0: "+x", 90: "+y", 180: "-x", 270: "-y"}


def notes(judged: JudgedStack) -> list[str]:
    loads = partial(_loads, in_depth=judged.in_depth or judged.exact.gives("critical_angle"))
    topics = (
        _assumed,
        _moves,
        _doubts,
        _build,
        _lean,
        _road,
        _pull,
        _noise,
        _critical,
        loads,
        _overloads,
    )
    seen = judged.simulation or BoxAnswer()
    return [note for topic in topics for note in topic(judged.case, judged.exact, seen)]


def _assumed(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if assumed := exact.assumed:
        yield (
            f"Faces that nearly meet are assumed to: {counted(len(assumed.blocks), 'block')} "
            f"moved by up to {assumed.shift:.2g}, and turned by up to {assumed.turn:.2g}°."
        )


def _moves(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    def told(answer: BoxAnswer) -> str:
        by = f" by {answer.settles_by:.3g}" if answer.settles_by else ""
        what = what_moves(answer)
        return f"{fate_of(answer)}{by}: {what}." if what else f"{fate_of(answer)}{by}."

    if fate_of(exact) in ("falls", "settles"):
        yield f"It {told(exact)}"
    if fate_of(seen) in ("falls", "settles") and fate_of(seen) != fate_of(exact):
        yield f"In the engine it {told(seen)}"


def _doubts(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if exact.doubt:
        first = f" If it goes, {what_moves(exact)}." if exact.movements else ""
        yield f"The rule cannot be sure: {exact.doubt}.{first}"
    if seen.doubt:
        yield f"The engine cannot be sure: {seen.doubt}."
    if exact.friction_needed and not case.leans and exact.stands is not False:
        yield f"Friction holds it up. It needs a coefficient of {exact.friction_needed:.3g}."


def _build(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if not case.build:
        return
    count, step = len(case.to_blocks()), exact.failing_step
    if step is None:
        note = f"No step of the build falls, of {count}"
    else:
        note = f"The build fails at step {step} of {count}, on placing {case.block_name(step - 1)}"
    if seen.gives("failing_step") and seen.failing_step != step:
        other = seen.failing_step
        note += f"; in the engine, {f'step {other}' if other else 'no step'} falls"
    elif seen.failing_step:
        note += ", in the engine too"
    yield f"{note}."


def _lean(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if case.leans and not exact.governs:
        x, y = case.lean
        slope, toward = math.degrees(math.atan(math.hypot(x, y))), math.degrees(math.atan2(y, x))
        note = f"Gravity leans {slope:.1f}° toward {_direction(toward)}"
        if exact.slides:
            own = any(block.friction is not None for block in case.to_blocks())
            note += ", and the stack slides" + ("" if own else f" at friction {case.friction:g}")
        elif exact.falls is True and exact.margin is not None:
            note += ", and the stack tips"
        yield f"{note}."


def _road(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    def told(each: Direction) -> str:
        by = f" by {each.settles_by:.3g}" if each.fate == "settles" and each.settles_by else ""
        what = f" ({what_moves(each, 3)})" if each.movements else ""
        needed = each.friction_needed
        friction = (
            "No friction would hold it" if needed is None else f"It needs friction {needed:.3g}"
        )
        force = math.hypot(*ROAD[each.name])
        return f"  {each.name.capitalize()}, {force:g} g: {each.fate}{by}{what}. {friction}."

    if not exact.governs:
        return
    needed = exact.friction_needed
    enough = (
        "More friction alone will not hold it."
        if needed is None
        else f"Friction above {needed:.3g} holds it in all four."
    )
    yield f"On the road, {exact.governs} governs. {enough}"
    yield from map(told, exact.directions)
    if seen.governs and seen.governs != exact.governs:
        yield f"The engine's evidence and replay are of {seen.governs}."
    others = zip(exact.directions, seen.directions, strict=False)
    if differ := [
        f"{theirs.name} it {'is ' * (theirs.fate == 'marginal')}{theirs.fate}"
        for ours, theirs in others
        if ours.fate != theirs.fate
    ]:
        yield f"In the engine, {'; '.join(differ)}."


def _pull(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if (path := case.pull_path()) is None:
        return

    def force(weights: float) -> str:
        return f"{weights:.3g} mg" + (
            f" ({weights / case.friction:.3g} μmg)" if case.friction else ""
        )

    found = (
        ("by the estimate", exact.pull_force),
        ("in the engine", seen.pull_force),
    )
    if forces := [f"{force(value)} {who}" for who, value in found if value is not None]:
        yield f"Pulling {case.block_name(path[0])} takes {' and '.join(forces)}."
    else:
        yield f"The tower falls before {case.block_name(path[0])} is pulled."
    if exact.dragged:
        yield f"That force tips the tower at {case.height_name(exact.height or 0)}."
    if seen.stands is True:
        yield f"The rest moved by {seen.moved:g} at most ({seen.drift:.2g} block widths)."


def _noise(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    def share(answer: BoxAnswer) -> str:
        low, high = answer.collapse_interval
        spread = f"95% interval {low:.1%} to {high:.1%}, {answer.samples:,} samples"
        return f"{answer.collapse_probability:.1%} ({spread})"

    if exact.samples:
        engine = f", and {share(seen)} in the engine" if seen.samples else ""
        engine += f", which cannot call {seen.unclear_samples} of them" * bool(seen.unclear_samples)
        yield f"The probability of collapse is {share(exact)} by the rule{engine}."


def _critical(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if (angle := exact.critical_angle) is None:
        skipped = exact.gives("critical_angle") and not exact.gives("critical_mode")
        if skipped and exact.stands is True:
            yield f"The critical angle is not sought for more than {MAX_STUDIED_BLOCKS} blocks."
        return
    step = exact.failing_step
    part = f" after step {step - 1}" if step else " after the pull" if case.pull_path() else ""
    toward = f"toward {_direction(exact.critical_direction or 0)}"
    note = (
        f"The critical angle{part} is {angle:.2f}°, or {math.tan(math.radians(angle)):.2f} g "
        f"{toward}: the stack {exact.critical_mode}."
    )
    if seen.critical_angle is not None:
        note += f" The engine gives {seen.critical_angle:.2f}°."
    elif seen.stands is not None:
        note += " The engine has not checked that."
    yield note


def _loads(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer, in_depth: bool) -> Iterator[str]:
    if in_depth or case.load_limits():
        most = case.loads_named if in_depth else 3
        loads = exact.loads or ()
        heaviest = sorted((i for i, load in enumerate(loads) if load), key=lambda i: -loads[i])
        named = [f"{loads[i]:.4g} on {case.block_name(i)}" for i in heaviest[:most]]
        if named:
            which = "Loads" if len(named) == len(heaviest) else "Greatest loads"
            yield f"{which}: {', '.join(named)}."


def _overloads(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    def told(overloads: Sequence[Overload]) -> str:
        named = [
            f"{case.block_name(each.block)} carries {each.load:.4g}"
            f"{f' at step {each.step}' if each.step else ''}, over its max_load of {each.limit:g}"
            for each in overloads[:MOST_NAMED]
        ]
        more = len(overloads) - len(named)
        return "; ".join(named + [f"and {more} more"] * bool(more))

    if exact.overloads:
        yield f"Overloaded: {told(exact.overloads)}."
    elif case.load_limits():
        weighed = exact.loads is not None
        yield "No block is above its max_load." if weighed else "Load limits are not checked."
    if others := [each for each in seen.overloads if each.block not in exact.overloaded]:
        yield f"The engine shares the weight otherwise: {told(others)}."


def _direction(degrees: float) -> str:
    whole = round(degrees) % 360
    return _COMPASS.get(whole, f"{whole}° from +x")
