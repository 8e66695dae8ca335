"""A board of bubbles: text for people, an array for the kernels."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rules.bubble.grid import Cell, Grid, around, contains, make_grid, row_length

# (rows, columns) of character codes, 0 where there is no bubble.
Cells = NDArray[np.int8]

EMPTY = "."
COLOURS = "RGBYPOCM"  # In the order in which a game takes them.
_USUAL_GRID = make_grid()


def codes(colours: str) -> Cells:
    return np.frombuffer(bytearray(colours, "ascii"), np.int8)


@dataclass(frozen=True)
class Board:
    """Bubbles on a grid. Build one with `Board.of`.

    `rows` run from the ceiling down, each at full length, and stop at the last bubble.
    """

    rows: tuple[str, ...]
    grid: Grid

    @classmethod
    def of(cls, rows: Iterable[str], grid: Grid = _USUAL_GRID) -> Self:
        """Read rows such as ["RRG", "B.B"]. Whatever is left out is empty."""
        padded = [text.ljust(row_length(grid, row), EMPTY) for row, text in enumerate(rows)]
        for row, text in enumerate(padded):
            if not contains(grid, row, len(text) - 1):
                raise ValueError(
                    f"Row {row} ({text!r}) does not fit {grid.rows} rows of {grid.columns}. "
                    "Shorten it, or pass a larger grid."
                )
        while padded and not padded[-1].strip(EMPTY):
            padded.pop()
        return cls(tuple(padded), grid)

    @classmethod
    def holding(cls, bubbles: Mapping[Cell, str], grid: Grid) -> Self:
        """Build the board that has these colours in these cells."""
        depth = max((row + 1 for row, _ in bubbles), default=0)
        rows = (
            "".join(bubbles.get((row, column), EMPTY) for column in range(row_length(grid, row)))
            for row in range(depth)
        )
        return cls.of(rows, grid)

    @classmethod
    def from_cells(cls, cells: Cells, grid: Grid) -> Self:
        lines = (line.tobytes().decode().replace("\0", EMPTY) for line in cells[: grid.rows])
        return cls.of((line.rstrip(EMPTY) for line in lines), grid)

    @cached_property
    def bubbles(self) -> dict[Cell, str]:
        """The colour in each occupied cell, in reading order."""
        return {
            (row, column): colour
            for row, text in enumerate(self.rows)
            for column, colour in enumerate(text)
            if colour != EMPTY
        }

    def cells(self) -> Cells:
        """Return a fresh array for the kernels."""
        rows, columns = self.grid.rows, self.grid.columns
        text = "".join(row.ljust(columns, EMPTY) for row in self.rows).ljust(rows * columns, EMPTY)
        return codes(text.replace(EMPTY, "\0")).reshape(rows, columns)

    def all_rows(self) -> list[str]:
        """Return every row of the grid, the empty ones too."""
        below = range(len(self.rows), self.grid.rows)
        return [*self.rows, *(EMPTY * row_length(self.grid, row) for row in below)]

    def neighbours(self, cell: Cell) -> list[Cell]:
        """List the cells of the grid that touch one, in reading order."""
        return [other for other in around(self.grid, *cell) if contains(self.grid, *other)]

    def is_vacant(self, cell: Cell) -> bool:
        """Tell whether a cell is on the grid and empty."""
        return contains(self.grid, *cell) and cell not in self.bubbles

    def with_bubble(self, cell: Cell, colour: str) -> Self:
        return self.holding({**self.bubbles, cell: colour}, self.grid)

    def without(self, cells: Iterable[Cell]) -> Self:
        gone = set(cells)
        return self.holding({at: c for at, c in self.bubbles.items() if at not in gone}, self.grid)
