"""Stability rules for stacks of boxes and of other bodies. z is up and the ground is z = 0."""

from rules.stack.area import area
from rules.stack.block import Block
from rules.stack.critical import CriticalAngle, critical_angle
from rules.stack.equilibrium import Equilibrium, equilibrium
from rules.stack.highs import SolverError
from rules.stack.original import original
from rules.stack.placing.stack import Stack
from rules.stack.support import support
from rules.stack.verdict import Force, Movement, NotApplicable, Verdict
from rules.stack.vertical import Vertical, vertical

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
