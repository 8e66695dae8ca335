"""Looking ahead in any game: by sampling where it is large, and to the end where it is small."""

import math
import random
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.play.game import Choice, Game, M, S

P = TypeVar("P", bound=Hashable)

# Playouts from a node before the tree grows below it. Fewer tell its moves apart by noise alone.
_VISITS_TO_GROW = 32
_EXPLORATION = 1.0  # In standard deviations of the values seen at a node.


@dataclass(frozen=True)
class Budget:
    """How hard to search. It counts samples, not seconds, so a seed always gives the same move."""

    samples: int
    horizon: int  # Moves to look ahead, the first included.
    depth: int = 1  # Levels of the tree. With 1, this is plain Monte Carlo.
    halving: bool = True  # Whether the worse half of the moves drops out after each round.


@dataclass
class _Node(Generic[M]):
    visits: int = 0
    total: float = 0.0
    squares: float = 0.0
    offered: int = 0  # Visits to the parent in which this move was legal.
    children: "dict[M, _Node[M]]" = field(default_factory=dict)

    @property
    def mean(self) -> float:
        return self.total / self.visits


def search(game: Game[S, M], state: S, rng: random.Random, budget: Budget) -> Choice[M]:
    """Choose by Monte Carlo tree search over imagined futures. Values are mean playout results.

    At the root, all moves face the same futures, so that luck cancels out between them, and
    samples are shared by sequential halving. Below it, moves are chosen by upper confidence bound.
    """
    seat = game.seat(state)
    nodes: dict[M, _Node[M]] = {move: _Node() for move in game.moves(state)}
    alive = rng.sample(list(nodes), len(nodes))
    rounds = max(1, math.ceil(math.log2(len(alive)))) if budget.halving else 1
    for _ in range(rounds):
        count = max(1, budget.samples // (rounds * max(len(alive), 2)))
        if budget.depth == 1:  # With no tree to grow, the game may play all these out in one go.
            totals = {move: nodes[move].total for move in alive}
            game.add_playouts(state, totals, count, budget.horizon, rng)
            for move in alive:
                nodes[move].visits += count
                nodes[move].total = totals[move]
        else:
            for _ in range(count):
                world, luck = game.imagine(state, rng), rng.getrandbits(48)
                for move in alive:
                    _sample(game, game.advance(world, move), nodes[move], seat, budget, luck)
        alive.sort(key=lambda move: -nodes[move].mean)
        del alive[(len(alive) + 1) // 2 :]
    return Choice(alive[0], nodes[alive[0]].mean, {move: node.mean for move, node in nodes.items()})


def _sample(
    game: Game[S, M], state: S, node: _Node[M], seat: int, budget: Budget, luck: int
) -> None:
    path = [node]
    while len(path) < min(budget.depth, budget.horizon) and path[-1].visits >= _VISITS_TO_GROW:
        gains = game.gains(state)
        if not gains:
            break
        promising = sorted(gains, key=lambda move: -gains[move])
        move = _select(path[-1], promising, 1 if game.seat(state) == seat else -1)
        path.append(path[-1].children[move])
        state = game.advance(state, move)
    value = game.playout(state, seat, budget.horizon - len(path), luck)
    for each in path:
        each.visits += 1
        each.total += value
        each.squares += value * value


def _select(node: _Node[M], promising: list[M], sign: int) -> M:
    """Pick among the most promising moves, and among more of them as the node is visited more."""
    moves = promising[: 1 + int(math.log2(node.visits / _VISITS_TO_GROW))]
    spread = math.sqrt(max(0.0, node.squares / node.visits - node.mean**2))
    bounds = {}
    for move in moves:
        child = node.children.setdefault(move, _Node())
        child.offered += 1
        if child.visits:
            doubt = math.sqrt(math.log(child.offered) / child.visits)
            bounds[move] = sign * child.mean + _EXPLORATION * spread * doubt
    return max(moves, key=lambda move: bounds.get(move, math.inf))


def solve(position: P, options: Callable[[P], Iterable[P]], known: dict[P, bool]) -> bool:
    """Tell by minimax whether the player to move wins, where a player with no option loses.

    `options` lists the positions one move away, and no position may recur. `known` is filled
    with the positions solved on the way, and may be passed again.
    """
    stack = [position]  # Not recursion: a game may be longer than Python's stack.
    while stack:
        if stack[-1] in known:
            stack.pop()
            continue
        after = list(options(stack[-1]))
        unsolved = [each for each in after if each not in known]
        wins = any(known.get(each) is False for each in after)
        if wins or not unsolved:
            known[stack.pop()] = wins
        else:
            stack.append(unsolved[0])
    return known[position]
