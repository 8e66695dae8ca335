"""Jenga for two seats, under the standard rules and under the original's."""

from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from rules.compiling import compiled
from rules.jenga import original, turns
from rules.jenga.tower import Layers
from rules.play.batch import Batch, Flags, Numbers
from rules.play.game import Game

Move = tuple[int, ...]  # Level, index and, under the standard rules, the slot on top.

MAX_LAYERS = 100  # At the start of a game.
_ORIGINAL_MOVES = 100

_TO_BYTES = bytes.maketrans(b"01", b"\0\1")
_TO_TEXT = bytes.maketrans(b"\0\1", b"01")


@dataclass(frozen=True, kw_only=True)
class Progress:
    played: int = 0
    fallen: bool = False  # The last move brought the tower down.


S = TypeVar("S", bound=Progress)


@dataclass(frozen=True)
class Position(Progress):
    blocks: bytes  # Three for each layer, bottom first: 1 for a block, 0 for a gap.

    @classmethod
    def of(cls, layers: Layers, played: int = 0, fallen: bool = False) -> Self:
        return cls("".join(layers).encode().translate(_TO_BYTES), played=played, fallen=fallen)

    @property
    def layers(self) -> list[str]:
        text = self.blocks.translate(_TO_TEXT).decode()
        return [text[start : start + 3] for start in range(0, len(text), 3)]

    def tower(self, spare: int = 1) -> turns.Tower:
        """Return a fresh array for the kernels, with `spare` empty layers on top."""
        return np.frombuffer(bytearray(self.blocks + bytes(3 * spare)), np.uint8).reshape(-1, 3)


@dataclass(frozen=True)
class TakingTurns(Game[S, Move]):
    """Whoever brings the tower down loses, and so does a player with no move."""

    layers: int = 18
    seats = 2

    def __post_init__(self) -> None:
        if not 1 <= self.layers <= MAX_LAYERS:
            raise ValueError(f"cannot play on {self.layers} layers. Use 1 to {MAX_LAYERS}.")

    def seat(self, state: S) -> int:
        return state.played % 2

    def score(self, state: S) -> int:
        """Count the moves that left the tower standing."""
        return max(0, state.played - state.fallen)

    def winner(self, state: S) -> int | None:
        if state.fallen:
            return self.seat(state) if state.played else None
        return None if self.moves(state) else 1 - self.seat(state)


class Jenga(TakingTurns[Position]):
    """Take a block from below the highest complete layer, and lay it on top.

    The top layer is completed before another starts. A tower that is marginal counts as fallen.
    """

    def start(self, seed: int) -> Position:
        return Position.of(["111"] * self.layers)

    def position(self, layers: Layers) -> Position:
        """Return the state in which seat 0 is to move on this tower."""
        tower = Position.of(layers).tower()
        return _from_array(tower, 0, compiled(turns.margin_of)(tower))

    def moves(self, state: Position) -> list[Move]:
        if state.fallen:
            return []
        tower = state.tower()
        legal = np.empty(9 * len(tower), np.bool_)
        compiled(turns.mark_moves)(tower, legal)
        return [(n // 9, n // 3 % 3, n % 3) for n in legal.nonzero()[0].tolist()]

    def advance(self, state: Position, move: Move) -> Position:
        tower = state.tower()
        return _from_array(tower, state.played + 1, _make_move(tower, move))

    def gains(self, state: Position) -> dict[Move, float]:
        """Rate moves by the margin after placing, in block widths; -1.5 for an emptied layer."""
        return {move: max(_make_move(state.tower(), move), -1.5) for move in self.moves(state)}

    def playout(self, state: Position, seat: int, horizon: int, luck: int) -> float:
        """Return -1 if random moves end with `seat` losing, else 0."""
        if state.fallen:
            return -float(self.seat(state) != seat)
        tower = state.tower(spare=horizon // 3 + 2)
        legal = np.empty(9 * len(tower), np.bool_)
        stood = compiled(turns.playout)(tower, legal, np.array([luck]), horizon)
        return -float(stood < horizon and (state.played + stood) % 2 == seat)


class OriginalJenga(TakingTurns[Position]):
    """Take any block below the last layer, and add a whole new layer, up to 100 times."""

    def start(self, seed: int) -> Position:
        return Position.of(["111"] * self.layers)

    def position(self, layers: Layers) -> Position:
        return Position.of(layers)

    def moves(self, state: Position) -> list[Move]:
        if state.fallen or state.played >= _ORIGINAL_MOVES:
            return []
        return [divmod(n, 3) for n, block in enumerate(state.blocks[:-3]) if block]

    def advance(self, state: Position, move: Move) -> Position:
        layers = [*original.without(state.layers, *move), "111"]
        return Position.of(layers, state.played + 1, not original.is_stable(layers))

    def gains(self, state: Position) -> dict[Move, float]:
        """Rate moves by the original's safety score."""
        scores = original.safety_scores(state.layers) if self.moves(state) else []
        return {(level, index): safety for level, index, safety in scores}

    def winner(self, state: Position) -> int | None:
        return self.seat(state) if state.fallen else None


class JengaBatch(Batch[Position]):
    """Standard games in which one agent makes every move, and scores 1 for each that stands."""

    def __init__(self, game: Jenga, count: int) -> None:
        self._first = game.start(0).tower(spare=2 * game.layers + 1)  # A block to a layer at most.
        super().__init__(count, 9 * len(self._first))
        self.towers = np.zeros((count, *self._first.shape), np.uint8)
        self._first_legal = self.legal[0].copy()
        compiled(turns.mark_moves)(self._first, self._first_legal)

    def state(self, number: int) -> Position:
        tower = self.towers[number]
        return _from_array(tower, int(self.played[number]), compiled(turns.margin_of)(tower))

    def _deal(self, which: Flags) -> None:
        self.towers[which], self.legal[which] = self._first, self._first_legal

    def _move(self, actions: Numbers, gained: Numbers) -> None:
        compiled(turns.move_all)(self.towers, self.legal, self.over, self.played, actions, gained)


def _make_move(tower: turns.Tower, move: Move) -> float:
    return compiled(turns.make_move)(tower, 9 * move[0] + 3 * move[1] + move[2])


def _from_array(tower: turns.Tower, played: int, margin: float) -> Position:
    blocks = tower.tobytes().rstrip(b"\0")
    return Position(
        blocks + bytes(-len(blocks) % 3), played=played, fallen=margin < turns.LEAST_MARGIN
    )
