"""The arrays in which the kernels play a game."""

from typing import NamedTuple

from rules.match3.gems import Gems
from rules.match3.legality import Mask
from rules.match3.parts import Tally
from rules.match3.ruleset import Switches
from rules.match3.supply import Supply


class Workspace(NamedTuple):
    """In a batch, each of the first four has a row for every game."""

    board: Gems
    supply: Supply
    tally: Tally
    legal: Mask  # For each numbered swap.
    work: Gems  # As `matching.scratch` makes it.
    switches: Switches
