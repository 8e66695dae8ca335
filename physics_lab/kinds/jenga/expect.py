"""What a Jenga case can expect, beyond what any stack can."""

from typing import Annotated

from pydantic import Field

from physics_lab.core.case import Integer, Number, pair
from physics_lab.kinds.boxes.expect import StackClaim, StackExpect

Place = Annotated[
    tuple[Integer, Integer], pair("expected [level, index], such as [3, 1]. Both count from 0.")
]


class JengaClaim(StackClaim):
    loose: list[Place] | None = None
    """[level, index] of each block below the top layer that carries nothing, in any order."""
    probe_force: Number | None = None
    """In weights of a block, to 1%."""


class JengaExpect(JengaClaim, StackExpect):
    rules: dict[str, JengaClaim] = Field(default_factory=dict)  # type: ignore[assignment]
    """Known wrong answers, by rule. Each is held to its pin alone."""
    simulation: JengaClaim | None = None
    """A known difference of the engine's."""
