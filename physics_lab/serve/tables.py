"""What differs between the three games on the page: how a position is drawn, saved and judged."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, Generic

from physics_lab.core.answer import Json
from physics_lab.core.case import Case
from physics_lab.kinds.host import Host
from physics_lab.kinds.jenga.case import JengaCase
from physics_lab.scenario.cases import make_case
from physics_lab.show.match3.colours import colours_for
from physics_lab.show.page.drawings import drawn
from physics_lab.work.checker import Checker
from rules.bubble import game as bubble
from rules.bubble.board import COLOURS
from rules.jenga import game as jenga
from rules.jenga.tower import slots
from rules.match3 import position as match3
from rules.match3.gems import Swap, split_row
from rules.play.game import Game, M, S


@dataclass(frozen=True)
class Table(ABC, Generic[S, M]):
    host: Host[Any, S, M]
    game: Game[S, M]
    level: Case | None  # From which the game started.

    @abstractmethod
    def typed(self, move: M) -> str:
        """Write a move as its Notation reads it."""

    @abstractmethod
    def keys(self, state: S) -> Json:
        """Return the position as a case that can be judged, and played on from."""

    def picture(self, checker: Checker, state: S) -> Json:
        judged = replace(checker, simulate=False, rules=())(self.case(self.keys(state)))
        return {"drawing": drawn(judged)["drawings"][0]["drawing"]}

    def questions(self, before: S, move: M, after: S) -> list[Case]:
        """Return what a move asks of the engine, in order."""
        return [self.case(self.host.case_keys(self.game, before, move, after))]

    def case(self, keys: Json) -> Case:
        return make_case(**keys | {"kind": self.host.kind, "name": self.host.kind})


class JengaTable(Table[jenga.Position, jenga.Move]):
    def typed(self, move: jenga.Move) -> str:
        return " ".join(map(str, move))

    def keys(self, state: jenga.Position) -> Json:
        given = self.level.as_data() if isinstance(self.level, JengaCase) else {}
        blocks = {key: given[key] for key in ("block", "friction") if key in given}
        return {"layers": state.layers} | blocks

    def picture(self, checker: Checker, state: jenga.Position) -> Json:
        free = {move[:2] for move in self.game.moves(state)}
        places = [{"at": at, "free": at in free} for at in slots(state.layers)]
        return super().picture(checker, state) | {"blocks": places}

    def questions(
        self, before: jenga.Position, move: jenga.Move, after: jenga.Position
    ) -> list[Case]:
        """The block is pulled, and then the tower has to stand with it on top."""
        return [self.case(self.keys(before) | {"pull": move[:2]}), self.case(self.keys(after))]


class BubbleTable(Table[bubble.Position, bubble.Shot]):
    def typed(self, move: bubble.Shot) -> str:
        return repr(move[3])

    def keys(self, state: bubble.Position) -> Json:
        """The shot goes straight up, until the page aims it."""
        colour = state.to_come[:1] or COLOURS[0]
        keys = self.host.case_keys(self.game, state, (0, 0, colour, 90.0), state)
        limits = {"moves": len(state.to_come), "ceiling": state.ceiling}
        return keys | {key: value for key, value in limits.items() if value}

    def picture(self, checker: Checker, state: bubble.Position) -> Json:
        due = state.ceiling and state.ceiling - state.fired % state.ceiling
        return super().picture(checker, state) | {"loaded": state.to_come[:2], "drops_in": due}


class Match3Table(Table[match3.Position, Swap]):
    def typed(self, move: Swap) -> str:
        return " ".join(str(number) for cell in move for number in cell)

    def keys(self, state: match3.Position) -> Json:
        """The swap is the one that gains most, and the goal is what is left of it."""
        gains = self.game.gains(replace(state, moves_left=max(1, state.moves_left)))
        swap = max(gains, key=gains.__getitem__, default=None)
        keys = self.host.case_keys(self.game, state, swap or ((0, 0), (0, 0)), state)
        del keys["refill"], keys["swap"]
        keys |= {"swap": swap, "moves": state.moves_left}
        if state.goal is not None:
            left = state.goal.unmet(state)
            collect = {(state.letters or "0123456")[gem]: n for gem, n in left.collect.items()}
            goal = {"score": left.score, "collect": collect, "blockers": left.blockers > 0}
            keys["goal"] = {part: value for part, value in goal.items() if value}
        return {key: value for key, value in keys.items() if value}

    def picture(self, checker: Checker, state: match3.Position) -> Json:
        names = {"letters": state.letters, "colours": colours_for(state.letters)}
        return {"drawing": names | {"start": list(map(split_row, state.board))}}


TABLES: dict[str, type[Table[Any, Any]]] = {
    "jenga": JengaTable,
    "bubble": BubbleTable,
    "match3": Match3Table,
}
