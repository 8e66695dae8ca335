"""Games between named players, and what is kept of them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from physics_lab.core.case import Case
from physics_lab.core.errors import InputError
from physics_lab.kinds.games import host_named
from physics_lab.kinds.host import HUMAN, ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.registry import kind_named
from physics_lab.work.workers import Broken, Workers, cores
from rules.play import Game, Played, Player, play

_GAME_SECONDS = 86_400.0  # Every game ends by its own rules. This only bounds a stuck worker.


@dataclass(frozen=True)
class GameRecord:
    """One game, small enough to keep thousands."""

    seed: int
    moves: tuple[Any, ...]
    score: int
    winner: int | None
    finished: bool
    end: Any = field(repr=False)
    cases: tuple[Case, ...] = field(default=(), repr=False)  # One for each move, if asked for.


@dataclass(frozen=True)
class Match:
    """Who plays what. Called with a seed, it plays one game, so it is a task for a worker."""

    game: str
    players: tuple[str, ...]
    describe: Callable[[Any], str]  # Puts a move in words.
    rules: str = STANDARD
    settings: Settings = field(default_factory=dict)
    start: Case | None = None
    with_cases: bool = False

    @property
    def host(self) -> Host[Any, Any, Any]:
        return host_named(self.game, self.rules)

    @property
    def rule(self) -> str:
        """The name of the rule by which the game is played."""
        return ORIGINAL if self.host.rules == ORIGINAL else kind_named(self.game).exact_rule

    def check(self) -> None:
        """Refuse, before any game starts, what could not be played."""
        host = self.host
        for name in set(self.players) - {HUMAN}:
            host.player(name)
        allowed = host.play_settings + (() if self.start else host.deal_settings)
        for key in sorted(self.settings.keys() - allowed):
            reason = "with --from" if key in host.deal_settings else f"to {host.rules} {host.kind}"
            raise InputError(f"--{key} does not apply {reason}. Leave it out.")
        if self.start is not None and self.start.kind != host.kind:
            raise InputError(f"--from gives a {self.start.kind} case. Give a {host.kind} one.")
        try:
            seats = self.set_up(0)[0].seats
        except ValueError as error:
            raise InputError(str(error)) from None
        if len(self.players) > seats:
            room = "one seat" if seats == 1 else f"{seats} seats"
            raise InputError(f"{host.kind} has {room}. Give --player less often.")

    def set_up(self, seed: int) -> tuple[Game[Any, Any], Any]:
        if self.start is not None:
            return self.host.position(self.start, self.settings, seed)
        game = self.host.game(self.settings)
        return game, game.start(seed)

    def __call__(self, seed: int, seated: Sequence[Player] = ()) -> GameRecord:
        game, start = self.set_up(seed)
        played = play(game, seated or [self.host.player(n) for n in self.players], seed, start)
        name = f"{self.host.kind} seed {seed}"
        cases = tuple(self.cases_of(game, played, name)) if self.with_cases else ()
        outcome = played.score, played.winner, played.finished
        return GameRecord(seed, played.moves, *outcome, played.states[-1], cases)

    def cases_of(self, game: Game[Any, Any], played: Played[Any, Any], name: str) -> Iterator[Case]:
        """Turn each move into a case that expects what the exact rule says."""
        host, kind = self.host, kind_named(self.game)
        for number, move in enumerate(played.moves):
            keys = {"kind": kind.name, "name": f"{name}, move {number + 1}"}
            keys["description"] = (
                f"{self.players[number % len(self.players)]}: {self.describe(move)}"
            )
            keys |= host.case_keys(game, played.states[number], move, played.states[number + 1])
            case = kind.case_type.model_validate(keys)
            try:
                expect = kind.pin(kind.exact.screen(case))
            except ValueError as error:
                raise InputError(f"cannot record move {number + 1}: {error}") from None
            if self.rule == ORIGINAL:
                said = kind.pin(kind.rules_by_name[ORIGINAL].screen(case))
                expect |= {"rules": {ORIGINAL: said}} if said != expect else {}
            yield kind.case_type.model_validate(keys | {"expect": expect})


def each_of(task: Callable[[Any], Any], items: Sequence[Any], jobs: int | None) -> Iterator[Any]:
    """Yield the task's outcome for each item in order, from workers if there is work for two."""
    jobs = min(jobs or cores(), len(items))
    if jobs <= 1:
        yield from map(task, items)
        return
    with Workers(jobs, timeout=_GAME_SECONDS) as workers:
        for item, outcome in zip(items, workers.map(task, items), strict=True):
            # Doing it again here gives the same result, or the real exception in place of its text.
            yield task(item) if isinstance(outcome, Broken) else outcome
