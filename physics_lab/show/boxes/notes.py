"""Findings about a stack of boxes beyond its verdict, as sentences."""

import math
from collections.abc import Iterator, Sequence

from physics_lab.core.phrases import MOST_NAMED, listed, number
from physics_lab.kinds.boxes.answer import BoxAnswer, Direction, Overload, fate_of
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, ROAD, BoxCase
from physics_lab.kinds.boxes.kind import JudgedStack
from physics_lab.kinds.boxes.road import as_governed
from physics_lab.show.boxes.columns import resting_on
from physics_lab.show.text import counted

VERBS = {
    "tips": ("tips", "tip"),
    "slides": ("slides", "slide"),
    "rolls": ("rolls", "roll"),
    "unsupported": ("is unsupported", "are unsupported"),
}
_COMPASS = {0: "+x", 90: "+y", 180: "-x", 270: "-y"}


def notes(judged: JudgedStack) -> list[str]:
    case, exact, seen = judged.case, judged.exact, judged.simulation or BoxAnswer()
    topics = (*_CAUSES, _assumed, _doubts, _build, _road, _pull, _noise, _critical)
    return [
        *(note for topic in topics for note in topic(case, exact, seen)),
        *_loads(case, exact, judged.in_depth or exact.gives("critical_angle")),
        *_limits(case, exact, seen),
    ]


def cause(judged: JudgedStack) -> str:
    """Say what goes wrong, and under what conditions. Say nothing of a stack that is sound."""
    case, exact, seen = judged.case, judged.exact, judged.simulation or BoxAnswer()
    if fate_of(exact) == fate_of(seen) == "stands" and not exact.overloads:
        return ""
    return " ".join(note for topic in (*_CAUSES, _doubts) for note in topic(case, exact, seen))


def what_moves(answer: BoxAnswer | Direction, most: int = MOST_NAMED) -> str:
    """Write "lid tips; A and B slide", or nothing if nothing moves."""
    by_way: dict[str, list[tuple[int, str]]] = {}
    for movement in answer.movements:
        by_way.setdefault(movement.how, []).extend(
            zip(movement.blocks, movement.names, strict=True)
        )
    return "; ".join(
        f"{listed([name for _, name in sorted(blocks)], most)} {VERBS[how][len(blocks) > 1]}"
        for how, blocks in by_way.items()
    )


def _assumed(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if not (assumed := exact.assumed):
        return
    moved = (
        f"{counted(len(assumed.blocks), 'block')} moved by up to {number(assumed.shift, 2)}, "
        f"and turned by up to {number(assumed.turn, 2)}°."
    )
    if getattr(case, "pose_error", None):
        yield f"Snapped within the pose error: {moved}"
    else:
        remedy = "No gap was closed; give `pose_error` if these poses were measured."
        yield f"Overlaps were parted: {moved} {remedy}"


def _moves(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    def told(answer: BoxAnswer) -> str:
        how, what = fate_of(answer), what_moves(answer)
        limit = answer.settle_limit and f"the limit of {number(answer.settle_limit, 3)}"
        if answer.shifts_by and limit:
            return (
                f"shifts by {number(answer.shifts_by, 3)}, past {limit}{f': {what}' * bool(what)}."
            )
        by = f" by {number(answer.settles_by, 3)}" if answer.settles_by else ""
        within = f", within {limit}" if by and limit and how == "settles" else ""
        return f"{how}{by}{within}{f': {what}' * bool(what)}."

    if fate_of(exact) in ("falls", "settles"):
        yield f"It {told(exact)}"
    if fate_of(seen) in ("falls", "settles") and fate_of(seen) != fate_of(exact):
        yield f"In the engine it {told(seen)}"


def _slides(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    """Set the friction under what slides against what would hold it."""
    sliding = [i for each in exact.movements if each.how == "slides" for i in each.blocks]
    if not sliding or fate_of(exact) != "falls":
        return
    blocks = case.to_blocks()
    # Where something else tips, no friction holds the stack. A level face still needs the slope.
    needed = exact.friction_needed or math.hypot(*as_governed(case, exact).lean)
    by_friction: dict[float, list[str]] = {}
    for i, under in resting_on(blocks, sorted(sliding)).items():
        own = [each for j in (i, *under) if (each := blocks[j].friction) is not None]
        by_friction.setdefault(min(own, default=case.friction), []).append(case.own_name(i))
    for has, names in sorted(by_friction.items())[:MOST_NAMED]:
        verbs = ("has", "needs") if len(names) == 1 else ("have", "need")
        if has < needed:
            yield (
                f"Too slippery: {listed(names)} {verbs[0]} friction {has:g}, "
                f"{verbs[1]} {number(needed, 3)}."
            )


def _doubts(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if exact.doubt:
        first = f" If it goes, {what_moves(exact)}." if exact.movements else ""
        yield f"The rule cannot be sure: {exact.doubt}.{first}"
    if seen.doubt:
        yield f"The engine cannot be sure: {seen.doubt}."
    if exact.friction_needed and not case.leans and exact.stands is not False:
        yield f"Friction holds it up. It needs a coefficient of {number(exact.friction_needed, 3)}."


def _build(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if not case.build:
        return
    count, step = len(case.to_blocks()), exact.failing_step
    if step is None:
        note = f"No step of the build falls, of {count}"
    else:
        placed = listed([case.block_name(block) for block in case.placed_by(step)[-1]])
        note = f"The build fails at step {step} of {count}, on placing {placed}"
    if seen.gives("failing_step") and seen.failing_step != step:
        other = seen.failing_step
        note += f"; in the engine, {f'step {other}' if other else 'no step'} falls"
    elif seen.failing_step:
        note += ", in the engine too"
    yield f"{note}."


def _lean(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    governed = as_governed(case, exact)
    if doing := conditions(governed):
        x, y = governed.lean
        toward = f", which throws the load toward {direction(math.degrees(math.atan2(y, x)))}"
        yield f"The deck {doing}{toward * governed.leans}."


def conditions(case: BoxCase) -> str:
    """Write "brakes at 0.4 g", for a lorry that goes toward +x."""
    x, y = case.braking
    doing = {
        f"{'brakes' if x < 0 else 'speeds up'} at {abs(x):g} g": x,
        f"corners at {abs(y):g} g": y,
        f"is tilted by {abs(case.tilt):g}°": case.tilt,
    }
    return " and ".join(words for words, amount in doing.items() if amount)


def _road(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    def told(each: Direction) -> str:
        by = (
            f" by {number(each.settles_by, 3)}"
            if each.fate == "settles" and each.settles_by
            else ""
        )
        what = f" ({what_moves(each, 3)})" if each.movements else ""
        needed = each.friction_needed
        friction = (
            "No friction would hold it"
            if needed is None
            else f"It needs friction {number(needed, 3)}"
        )
        force = math.hypot(*ROAD[each.name])
        return f"  {each.name.capitalize()}, {force:g} g: {each.fate}{by}{what}. {friction}."

    if not exact.governs:
        return
    needed = exact.friction_needed
    enough = (
        "More friction alone will not hold it."
        if needed is None
        else f"Friction above {number(needed, 3)} holds it in all four."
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
        return f"{number(weights, 3)} mg" + (
            f" ({number(weights / case.friction, 3)} μmg)" if case.friction else ""
        )

    found = (
        ("by the estimate", exact.pull_force),
        ("in the engine", seen.pull_force),
    )
    if forces := [f"{force(value)} {who}" for who, value in found if value is not None]:
        yield f"Pulling {case.block_name(path[0])} takes {' and '.join(forces)}."
    else:
        yield f"It falls before {case.block_name(path[0])} is pulled."
    if exact.dragged and exact.margin is not None:
        whole = "tower" if case.kind == "jenga" else "stack"
        yield f"That force tips the {whole} at {case.height_name(exact.height or 0)}."
    elif exact.dragged:
        yield "It drags others along, until they fall."
    far = " and ".join(
        f"{number(each.moved, 3)} {who}"
        for who, each in (("by the rule", exact), ("in the engine", seen))
        if each.drags is True and each.moved is not None and each.falls is not True
    )
    if "marginal" in (exact.drags, seen.drags):
        yield f"How far it drags others is marginal{f': {far}' * bool(far)}."
    elif far:
        yield f"It drags others by {far}."
    elif seen.drags is False:
        most = round(seen.moved or 0, 3)
        yield f"It drags nothing: in the engine the rest moves by {number(most)} at most."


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
    toward = f"toward {direction(exact.critical_direction or 0)}"
    note = (
        f"The critical angle{part} is {angle:.2f}°, or {math.tan(math.radians(angle)):.2f} g "
        f"{toward}: something then {exact.critical_mode}."
    )
    if seen.critical_angle is not None:
        note += f" The engine gives {seen.critical_angle:.2f}°."
    elif seen.stands is not None:
        note += " The engine has not checked that."
    yield note


def _loads(case: BoxCase, exact: BoxAnswer, in_depth: bool) -> Iterator[str]:
    if in_depth or case.load_limits():
        most = case.loads_named if in_depth else 3
        loads = exact.loads or ()
        heaviest = sorted((i for i, load in enumerate(loads) if load), key=lambda i: -loads[i])
        named = [f"{number(loads[i], 4)} on {case.block_name(i)}" for i in heaviest[:most]]
        if named:
            which = "Loads" if len(named) == len(heaviest) else "Greatest loads"
            yield f"{which}: {', '.join(named)}."
        sides = exact.side_loads or ()
        pressed = sorted((i for i, load in enumerate(sides) if load), key=lambda i: -sides[i])
        if named := [f"{number(sides[i], 4)} on {case.block_name(i)}" for i in pressed[:3]]:
            yield f"Greatest pushes from the side: {', '.join(named)}."


def _overloads(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if exact.overloads:
        yield f"Overloaded: {_too_heavy(case, exact.overloads)}."


def _limits(case: BoxCase, exact: BoxAnswer, seen: BoxAnswer) -> Iterator[str]:
    if case.load_limits() and not exact.overloads:
        weighed = exact.loads is not None
        yield "No block is above its max_load." if weighed else "Load limits are not checked."
    if others := [each for each in seen.overloads if each.block not in exact.overloaded]:
        yield f"The engine shares the weight otherwise: {_too_heavy(case, others)}."


def _too_heavy(case: BoxCase, overloads: Sequence[Overload]) -> str:
    named = [
        f"{case.block_name(each.block)} carries {number(each.load, 4)}"
        f"{f' at step {each.step}' if each.step else ''}, "
        f"over its max_load of {number(each.limit)}"
        for each in overloads[:MOST_NAMED]
    ]
    more = len(overloads) - len(named)
    return "; ".join(named + [f"and {more} more"] * bool(more))


_CAUSES = (_moves, _lean, _slides, _overloads)


def direction(degrees: float) -> str:
    whole = round(degrees) % 360
    return _COMPASS.get(whole, f"{whole}° from +x")
