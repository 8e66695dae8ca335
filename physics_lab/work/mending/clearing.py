"""Take stacks apart on workers, where each trial has the time limit of a case."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any

from physics_lab.core.errors import InputError
from physics_lab.core.progress import Progress
from physics_lab.kinds.registry import kind_named, witness_named
from physics_lab.kinds.stack.case import StackCase
from physics_lab.kinds.stack.clearing import Clearing, clearing
from physics_lab.work.judge import engines_chosen
from physics_lab.work.workers import Broken, Workers


def clear_each(
    cases: Sequence[StackCase],
    engines: Sequence[str],
    simulate: bool,
    jobs: int | None,
    timeout: float,
    progress: Progress,
) -> Generator[Clearing | Broken]:
    kind = kind_named("stack")
    names = engines_chosen(engines, [kind], simulate) or [kind.engine]
    witnesses = [witness_named(name, kind.name) for name in names if simulate]
    done, usual = 0, sum(len(case.blocks) for case in cases) * (4 if simulate else 2)

    def each(task: Callable[[StackCase], Any], trials: Iterable[StackCase]) -> Iterator[Any]:
        nonlocal done
        for outcome in workers.map(task, trials):
            if isinstance(outcome, Broken):
                raise InputError(outcome.cause)
            done += 1
            progress("Trials", done, max(done + 1, usual))
            yield outcome

    with Workers(jobs, timeout=timeout) as workers:
        for case in cases:
            try:
                yield clearing(case, witnesses, each)
            except InputError as error:
                yield Broken(str(error))
