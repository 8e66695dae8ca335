"""Match-3 for `play` and `hint`."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any, ClassVar, cast

import numpy as np

from physics_lab.kinds.host import ORIGINAL, STANDARD, Host, Settings
from physics_lab.kinds.match3.boards import DIGITS, in_letters, require_letters
from physics_lab.kinds.match3.case import Match3Case
from rules.chance import first_state, scrambled
from rules.match3 import parts, players
from rules.match3.game import Match3, OriginalMatch3
from rules.match3.gems import MAX_KINDS, MAX_MOVES, Swap, is_loose
from rules.match3.position import Position, numbered_swaps
from rules.match3.ruleset import STANDARD as USUAL
from rules.match3.supply import DRAWN, QUEUE, stream
from rules.play import Game

_FIELDS = {"colours": "kinds", "moves": "move_limit"}  # The game's names for settings.

# Gems recorded beyond those that a move drew, for a rule under test that clears more.
_SPARE_GEMS = 8


class Match3Host(Host[Match3Case, Position, Swap]):
    kind = "match3"
    rules = STANDARD
    players = players.STANDARD
    adviser = "mcts"
    deal_settings = ("rows", "columns", "colours")
    play_settings = ("moves", "seconds", "specials")
    _game: ClassVar[type[Match3 | OriginalMatch3]] = Match3

    def game(self, settings: Settings) -> Match3 | OriginalMatch3:
        unlimited: dict[str, Any] = {"move_limit": MAX_MOVES} if "seconds" in settings else {}
        return self._game(**unlimited | {_FIELDS.get(k, k): v for k, v in settings.items()})

    def level(self, case: Match3Case, settings: Settings) -> Match3 | OriginalMatch3:
        """Set up the game that a case describes. `settings` come before its keys."""
        keys = asdict(case.ruleset) | {"points": case.ruleset.points, "goal": case.game_goal}
        keys |= {"layout": case.start, "colours": case.gems, "letters": case.letters}
        keys |= {"jelly": case.jelly, "ingredients_at_once": case.ingredients_at_once}
        keys |= {"star_scores": case.stars, "spare_move": case.spare_move}
        keys |= {"score_so_far": case.score, "collected_so_far": case.so_far}
        if self.rules == ORIGINAL:
            keys["specials"] = case.has_special_gems
        if case.moves is not None:
            keys["moves"] = max(case.moves, 1)
        if case.letters and settings.get("specials"):
            require_letters(case.letters, True, "letters")
        return self.game({**keys, **settings})

    def position(
        self, case: Match3Case, settings: Settings, seed: int
    ) -> tuple[Game[Position, Swap], Position]:
        """Give each seed its own new gems, after any `refill`. Seed 0 has those of `run`."""
        game, supply = self.level(case, settings), case.seed ^ scrambled(seed) ^ scrambled(0)
        start = game.position(case.start, case.supply(supply))
        spent = case.moves == 0 and "moves" not in settings
        return game, replace(start, moves_left=0) if spent else start

    def hint_position(self, case: Match3Case, seed: int) -> tuple[Game[Position, Swap], Position]:
        if "?" in "".join(case.start):
            raise ValueError(
                "a hint needs a board with all its gems. Write them out, or type hint in "
                "'physics-lab play match3 --from FILE --player human'."
            )
        game = self.level(case, {})
        return game, game.as_it_stands(case.start, case.supply())

    def case_keys(
        self, game: Game[Position, Swap], before: Position, move: Swap, after: Position
    ) -> dict[str, Any]:
        drawn = int(after.supply[DRAWN] - before.supply[DRAWN])
        refill = "".join(itertools.islice(stream(before.supply), drawn + _SPARE_GEMS))
        return _board_keys(cast(Match3, game), before, refill) | {"swap": move}

    def position_keys(self, game: Game[Position, Swap], state: Position) -> dict[str, Any]:
        """The swap, which only `run` uses, is the one that gains most, or else any two gems."""
        level, supply = cast(Match3, game), state.supply
        keys = _board_keys(level, state, "".join(map(str, supply[QUEUE + supply[DRAWN] :])))
        keys |= {"seed": first_state(int(supply[0])), "moves": state.moves_left}  # Its own inverse.
        gains = game.gains(state)
        swaps = numbered_swaps(*state.gems.shape)
        legal = itertools.compress(swaps, state.legal)
        loose = (s for s in swaps if all(is_loose(state.gems[c]) for c in s))
        swap = (
            max(gains, key=gains.__getitem__)
            if gains
            else next(itertools.chain(legal, loose), None)
        )
        names = dict(enumerate(state.letters or DIGITS)) | dict(
            enumerate(parts.NAMES, parts.BLOCKERS)
        )
        more: dict[str, Any] = {"swap": swap, "score": state.score, "stars": level.star_scores}
        more["spare_move"] = level.spare_move
        if level.ingredients_at_once > 1:
            more["ingredients_at_once"] = level.ingredients_at_once
        if (goal := state.goal) is not None:
            asked = asdict(goal) | {"collect": {names[gem]: n for gem, n in goal.collect.items()}}
            more["goal"] = {part: value for part, value in asked.items() if value}
            counted = np.flatnonzero(goal.targets(state.gems, state.collected)).tolist()
            counts = {names[n]: int(state.collected[n]) for n in counted if n in names}
            more["collected"] = {name: count for name, count in counts.items() if count}
        return keys | {key: value for key, value in more.items() if value}


def _board_keys(game: Match3, state: Position, refill: str) -> dict[str, Any]:
    refill, *board = in_letters([refill, *state.board], state.letters)
    keys: dict[str, Any] = {"board": board, "jelly": list(state.jelly), "refill": refill}
    keys |= {"gems": state.kinds, "letters": state.letters} | asdict(game.ruleset)
    usual = asdict(USUAL) | {"gems": MAX_KINDS}
    return {key: value for key, value in keys.items() if value and value != usual.get(key)}


class OriginalMatch3Host(Match3Host):
    rules = ORIGINAL
    players = players.ORIGINAL
    adviser = "greedy"
    _game = OriginalMatch3


HOSTS: Sequence[Host[Any, Any, Any]] = (Match3Host(), OriginalMatch3Host())
