"""The HiGHS solver, set up once for every program here. It is imported on first use."""

from collections.abc import Sequence
from typing import Any


class SolverError(RuntimeError):
    """The solver gave no answer. That says nothing about whether the stack stands."""


def new_solver() -> Any:
    import highspy

    solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")  # It costs more than it saves here.
    solver.setOptionValue("primal_feasibility_tolerance", 1e-9)
    # By default it starts a thread for every two cores, in each worker. A fork would lose them.
    solver.setOptionValue("threads", 1)
    return solver


def require_accepted(status: Any) -> None:
    """Check what HiGHS answered when it was handed a program."""
    import highspy

    if status == highspy.HighsStatus.kError:
        raise SolverError("HiGHS refused the program: the stack's numbers are too extreme.")


def optimum(solver: Any, methods: Sequence[str] = ("simplex", "ipm")) -> Any:
    """Solve a program that is known to be feasible, so that any other status is an error."""
    import highspy

    for method in methods:
        solver.setOptionValue("solver", method)
        if solver.run() == highspy.HighsStatus.kError:
            # It refuses one thread if the caller's own programs have already started more.
            solver.setOptionValue("threads", 0)
            solver.run()
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kOptimal:
            return solver.getSolution()
        solver.clearSolver()
    raise SolverError(f"HiGHS stopped with status '{solver.modelStatusToString(status)}'.")
