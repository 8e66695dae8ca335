"""Stability rules for stacks of boxes and of other bodies. z is up and the ground is z = 0."""

from rules.stack.block import Block
from rules.stack.cheap.area import area
from rules.stack.cheap.original import original
from rules.stack.cheap.support import support
from rules.stack.cheap.vertical import Vertical, vertical
from rules.stack.critical import CriticalAngle, critical_angle
from rules.stack.equilibrium import Equilibrium, equilibrium
from rules.stack.planner.stack import Stack
from rules.stack.verdict import Force, Movement, NotApplicable, SolverError, Verdict

__all__ = [
    "Block",
    "CriticalAngle",
    "Equilibrium",
    "Force",
    "Movement",
    "NotApplicable",
    "SolverError",
    "Stack",
    "Verdict",
    "Vertical",
    "area",
    "critical_angle",
    "equilibrium",
    "original",
    "support",
    "vertical",
]
