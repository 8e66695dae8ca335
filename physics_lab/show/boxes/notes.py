"""Findings about a stack of boxes beyond its verdict, as sentences."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from physics_lab.core.kind import Answer
from physics_lab.kinds.boxes.case import MAX_STUDIED_BLOCKS, BoxCase

if TYPE_CHECKING:
    from physics_lab.core.result import Result

_MOST_NAMED = 12  # Blocks in one sentence. The answer itself has them all.

_COMPASS = {0: "+x", 90: "+y", 180: "-x", 270: "-y"}


def notes(case: BoxCase, result: "Result") -> list[str]:
    topics = (_build, _lean, _pull, _noise, _critical, _loads, _overloads)
    return [note for topic in topics for note in topic(case, result.exact, result.simulation or {})]


def _build(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    if not case.build:
        return
    count, step = len(case.to_blocks()), exact["failing_step"]
    if step is None:
        note = f"No step of the build falls, of {count}"
    else:
        note = f"The build fails at step {step} of {count}, on placing {case.block_name(step - 1)}"
    if seen and seen["failing_step"] != step:
        other = seen["failing_step"]
        note += f"; in the engine, {f'step {other}' if other else 'no step'} falls"
    elif seen and step:
        note += ", in the engine too"
    yield f"{note}."


def _lean(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    if case.leans:
        x, y = case.lean
        slope, toward = math.degrees(math.atan(math.hypot(x, y))), math.degrees(math.atan2(y, x))
        note = f"Gravity leans {slope:.1f}° toward {_direction(toward)}"
        if exact["slides"]:
            note += f", and the stack slides at friction {case.friction:g}"
        elif exact["stands"] is False and exact["margin"] is not None:
            note += ", and the stack tips"
        yield f"{note}."


def _pull(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    if (path := case.pull_path()) is None:
        return

    def force(weights: float) -> str:
        return f"{weights:.3g} mg" + (
            f" ({weights / case.friction:.3g} μmg)" if case.friction else ""
        )

    found = (
        ("by the estimate", exact.get("pull_force")),
        ("in the engine", seen.get("pull_force")),
    )
    if forces := [f"{force(value)} {who}" for who, value in found if value is not None]:
        yield f"Pulling {case.block_name(path[0])} takes {' and '.join(forces)}."
    else:
        yield f"The tower falls before {case.block_name(path[0])} is pulled."
    if exact["dragged"]:
        yield f"That force tips the tower at {case.height_name(exact['height'])}."
    if seen.get("stands") is True:
        yield f"The rest moved by {seen['moved']:g} at most ({seen['drift']:.2g} block widths)."


def _noise(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    def share(answer: Answer) -> str:
        low, high = answer["collapse_interval"]
        spread = f"95% interval {low:.1%} to {high:.1%}, {answer['samples']:,} samples"
        return f"{answer['collapse_probability']:.1%} ({spread})"

    if "samples" in exact:
        engine = f", and {share(seen)} in the engine" if "samples" in seen else ""
        yield f"The probability of collapse is {share(exact)} by the rule{engine}."


def _critical(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    if (angle := exact.get("critical_angle")) is None:
        if "critical_angle" in exact and "critical_mode" not in exact and exact["stands"] is True:
            yield f"The critical angle is not sought for more than {MAX_STUDIED_BLOCKS} blocks."
        return
    step = exact.get("failing_step")
    part = f" after step {step - 1}" if step else " after the pull" if case.pull_path() else ""
    toward = f"toward {_direction(exact['critical_direction'])}"
    note = (
        f"The critical angle{part} is {angle:.2f}°, or {math.tan(math.radians(angle)):.2f} g "
        f"{toward}: the stack {exact['critical_mode']}."
    )
    if seen.get("critical_angle") is not None:
        note += f" The engine gives {seen['critical_angle']:.2f}°."
    yield note


def _loads(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    in_depth = "critical_angle" in exact
    if in_depth or case.load_limits():
        most = case.loads_named if in_depth else 3
        loads = exact["loads"] or []
        heaviest = sorted((i for i, load in enumerate(loads) if load), key=lambda i: -loads[i])
        named = [f"{loads[i]:.4g} on {case.block_name(i)}" for i in heaviest[:most]]
        if named:
            which = "Loads" if len(named) == len(heaviest) else "Greatest loads"
            yield f"{which}: {', '.join(named)}."


def _overloads(case: BoxCase, exact: Answer, seen: Answer) -> Iterator[str]:
    limits = case.load_limits()
    if not limits or exact["loads"] is None:
        return
    over = exact["overloaded"]
    named = [
        f"{case.block_name(i)} carries {exact['loads'][i]:.4g}, over its max_load of {limits[i]:g}"
        for i in over[:_MOST_NAMED]
    ]
    named += [f"and {len(over) - len(named)} more"] * (len(over) > len(named))
    yield f"Overloaded: {'; '.join(named)}." if over else "No block is above its max_load."
    if others := [i for i in seen.get("overloaded", ()) if i not in over][:_MOST_NAMED]:
        named = [f"{case.block_name(i)}, with {seen['loads'][i]:.4g}" for i in others]
        yield f"The engine shares the weight otherwise, and overloads {'; '.join(named)}."


def _direction(degrees: float) -> str:
    whole = round(degrees) % 360
    return _COMPASS.get(whole, f"{whole}° from +x")
