"""Find the parts of a kind by its name. Each is imported on first use, to keep start-up quick."""

import functools
import re
from typing import Any, cast

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.kind import Kind
from physics_lab.core.plugins import built_in, installed
from physics_lab.core.space import Space
from physics_lab.core.witness import Witness
from physics_lab.kinds import BUILT_IN_KINDS

_PARTS = {  # The Kind and the Space.
    "jenga": ("jenga.kind:JengaKind", "jenga.space:JengaSpace"),
    "stack": ("stack.kind:StackKind", "stack.space:StackSpace"),
    "bubble": ("bubble.kind:BubbleKind", "bubble.space:BubbleSpace"),
    "match3": ("match3.kind:Match3Kind", "match3.space:Match3Space"),
}
_WITNESSES = {
    ("bullet", "jenga"): "jenga.witness:BulletTowers",
    ("mujoco", "jenga"): "jenga.mujoco:MujocoTowers",
    ("bullet", "stack"): "boxes.witness:BulletWitness",
    ("mujoco", "stack"): "boxes.mujoco:MujocoWitness",
    ("pymunk", "bubble"): "bubble.witness:BubbleWitness",
    ("pymunk", "match3"): "match3.witness:Match3Witness",
}


def kind_names() -> list[str]:
    return [*BUILT_IN_KINDS, *(kind.name for kind in installed(Kind))]


@functools.cache
def kind_named(name: str) -> Kind[Any, Any]:
    """Return a kind, however its name is capitalised or hyphenated."""
    if parts := _PARTS.get(folded_name(name)):
        return cast(Kind[Any, Any], built_in(f"kinds.{parts[0]}")())
    for kind in installed(Kind):
        if folded_name(kind.name) == folded_name(name):
            return kind
    raise InputError(unknown("kind", name, kind_names()))


@functools.cache
def space_of(kind: str) -> Space[Any]:
    if parts := _PARTS.get(kind):
        return cast(Space[Any], built_in(f"kinds.{parts[1]}")())
    for space in installed(Space):
        if space.kind == kind:
            return space
    raise InputError(f"the kind {kind!r} has no generator. Add a Space to its plugin.")


def engines_of(kind: str) -> list[str]:
    """Name the engines that can simulate a kind."""
    outside = (witness.name for witness in installed(Witness) if kind in witness.kinds)
    return [*(engine for engine, own in _WITNESSES if own == kind), *outside]


@functools.cache
def witness_named(engine: str, kind: str) -> Witness[Any, Any]:
    if part := _WITNESSES.get((engine, kind)):
        return cast(Witness[Any, Any], built_in(f"kinds.{part}")())
    for witness in installed(Witness):
        if witness.name == engine and kind in witness.kinds:
            return witness
    raise InputError(unknown("engine", engine, engines_of(kind)))


def folded_name(name: str) -> str:
    return re.sub("[-_ ]", "", name.lower())
