"""Jenga, as a person plays it."""

import string
from types import MappingProxyType

from rich.console import RenderableType

from physics_lab.core.phrases import number
from physics_lab.show.jenga.terminal import GAVE, RESISTED, STUCK, draw
from physics_lab.show.notation import Notation
from rules.errors import IllegalMove
from rules.jenga.actions import FINGER, HAND
from rules.jenga.game import Jenga, Move, Position
from rules.jenga.real import State, place_of
from rules.play import Game

_NOTICED = 0.1  # Block widths by which a pull must drag others for that to be told.


class JengaNotation(Notation[Position, Move]):
    how_to_move = "Type the level and index of a block, and if you like its slot on top: 0 1 2."
    meanings = MappingProxyType(
        {"": "margin", "montecarlo": "risk of collapse", "minimax": "outcome with best play"}
    )

    def draw(self, state: Position) -> RenderableType:
        return draw(state.layers)

    def describe(self, move: Move) -> str:
        slot = f" to slot {move[2]} on top" if len(move) > 2 else ""
        return f"block {move[1]} of level {move[0]}{slot}"

    def read(self, game: Game[Position, Move], state: Position, text: str) -> Move:
        typed = tuple(self.numbers_in(text, 2, 3))
        gains = game.gains(state)
        fitting = [move for move in gains if move[: len(typed)] == typed[: len(move)]]
        if fitting:
            return max(fitting, key=gains.__getitem__)
        if any(move[:2] == typed[:2] for move in gains):
            free = " or ".join(sorted({str(move[2]) for move in gains}))
            raise IllegalMove(f"slot {typed[2]} on top is not free. Choose {free}.")
        highest = max(move[0] for move in gains)
        raise IllegalMove(
            f"there is no block {typed[1]} of level {typed[0]} to take. "
            f"Choose one that is still in levels 0 to {highest}."
        )


class OriginalJengaNotation(JengaNotation):
    how_to_move = "Type the level and index of a block: 0 1."
    meanings = MappingProxyType({"": "safety"})


class RealJengaNotation(Notation[State, Move]):
    how_to_move = (
        "Tap a block by its level and index: tap 3 1. "
        "Pull it, if you like to a slot on top: pull 3 1 2."
    )
    meanings = MappingProxyType({"": "margin", "tapper": "force last felt", "montecarlo": "risk"})

    def draw(self, state: State) -> RenderableType:
        marks = {
            place: GAVE if feel.gives else STUCK if feel.stuck else RESISTED
            for place, feel in state.felt.items()
        }
        return draw(state.layers, marks=marks)

    def describe(self, move: Move) -> str:
        words = JengaNotation().describe(move)
        return words if len(move) > 2 else f"a tap on {words}"

    def read(self, game: Game[State, Move], state: State, text: str) -> Move:
        """Without a word, three numbers pull, and two tap a block or pull one that was tapped."""
        numbers = (text := text.strip().lower()).lstrip(string.ascii_lowercase)
        word = text.removesuffix(numbers)
        if word not in ("", "t", "tap", "p", "pull", "push", "move"):
            raise IllegalMove(f"that is not a move. {self.how_to_move}")
        taps = word.startswith("t")
        typed = tuple(self.numbers_in(numbers, *((2,) if taps else (2, 3))))
        pull: Move = JengaNotation().read(Jenga(), Position.of(state.layers), numbers)
        feel = state.feels(place_of(typed))
        if feel and feel.stuck:
            raise IllegalMove("the hand has given up on that block. Choose another.")
        if feel and taps:
            raise IllegalMove(f"you have tapped it, and {felt(feel.force, feel.gives)}.")
        return typed if taps or (len(typed) == 2 and not word and not feel) else pull

    def outcome(self, before: State, after: State) -> str:
        """Say what came of a tap or a move."""
        if (last := after.last) is None:
            return ""
        if last.result == "tapped":
            place = next(at for at, feel in after.felt.items() if feel != before.felt.get(at))
            return f"{felt(*after.felt[place][:2]).capitalize()}."
        far = last.moved > _NOTICED * before.tower.block[1]
        dragged = f", and drags others by {number(last.moved, 3)}" * far
        return {
            "laid": f"It comes out{dragged}.",
            "stuck": f"The hand gives up at {HAND:g} block weights.",
            "dragged": "The tower comes down with it.",
            "toppled": "It comes out, and then the tower falls.",
        }[last.result]


def felt(force: float, gives: bool) -> str:
    if gives:
        return "it gives"
    return "it does not budge" if force >= FINGER else f"it resists, with {force:.1f} block weights"
