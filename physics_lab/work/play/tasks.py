"""Share games out among workers."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from physics_lab.core import limits
from physics_lab.core.errors import RuleFailed
from physics_lab.work.play.own_players import Entrant, OwnPlayer
from physics_lab.work.workers import Broken, Workers, cores

T = TypeVar("T")
R = TypeVar("R")

_GAME_SECONDS = 86_400.0  # Built-in players always finish. This only bounds a stuck worker.


@dataclass(frozen=True)
class Venue:
    """Where games are played."""

    jobs: int | None = None
    scheduler: str | None = None
    timeout: float = limits.CASE_SECONDS  # For a task in which a user's player takes part.

    def each_of(
        self, task: Callable[[T], R], items: Sequence[T], players: Iterable[Entrant] = ()
    ) -> Iterator[R]:
        """Yield the task's outcome for each item, in order. Raise RuleFailed if a player breaks."""
        own = [player for player in players if isinstance(player, OwnPlayer)]
        jobs = max(1, min(self.jobs or cores(), len(items)))
        if jobs == 1 and not own and self.scheduler is None:
            yield from map(task, items)
            return
        with self.workers(jobs, own) as workers:
            for item, outcome in zip(items, workers.map(task, items), strict=True):
                if isinstance(outcome, Broken) and own:
                    raise RuleFailed(outcome.cause)
                # Doing it again here gives the same result, or the exception in place of its text.
                yield task(item) if isinstance(outcome, Broken) else outcome

    @contextlib.contextmanager
    def workers(self, jobs: int, own: Sequence[OwnPlayer]) -> Iterator[Workers]:
        """Start workers, and make sure that they can load the users' players."""
        with Workers(jobs, self.scheduler, self.timeout if own else _GAME_SECONDS) as workers:
            for player in own:
                player.require_loadable(workers)
            yield workers
