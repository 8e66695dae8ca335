"""A hint in JSON and in words."""

from typing import Any

from physics_lab.core.phrases import number
from physics_lab.kinds.host import move_to_json
from physics_lab.show.games import notation_of
from physics_lab.show.text import printable
from physics_lab.work.play.hints import Hint, Question


def hint_json(hint: Hint) -> dict[str, Any]:
    asked, choice = hint.question, hint.choice
    weighed = choice.values.items() if choice else ()
    return {
        "name": asked.name,
        "kind": asked.host.kind,
        "player": str(asked.player),
        "move": choice and move_to_json(choice.move),
        "value": choice and choice.value,
        "meaning": _meaning(asked),
        "moves": [{"move": move_to_json(move), "value": value} for move, value in weighed],
    }


def hint_lines(hint: Hint, every_move: bool) -> list[str]:
    asked, choice = hint.question, hint.choice
    if choice is None:
        return [f"{printable(asked.name)}: no move"]
    describe = notation_of(asked.host).describe
    rated = "" if choice.value is None else f", {_meaning(asked)} {number(choice.value, 4)}"
    best = f"{describe(choice.move)} ({printable(str(asked.player))}{rated})"
    others = choice.values.items() if every_move else ()
    rows = [f"  {number(value, 4):>9}  {describe(move)}" for move, value in others]
    return [f"{printable(asked.name)}: {best}", *rows]


def _meaning(asked: Question) -> str:
    if isinstance(asked.player, str):
        return notation_of(asked.host).meaning(asked.player, asked.game)
    return "value"
