"""Put a bubble case to Pymunk. The snap and the matching of colours are the rules' own."""

import math

from physics_lab.core.witness import Simulated, Witness
from physics_lab.engines import bubble_drop
from physics_lab.engines.bubble_flight import Flown, fly
from physics_lab.kinds.bubble.answer import BubbleAnswer
from physics_lab.kinds.bubble.case import MAX_STEPS, BubbleCase, Engine, fixed_steps
from physics_lab.kinds.bubble.generate import whole_degrees
from physics_lab.kinds.bubble.rules import flight_evidence, landing_answer
from physics_lab.kinds.grids import as_lists
from rules.bubble import Board, Flight, Landing, exact, snap
from rules.bubble.grid import Cell, centre, width
from rules.bubble.shots import popped_by

# Diameters. The engine overshoots by 1e-8 at each of at most 1,000 bounces, and comes back by as
# much. A shot this near to a graze, a corner or the border of two cells may go either way.
RESOLUTION = 2e-5


class BubbleWitness(Witness[BubbleCase, BubbleAnswer]):
    name = "pymunk"
    title = "Pymunk"
    kinds = ("bubble",)

    def simulate(self, case: BubbleCase, record: bool = False) -> Simulated[BubbleAnswer]:
        """Fly the shot and, if it pops a group, see what falls.

        A recording is in diameters, with y down from the ceiling:

            path       [[x, y], ...]: the launcher, each bounce, the stop; empty with no flight
            falling    [[row, column], ...]: the bubbles that drop
            frames     for each step of the drop, [[x, y], ...] in the order of `falling`
            time_step  seconds between frames
        """
        board, shot = case.position, case.required_shot()
        cell, bounces = shot.cell, 0
        evidence = BubbleAnswer()
        if shot.angle is not None:
            flown = _fly(board, shot.angle, case.engine)
            flight = Flight(flown.path, snap(board, flown.path[-1]))
            cell, bounces = flight.cell, flight.bounces
            stepped = case.engine.time_step is not None
            evidence = flight_evidence(flight) | BubbleAnswer(
                stepped=stepped, tunnelled=flown.tunnelled
            )

        landing, frames = _land(board, cell, shot.colour, record)
        answer = landing_answer(cell, bounces, landing) | evidence
        if not record:
            return Simulated(answer)
        recording = {
            "path": as_lists(evidence.path),
            "falling": as_lists(landing.dropped),
            "frames": frames,
            "time_step": bubble_drop.TIME_STEP,
        }
        return Simulated(answer, recording)

    def resolution(self, simulation: BubbleAnswer) -> float:
        return RESOLUTION


def stepping_faults(case: BubbleCase) -> dict[int, str] | None:
    """Fly every whole degree that a sweep would, with the case's fixed step.

    Return "tunnels" or "lands elsewhere" for each angle that misses the exact rule's cell, or
    None if the step is so fine that this would take more than a few seconds.
    """
    board, angles = case.position, whole_degrees(case.grid)
    if sum(fixed_steps(case.engine, board.grid, angle) for angle in angles) > MAX_STEPS:
        return None
    faults = {}
    for angle in angles:
        flown = _fly(board, angle, case.engine)
        if snap(board, flown.path[-1]) != exact(board, angle).cell:
            faults[angle] = "tunnels" if flown.tunnelled else "lands elsewhere"
    return faults


def _fly(board: Board, angle: float, engine: Engine) -> Flown:
    grid = board.grid
    centres = [centre(grid, *cell) for cell in board.bubbles]
    launcher = grid.launcher_x, grid.launcher_y
    return fly(centres, width(grid), launcher, angle, grid.contact, engine.speed, engine.time_step)


def _land(
    board: Board, cell: Cell | None, colour: str, record: bool
) -> tuple[Landing, list[list[list[float]]]]:
    if cell is None:
        return Landing((), (), board), []
    popped = popped_by(board, cell, colour)
    joined = board.with_bubble(cell, colour)
    if not popped:
        return Landing((), (), joined), []
    cells = list(joined.bubbles)
    centres = [centre(board.grid, *each) for each in cells]
    neighbours = max(1, math.hypot(0.5, board.grid.row_height))
    outcome = bubble_drop.drop(centres, [cells.index(each) for each in popped], record, neighbours)
    dropped = tuple(cells[number] for number in outcome.fallen)
    frames = [[[round(x, 3), round(y, 3)] for x, y in frame] for frame in outcome.frames if frame]
    return Landing(popped, dropped, joined.without(popped + dropped)), frames
