"""What an MJCF file may hold that a stack cannot. Each such thing is refused by name."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from physics_lab.core.errors import InputError
from physics_lab.engines.mujoco.library import mujoco

Problem = tuple[Any, str]  # An element, and what is wrong with it.

_SHAPES = ("box", "cylinder", "sphere", "plane")
_MACHINERY = ("actuators", "tendons", "equalities", "flexes", "pairs", "excludes", "plugins")
_SWITCHES = ("gravity", "contact", "constraint")
_MOST_NAMED = 10
_LARGEST = 1e50  # The cube of a length must still be a number.


def refuse_what_cannot_be_modelled(spec: Any, path: Path, most_geoms: int) -> None:
    if len(spec.geoms) > most_geoms:
        raise InputError(f"has over the limit of {most_geoms:,} geoms. Split it.", path)
    problems = itertools.chain(_rest(spec), _joints(spec), _geoms(spec), _filters(spec))
    _refuse(problems, path)
    if not spec.joints:
        raise InputError("has no free body. Give each loose body a <freejoint/>.", path)


def refuse_wild_numbers(spec: Any, model: Any, data: Any, path: Path) -> None:
    masses = model.body_mass[model.geom_bodyid]
    centres = data.subtree_com[model.body_rootid[model.geom_bodyid]]
    centres[masses == 0] = 0
    numbers = np.c_[data.geom_xpos, data.geom_xmat, model.geom_size, model.geom_friction]
    wild = ~(np.abs(np.c_[numbers, masses, centres]) < _LARGEST).all(axis=1)
    cause = "has a size, pose, mass or friction that is too large, or no number. Check them."
    _refuse(((geom, cause) for geom in spec.geoms if wild[geom.id]), path)


def _refuse(problems: Iterable[Problem], path: Path) -> None:
    errors = (
        str(InputError(f"{describe(element)} {cause}", path, line_of(element)))
        for element, cause in itertools.islice(problems, _MOST_NAMED)
    )
    if messages := list(dict.fromkeys(errors)):
        raise InputError(messages[0], others=messages[1:])


def describe(element: Any) -> str:
    """Name an element as the file does, or else by the body that it is in."""
    kind = type(element).__name__.removeprefix("Mjs").lower()
    if name := getattr(element, "name", ""):
        return f"the {kind} {name[:60]!r}"
    owner = getattr(getattr(element, "parent", None), "name", "")
    return f"the {kind} in {owner[:60]!r}" if owner not in ("", "world") else f"the {kind}"


def line_of(element: Any) -> int | None:
    number = getattr(element, "info", "").removeprefix("line ")
    return int(number) or None if number.isdigit() else None


def _word(member: Any) -> str:
    return str(member.name).partition("_")[2].lower()


def _joints(spec: Any) -> Iterator[Problem]:
    for joint in spec.joints:
        if (kind := _word(joint.type)) != "free":
            yield joint, f"is a {kind} joint, which cannot be modelled. Make it free, or remove it."
        elif joint.stiffness.any() or joint.frictionloss:
            yield (
                joint,
                "has stiffness or frictionloss, which cannot be modelled. Use <freejoint/>.",
            )
        elif not any(geom.contype or geom.conaffinity for geom in joint.parent.find_all("geom")):
            yield joint.parent, "has no geom that collides. Give it one, or remove it."


def _geoms(spec: Any) -> Iterator[Problem]:
    for geom in spec.geoms:
        if (shape := _word(geom.type)) not in _SHAPES:
            remedy = "Replace it with boxes, cylinders and spheres."
            yield geom, f"has the type {shape}, which cannot be modelled. {remedy}"
        elif geom.adhesion or geom.surfacevel.any():
            yield geom, "has adhesion or surfacevel, which cannot be modelled. Remove that."


def _rest(spec: Any) -> Iterator[Problem]:
    for element in itertools.chain(*(getattr(spec, name) for name in _MACHINERY)):
        yield element, "cannot be modelled: a stack is only loose and fixed bodies. Remove it."
    for body in spec.bodies:
        if body.gravcomp:
            yield body, "has gravcomp, which cannot be modelled. Remove that."
    option = spec.option
    for switch in _SWITCHES:
        if option.disableflags & int(getattr(mujoco.mjtDisableBit, f"mjDSBL_{switch.upper()}")):
            yield option, f"disables {switch}, without which there is no stack. Enable it."
    if not option.gravity.any():
        yield option, "has no gravity, without which there is no stack. Give it some."
    if option.wind.any() and (option.density or option.viscosity):
        yield option, "has wind, which cannot be modelled. Remove it, and give `forces`."


def _filters(spec: Any) -> Iterator[Problem]:
    """Find geoms that pass through each other. One geom speaks for all that are like it."""
    alike: dict[tuple[int, int], dict[int | None, Any]] = {}
    for geom in spec.geoms:
        if geom.contype or geom.conaffinity:
            movers = alike.setdefault((geom.contype, geom.conaffinity), {})
            if len(movers) < 2:
                movers.setdefault(_mover(geom), geom)
    samples = [sample for movers in alike.values() for sample in movers.items()]
    for (one, a), (other, b) in itertools.combinations(samples, 2):
        if one != other and not (a.contype & b.conaffinity or b.contype & a.conaffinity):
            remedy = "Give them a contype and conaffinity by which they collide."
            yield b, f"passes through {describe(a)}, which cannot be modelled. {remedy}"


def _mover(geom: Any) -> int | None:
    """Return what identifies the free body that a geom moves with, if any."""
    body = geom.parent
    while body is not None and not body.joints:
        body = body.parent
    return None if body is None else id(body)
