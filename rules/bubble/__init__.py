"""The bubble shooter: a hexagonal board, the flight of a shot, and what pops and drops."""

from rules.bubble.board import Board
from rules.bubble.grid import Grid, make_grid
from rules.bubble.shots import Flight, Landing, exact, floating, place, snap

__all__ = ["Board", "Flight", "Grid", "Landing", "exact", "floating", "make_grid", "place", "snap"]
