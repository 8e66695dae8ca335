"""Games between named players, and what is kept of them."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from pydantic import ValidationError

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.core.errors import InputError, RuleFailed
from physics_lab.core.judgement import AnyJudgement
from physics_lab.kinds.games import host_named
from physics_lab.kinds.host import HUMAN, ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.registry import kind_named
from physics_lab.scenario.problems import first_problem
from physics_lab.work.play.own_players import Entrant, OwnPlayer
from rules.play import Choice, Game, Played, Player, play

_OF_REAL_JENGA = ("spread", "engine")

Watch = Callable[[Any, Any], None]  # Shown the states before and after each move.


@dataclass(frozen=True)
class Standing:
    """How a game stands between two moves."""

    score: int
    moves_left: int | None  # None where they are not limited.
    unmet: Mapping[str, int]  # What the goal still asks for.

    @classmethod
    def of(cls, game: Game[Any, Any], state: Any) -> Self:
        return cls(game.score(state), game.moves_left(state), game.unmet(state))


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
    standings: tuple[Standing, ...] = field(default=(), repr=False)  # With cases: one more.
    unmet: Mapping[str, int] = field(default_factory=dict)  # At the end.
    losing_move: int | None = None  # From 1: the last, if whoever made it then lost.
    stuck: bool = False  # Whether it ended early, with no move to make.
    stars: int | None = None  # At the end, if the game gives any.
    first_seat: int = 0  # Of whoever made the first move.
    films: tuple[Json | None, ...] = field(default=(), repr=False)  # Where an engine played it.
    details: Json = field(default_factory=dict, repr=False)  # What only this game has to tell.


@dataclass(frozen=True)
class Match:
    """Who plays what. Called with a seed, it plays one game, so it is a task for a worker."""

    game: str
    entrants: tuple[Entrant, ...]
    describe: Callable[[Any], str]  # Puts a move in words.
    rules: str = STANDARD
    settings: Settings = field(default_factory=dict)
    start: Case | None = None
    with_cases: bool = False
    title: str = ""  # Names the cases, in place of the game and the seed.

    @property
    def host(self) -> Host[Any, Any, Any]:
        return host_named(self.game, self.rules)

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(map(str, self.entrants))

    @property
    def can_be_won(self) -> bool:
        return self.set_up(0)[0].can_be_won

    @property
    def rule(self) -> str:
        """The name of the rule by which the game is played."""
        return ORIGINAL if self.host.rules == ORIGINAL else kind_named(self.game).exact_rule

    def check(self) -> None:
        """Refuse, before any game starts, what could not be played."""
        host = self.host
        for each in self.entrants:
            if each != HUMAN:
                player_of(host, each)
        allowed = host.play_settings + (() if self.start else host.deal_settings)
        for key in sorted(self.settings.keys() - allowed):
            reason = "with --from" if key in host.deal_settings else f"to {host.rules} {host.kind}"
            remedy = (
                "Add --real"
                if key in _OF_REAL_JENGA and reason.endswith("jenga")
                else "Leave it out"
            )
            raise InputError(f"--{key.replace('_', '-')} does not apply {reason}. {remedy}.")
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

    def __call__(
        self, seed: int, seated: Sequence[Player] = (), watch: Watch | None = None
    ) -> GameRecord:
        game, start = self.set_up(seed)
        return self.record(game, self.play(game, start, seed, seated, watch=watch), seed)

    def record(self, game: Game[Any, Any], played: Played[Any, Any], seed: int) -> GameRecord:
        end, name = played.states[-1], self.title or f"{self.host.kind} seed {seed}"
        cases = tuple(self.cases_of(game, played, name)) if self.with_cases else ()
        standings = tuple(Standing.of(game, state) for state in played.states if self.with_cases)
        outcome = played.score, played.winner, played.finished, end
        verdict = game.unmet(end), _losing_move(game, played), game.is_stuck(end), game.stars(end)
        return GameRecord(
            seed, played.moves, *outcome, cases, standings, *verdict, game.seat(played.states[0])
        )

    def play(
        self,
        game: Game[Any, Any],
        start: Any,
        seed: int,
        seated: Sequence[Player] = (),
        made: int = 0,
        watch: Watch | None = None,
    ) -> Played[Any, Any]:
        """Play on from a state, after `made` moves. If a user's player breaks, say where."""
        players = seated or [player_of(self.host, each) for each in self.entrants]
        turns = made

        def whoever_is_next(game: Game[Any, Any], state: Any, rng: random.Random) -> Choice[Any]:
            nonlocal turns
            turns += 1
            return players[game.seat(state) % len(players)](game, state, rng)

        try:
            return play(game, [whoever_is_next] * len(players), seed, start, watch=watch)
        except RuleFailed as error:
            level = f" of {self.start.name}" if self.start else ""
            raise RuleFailed(f"at move {turns}{level} with seed {seed}, {error}") from None

    def replayed(self, judged: AnyJudgement, record: GameRecord, number: int) -> AnyJudgement:
        """Add to the judgement of a move, from 0, what an engine saw of it in the game itself."""
        return judged

    def cases_of(self, game: Game[Any, Any], played: Played[Any, Any], name: str) -> Iterator[Case]:
        """Turn each move into a case that expects what the exact rule says."""
        host, kind = self.host, kind_named(self.game)
        for number, move in enumerate(played.moves):
            keys = {"kind": kind.name, "name": f"{name}, move {number + 1}"}
            mover = self.players[game.seat(played.states[number]) % len(self.players)]
            keys["description"] = f"{mover}: {self.describe(move)}"
            keys |= host.case_keys(game, played.states[number], move, played.states[number + 1])
            try:
                case = kind.case_type.model_validate(keys)
                expect = kind.pin(kind.exact.screen(case))
            except ValidationError as error:
                cause = first_problem(error)
                raise InputError(f"cannot record move {number + 1}: {cause}") from None
            except ValueError as error:
                raise InputError(f"cannot record move {number + 1}: {error}") from None
            if self.rule == ORIGINAL:
                said = kind.pin(kind.rules_by_name[ORIGINAL].screen(case))
                expect |= {"rules": {ORIGINAL: said}} if said != expect else {}
            yield kind.case_type.model_validate(keys | {"expect": expect})


def player_of(host: Host[Any, Any, Any], entrant: Entrant) -> Player:
    return entrant if isinstance(entrant, OwnPlayer) else host.player(entrant)


def _losing_move(game: Game[Any, Any], played: Played[Any, Any]) -> int | None:
    if not (played.moves and played.finished and game.can_be_won):
        return None
    mover = game.seat(played.states[-2])
    lost = played.winner is None if game.seats == 1 else played.winner not in (None, mover)
    return len(played.moves) if lost else None
