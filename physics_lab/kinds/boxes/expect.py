"""What a stack or a Jenga case can expect."""

from pydantic import Field

from physics_lab.core.case import Integer, Model, Number
from physics_lab.kinds.boxes.fields import Degrees, Share, Stands


class StackClaim(Model):
    stands: Stands = True
    """Whether it stays as it is written: true, false or marginal."""
    falls: Stands = False
    """Whether some point moves farther than `settle_limit`."""
    settles_by: Number | None = None
    """The farthest that any point moves on the way to rest, to 10% or within the tolerance."""
    friction_needed: Number | None = None
    """The least coefficient with which it stands, to 1%."""
    margin: Number | None = None
    """In the case's unit of length, to a thousandth of a block width."""
    critical_angle: Degrees | None = None
    """The least tilt at which it gives way, to a tenth of a degree."""
    failing_step: Integer | None = None
    """Of a build, counted from 1."""
    collapse_probability: Share | None = None
    """It must lie in the interval that the samples give."""
    pull_force: Number | None = None
    """In weights of the block, to 1%."""
    drags: Stands = False
    """Whether the pulled block takes others along."""
    loads: list[Number] | None = None
    """The mass on each block, to 1%."""
    side_loads: list[Number] | None = None
    """The greatest push on any side of each block, as a mass, to 1%."""
    overloaded: list[Integer] = Field(default_factory=list)
    """The indices of the blocks that are above their `max_load`."""


class StackExpect(StackClaim):
    rules: dict[str, StackClaim] = Field(default_factory=dict)
    """Known wrong answers, by rule. Each is held to its pin alone."""
    simulation: StackClaim | None = None
    """A known difference of the engine's."""
