"""The HiGHS solver, set up once for every program here. It is imported on first use."""

import math
from typing import Any

from rules.stack.verdict import SolverError


class Program:
    """A linear program whose rows must equal `needed`, built column by column."""

    def __init__(self, needed: list[float]) -> None:
        self.needed = needed
        self._starts = [0]
        self._rows: list[int] = []
        self._values: list[float] = []
        self._terms: list[tuple[float, float, float]] = []

    def add(
        self,
        rows: list[int],
        values: list[float],
        cost: float = 0.0,
        least: float = 0.0,
        most: float = math.inf,
    ) -> None:
        self._rows += rows
        self._values += values
        self._starts.append(len(self._rows))
        self._terms.append((cost, least, most))

    def solver(self) -> Any:
        import highspy

        program: Any = highspy.HighsLp()
        program.num_col_, program.num_row_ = len(self._terms), len(self.needed)
        program.col_cost_, program.col_lower_, program.col_upper_ = zip(*self._terms, strict=True)
        program.row_lower_ = program.row_upper_ = self.needed
        program.a_matrix_.start_ = self._starts
        program.a_matrix_.index_ = self._rows
        program.a_matrix_.value_ = self._values
        solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("presolve", "off")  # It costs more than it saves here.
        solver.setOptionValue("primal_feasibility_tolerance", 1e-9)
        if solver.passModel(program) == highspy.HighsStatus.kError:
            raise SolverError("HiGHS refused the program: the stack's numbers are too extreme.")
        return solver


def optimum(solver: Any, interior: bool = False) -> Any:
    """Solve a program that is known to be feasible, so that any other status is an error."""
    import highspy

    for method in ("ipm", "simplex") if interior else ("simplex", "ipm"):
        solver.setOptionValue("solver", method)
        _run(solver)
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kOptimal:
            return solver.getSolution()
        solver.clearSolver()
    raise SolverError(f"HiGHS stopped with status '{solver.modelStatusToString(status)}'.")


def _run(solver: Any) -> None:
    """Solve, and leave HiGHS's pool of threads as it was: the caller's own, or none.

    The first solve fixes the size of that pool, and any later one that asks for another fails.
    """
    if solver.getThreadSchedulerNumThreads():
        solver.setOptionValue("threads", 0)  # Any number.
        solver.run()
        return
    solver.setOptionValue("threads", 1)  # More would be lost in a fork, and gain nothing here.
    try:
        solver.run()
    finally:
        solver.resetThreadScheduler(True)
