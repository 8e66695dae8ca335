"""Find the parts of a kind by its name. Each is imported on first use, to keep start-up quick."""

import functools
import re
from typing import Any

from physics_lab.core.errors import InputError, unknown
from physics_lab.core.kind import Kind
from physics_lab.core.plugins import installed
from physics_lab.core.space import Space
from physics_lab.core.witness import Witness
from physics_lab.kinds import BUILT_IN_KINDS

_ENGINES = {  # With their kinds.
    "bullet": ("jenga", "stack"),
    "mujoco": ("jenga", "stack"),
    "pymunk": ("bubble", "match3"),
}


def kind_names() -> list[str]:
    return [*BUILT_IN_KINDS, *(kind.name for kind in installed(Kind))]


@functools.cache
def kind_named(name: str) -> Kind[Any, Any]:
    """Return a kind, however its name is capitalised or hyphenated."""
    match folded_name(name):
        case "jenga":
            from physics_lab.kinds.jenga.kind import JengaKind

            return JengaKind()
        case "stack":
            from physics_lab.kinds.stack.kind import StackKind

            return StackKind()
        case "bubble":
            from physics_lab.kinds.bubble.kind import BubbleKind

            return BubbleKind()
        case "match3":
            from physics_lab.kinds.match3.kind import Match3Kind

            return Match3Kind()
    for kind in installed(Kind):
        if folded_name(kind.name) == folded_name(name):
            return kind
    raise InputError(unknown("kind", name, kind_names()))


@functools.cache
def space_of(kind: str) -> Space[Any]:
    match kind:
        case "jenga":
            from physics_lab.kinds.jenga.space import JengaSpace

            return JengaSpace()
        case "stack":
            from physics_lab.kinds.stack.space import StackSpace

            return StackSpace()
        case "bubble":
            from physics_lab.kinds.bubble.space import BubbleSpace

            return BubbleSpace()
        case "match3":
            from physics_lab.kinds.match3.space import Match3Space

            return Match3Space()
    for space in installed(Space):
        if space.kind == kind:
            return space
    raise InputError(f"the kind {kind!r} has no generator. Add a Space to its plugin.")


def engines_of(kind: str) -> list[str]:
    """Name the engines that can simulate a kind."""
    outside = (witness.name for witness in installed(Witness) if kind in witness.kinds)
    return [*(name for name, kinds in _ENGINES.items() if kind in kinds), *outside]


@functools.cache
def witness_named(engine: str, kind: str) -> Witness[Any, Any]:
    match engine, kind:
        case "bullet", "jenga":
            from physics_lab.kinds.jenga.witness import BulletTowers

            return BulletTowers()
        case "mujoco", "jenga":
            from physics_lab.kinds.jenga.mujoco import MujocoTowers

            return MujocoTowers()
        case "bullet", "stack":
            from physics_lab.kinds.boxes.witness import BulletWitness

            return BulletWitness()
        case "mujoco", "stack":
            from physics_lab.kinds.boxes.mujoco import MujocoWitness

            return MujocoWitness()
        case "pymunk", "bubble":
            from physics_lab.kinds.bubble.witness import BubbleWitness

            return BubbleWitness()
        case "pymunk", "match3":
            from physics_lab.kinds.match3.witness import Match3Witness

            return Match3Witness()
    for witness in installed(Witness):
        if witness.name == engine and kind in witness.kinds:
            return witness
    raise InputError(unknown("engine", engine, engines_of(kind)))


def folded_name(name: str) -> str:
    return re.sub("[-_ ]", "", name.lower())
